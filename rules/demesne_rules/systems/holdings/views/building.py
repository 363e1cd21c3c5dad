"""Quotes, clocks and finished work, and the list of things to build."""

from collections.abc import Iterator

from demesne_rules.engine.ledger import net_lines
from demesne_rules.engine.money import gp
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import World
from demesne_rules.realm.books.dials import Dial
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.land.hexes import FortKind, Settlement
from demesne_rules.realm.money.treasury import Treasury
from demesne_rules.realm.projects.projects import Project
from demesne_rules.realm.views.figures.figure import Figure
from demesne_rules.systems.holdings.building.progress import ClockFilled, ClocksTicked
from demesne_rules.systems.holdings.building.projects import (
    Clock,
    clocks_of,
    drivers_of,
    expected_weeks,
)
from demesne_rules.systems.holdings.building.quotes import ClockQuote, NewFort
from demesne_rules.systems.holdings.forts.forts import crisis_over, place_of, some_hexes
from demesne_rules.systems.holdings.forts.retirees import is_retired
from demesne_rules.systems.holdings.settings import HoldingsSettings, in_copper
from demesne_rules.systems.holdings.settlements.development import class_below, so_many
from demesne_rules.systems.holdings.settlements.support import SupportLost
from demesne_rules.systems.holdings.tables import HoldingsTables, RoadKind
from demesne_rules.systems.holdings.views.garrisons import defence_lines
from demesne_rules.systems.holdings.views.prices import priced, road_prices, settlement_price
from demesne_rules.systems.holdings.views.settlements import labor_figure

words = Wording()


def _expected(view: World, weeks: int) -> str:
    if view.one(HoldingsSettings).steady_spans:
        return f"within {counted(weeks, 'week')}"
    return f"about {counted(weeks, 'week')}, as the dice fall"


def progress(view: World, project: Project[Clock]) -> Figure:
    terms, forts = project.terms, drivers_of(view, project.domain, project.hex)
    stricken = crisis_over(view, project.domain, project.hex)
    if is_retired(view, project.domain):
        outlook = "frozen"
    elif project.stalled(view):
        outlook = "halted: its region is in revolt"
    elif terms.lacking:
        outlook = _lacking(terms)
    elif isinstance(terms.work, Settlement) and stricken:
        outlook = f"cannot finish during the crisis at {stricken.name}"
    elif forts or isinstance(terms.work, FortKind):
        outlook = _expected(view, expected_weeks(view, terms.clock - terms.ticks, len(forts)))
    else:
        outlook = "halted: outside every fort's Influence"
    return _clock(view, project, outlook)


def _clock(view: World, project: Project[Clock], outlook: str) -> Figure:
    steady, terms = view.one(HoldingsSettings).steady_spans, project.terms

    def dial(field: str, least: int, most: int) -> Dial:
        return Dial(lambda game, fix: game.put(project.with_terms(**{field: fix.to})), least, most)

    def beside() -> Iterator[Figure]:
        rule = "The ticks that the work takes, set by its kind when it was begun."
        clock = dial("clock", terms.ticks + 1, 100)
        yield Figure(f"Clock of {project.name}", terms.clock, rule, dial=clock, minor=True)
        rule = "The part of your own labor that it takes up until it is finished."
        labor = dial("labor", 0, terms.price)
        yield Figure(f"Labor in d of {project.name}", terms.labor, rule, dial=labor, minor=True)

    when = "each time that a fort whose Influence reaches it rolls Locality"
    if steady:
        when = f"every {counted(steady, 'Span')}"
    return Figure(
        f"Progress of {project.name}",
        terms.ticks,
        f"Its clock ticks {when}, and the tick that fills it finishes the work.",
        [Line("Clock", str(terms.clock))],
        label=project.name,
        reads=f"clock {terms.ticks} of {terms.clock}",
        note=outlook,
        beside=beside,
        dial=dial("ticks", 0, terms.clock - 1),
    )


def _lacking(terms: Clock) -> str:
    needed = so_many(terms.lacking, class_below(Settlement(terms.work)))
    return f"cannot finish until it finds {needed} more in range"


def under_way(view: World, domain: Domain) -> list[Figure]:
    return [progress(view, project) for project in clocks_of(view, domain.id)]


def price_list(view: World, domain: Domain) -> list[Section]:
    tables = view.tables(HoldingsTables)
    fee = gp(in_copper(view, view.one(HoldingsSettings).laborer_fee))
    means = [
        Line("Cash", gp(view.get(Treasury, domain.id).spendable)),
        labor_figure(view, domain.id).line,
        Line("Outside labor", f"{fee} for each {gp(in_copper(view, tables.laborer_works))} more"),
        Line("Each tick of a Clock", _expected(view, expected_weeks(view, 1))),
    ]
    settlements = [settlement_price(view, kind) for kind in tables.settlements]
    forts = [
        priced(view, k, plan, f"Influence {plan.influence}") for k, plan in tables.forts.items()
    ]
    return [
        Section("/build settlement", settlements),
        Section("/build fort", forts),
        Section("/build road, for each hex", road_prices(view)),
        Section("What these take", means),
    ]


@words
def _quote(fact: ClockQuote, reader: Reader) -> Report:
    clocks: list[Clock] = [project.terms for project in fact.projects]
    labor = Line("Outside labor", "none needed")
    if fact.laborers:
        hands = counted(fact.laborers, "laborer")
        if fact.own_labor:
            hands += f"; your own people do {gp(fact.own_labor)} of the work"
        labor = Line("Outside labor", gp(fact.total - fact.price), hands)
    lines = [
        Line("Price", gp(fact.price)),
        labor,
        Line("Time", f"{max(c.clock for c in clocks)}-Clock", _expected(reader.view, fact.weeks)),
        Line("XP", f"{sum(c.xp for c in clocks):,}", "when it is finished"),
        *_particulars(reader.view, fact, clocks[0]),
    ]
    if any(clock.on_free_land for clock in clocks):
        lines.append(Line("On unclaimed land", "all is returned if another domain takes it first"))
    lines += [change.line(f"{gp(-change.amount)} in all") for change in fact.changes]
    return Report(f"Build {fact.what}?", "It is paid in full now. Cancelling returns half.", lines)


def _particulars(view: World, fact: ClockQuote, first: Clock) -> Iterator[Line]:
    if fact.fort:
        yield from _fort_lines(view, FortKind(first.work), fact.fort)
    elif first.support:
        supporters = so_many(len(first.support), class_below(Settlement(first.work)))
        yield Line("Supported by", supporters, some_hexes(first.support))
        if fact.shares_support:
            yield Line("A trading partner that finishes first may take some of these.")
    elif len(fact.projects) > 1:
        for kind in RoadKind:
            if keys := [project.hex for project in fact.projects if project.terms.work is kind]:
                yield Line(kind.capitalize(), some_hexes(keys))


def _fort_lines(view: World, kind: FortKind, fort: NewFort) -> Iterator[Line]:
    tables = view.tables(HoldingsTables)
    influence, (least, _, most) = tables.forts[kind].influence, fort.needs
    yield Line("Influence", str(influence), f"garrison {least:,} to {most:,}")
    if influence:
        mounted = f"{_out_to(influence)} if half ride"
        yield Line("Defends", f"{_out_to(influence - 1)} on foot", mounted)
    else:
        yield Line("Defends", _out_to(0))
    average = f"about {gp(fort.monthly)} a month, as the dice fall"
    yield Line("Maintenance", f"{gp(fort.maintenance)} for each Exhaustion", average)
    if fort.replaces:
        yield Line("Replaces", fort.replaces.title(), "you pay the difference")
    if fort.beyond_influence:
        own_die = "beyond your Influence, it rolls its own die"
        yield Line("Hazard", f"+{tables.worst_penalty}", own_die)


def _out_to(steps: int) -> str:
    return f"{counted(steps, 'hex')} out" if steps > 0 else "its own hex only"


@words
def _clocks_ticked(fact: ClocksTicked, reader: Reader) -> Report:
    lines = [
        Line(p.name, f"clock {p.terms.ticks - 1} → {p.terms.ticks} of {p.terms.clock}")
        for p in fact.projects
    ]
    title = f"{name_of(reader.view, fact.domain)}: the work goes forward"
    result = " · ".join(line.plain for line in lines)
    return Report(title, lines=lines, rolls=fact.rolls, tone="good", result=result)


@words
def _clock_filled(fact: ClockFilled, reader: Reader) -> Report:
    lines, topic = net_lines(fact.changes), "road"
    if fact.defence:
        topic = "fort"
        lines += defence_lines(fact.defence)
        if not fact.defence.garrison.enough:
            lines.append(Line("Post troops with /fort garrison."))
    elif isinstance(fact.project.terms.work, Settlement):
        topic = "settlement" if fact.project.terms.enlarges else "hamlet"
    wording = reader.aside(reader.view.tables(HoldingsTables).finished[topic])
    text = wording.format(place=place_of(fact.site))
    return Report(f"{fact.project.name}: finished", text, lines, tone="good")


@words
def _support_lost(fact: SupportLost, reader: Reader) -> Report:
    project = fact.project
    text = (
        f"A neighbour's {project.terms.work.title()} was finished first, and no settlement "
        "supports two. The clock still ticks. /build cancel would return all that you paid."
    )
    clock = _clock(reader.view, project, _lacking(project.terms))
    lines = [Line("Taken", some_hexes(fact.taken)), clock.line]
    return Report(f"{project.name}: short of support", text, lines, tone="bad")
