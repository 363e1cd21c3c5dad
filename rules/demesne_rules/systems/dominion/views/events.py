"""Dominion events and their effects: on the desk, in the court, and in the year's plan."""

from demesne_rules.engine.calendar import MONTH, YEAR
from demesne_rules.engine.words.reports import Line, Report, Section, Tone
from demesne_rules.engine.words.text import counted, named, signed
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.land.hexes import regions_of
from demesne_rules.realm.views.effects import describe, in_one_line, outcome, proposal
from demesne_rules.realm.views.free_orders import CARRIED_OUT
from demesne_rules.systems.dominion.confidence.bands import agents_in
from demesne_rules.systems.dominion.events import effects
from demesne_rules.systems.dominion.events.events import (
    DisasterKnown,
    DominionEvent,
    EventHappened,
    Response,
    ResponseRuledOn,
    ResponseRuling,
)
from demesne_rules.systems.dominion.events.odds import LACKS
from demesne_rules.systems.dominion.events.plans import (
    DisasterAverted,
    EventImpossible,
    YearDrawn,
    plans_of,
)
from demesne_rules.systems.dominion.tables import DominionTables
from demesne_rules.systems.dominion.views.court import keep_line

_TONES: dict[str | None, Tone] = {"disaster": "bad", "bad": "bad", "good": "good", None: "plain"}

words = Wording()


@words
def _proposed(event: DominionEvent, reader: Reader) -> Report:
    view, row = reader.view, event.row(reader.view)
    lines = describe(reader, event.effect.foreseen(view, event.domain)) if event.effect else []
    if row.kind == "disaster":
        lines.append(Line("Confidence", signed(event.points), "and a check"))
    else:
        lines += describe(reader, effects.ConfidenceItem(points=event.points))
    if row.asks:
        lines.append(Line("The ruler is then asked what they do."))
    if row.deadly:
        lines.append(Line("The ruler survives, unless you pass the seat on with /dm succession."))
    return Report(event.title(view), event.told(view), lines, (), event.rolls, _TONES[row.kind])


@words
def _happened(fact: EventHappened, reader: Reader) -> Report:
    lines = _what_it_did(fact, reader)
    title = f"{fact.name} in {name_of(reader.view, fact.domain)}"
    row = reader.view.tables(DominionTables).event(fact.name)
    result = in_one_line(lines)
    if row.kind == "disaster" and row.effect == "harm" and regions_of(reader.view, fact.domain)[1:]:
        lines.append(Line("Wherever a disaster begins, its losses fall on the whole domain."))
    return Report(title, fact.story, lines, (), fact.rolls, _TONES[row.kind], result=result)


@words
def _disaster_known(fact: DisasterKnown, reader: Reader) -> Report:
    news = fact.words or "Word of the disaster runs along every road."
    return Report(f"{fact.name} in {name_of(reader.view, fact.domain)}", news, tone="bad")


@words
def _response(asked: Response, reader: Reader) -> Report:
    return Report(asked.title, asked.text, _what_it_did(asked, reader))


def _what_it_did(event: EventHappened | Response, reader: Reader) -> list[Line]:
    lines = outcome(reader, (), [event.effect]) if event.effect else []
    if isinstance(event.effect, effects.Vacancy) and event.effect.name:
        lines = [line._replace(working="name another with /appoint") for line in lines]
    return lines + outcome(reader, event.changes)


@words
def _ruling(ruling: ResponseRuling, reader: Reader) -> Report:
    lines = describe(reader, ruling.harm, effects.ConfidenceItem(points=ruling.points))
    lines.append(Line("Edit to say what comes of it, then approve."))
    return Report(f"Ruling: {ruling.title}", f"The orders: {ruling.orders}", lines)


@words
def _ruled_on(fact: ResponseRuledOn, reader: Reader) -> Report:
    return Report(fact.title, fact.words or CARRIED_OUT, outcome(reader, fact.changes))


@words
def _year_drawn(fact: YearDrawn, reader: Reader) -> Report:
    text = "/events list shows them. No player can see it."
    return Report(
        f"The events of {reader.view.calendar.year_name(reader.week + YEAR - 1)} are drawn", text
    )


@words
def _impossible(fact: EventImpossible, reader: Reader) -> Report:
    title = f"No {fact.event.name.lower()} in {name_of(reader.view, fact.domain)}"
    return Report(title, f"It was due, but {LACKS[fact.event.needs]}.")


@words
def _averted(fact: DisasterAverted, reader: Reader) -> Report:
    title = f"No {fact.name.lower()} in {name_of(reader.view, fact.domain)}"
    text = f"It was due, and was averted: the domain is {fact.band.name}."
    return Report(title, text, rolls=fact.rolls, tone="good")


def plan_report(world: World, name: str | None) -> Report:
    """For the DM's eyes. Months are numbered from the calendar's new year."""
    domains = world.all(Domain) if name is None else [named(world.all(Domain), name, "domain")]
    sections = []
    for domain in domains:
        lines = [
            Line(
                plan.name,
                f"month {world.calendar.week_of_year(plan.week) // MONTH + 1}",
                world.calendar.month_name(plan.week),
            )
            for plan in plans_of(world, domain.id)
        ]
        if agents := agents_in(world, domain.id):
            lines.append(Line("Spies at large", counted(agents, "agent")))
        sections.append(Section(domain.name, lines))
    text = "" if any(section.lines for section in sections) else "None is planned."
    return Report("Events to come", text, sections=sections)


@words
def _confidence(item: effects.ConfidenceItem, reader: Reader) -> Report:
    return proposal(Line("Confidence", signed(item.points))) if item.points else proposal()


@words
def _market(market: effects.Market, reader: Reader) -> Report:
    label = f"Income from {market.resource.name}"
    return proposal(Line(label, f"{signed(market.percent)}%", "next month"))


@words
def _boom(boom: effects.Boom, reader: Reader) -> Report:
    return proposal(Line("Monthly growth", "doubled", f"for {counted(boom.months, 'month')}"))


@words
def _resource_lost(lost: effects.ResourceLost, reader: Reader) -> Report:
    working = "but the region has none" if lost.absent else ""
    if lost.spared:
        return proposal(Line("Resource saved", lost.name, "no event takes a domain's last"))
    return proposal(Line("Resource lost", lost.name, working))


@words
def _routes(routes: effects.Routes, reader: Reader) -> Report:
    return proposal(Line("Trade routes", signed(routes.change)))


@words
def _vacancy(vacancy: effects.Vacancy, reader: Reader) -> Report:
    dead = f"{vacancy.name}, the steward" if vacancy.name else "a lesser official"
    return proposal(Line("Dead", dead))


@words
def _uprising(uprising: effects.Uprising, reader: Reader) -> Report:
    militia = Line("Militia in the field", f"{uprising.militia:,}")
    return proposal(militia) if uprising.militia else proposal()


@words
def _spy_ring(ring: effects.SpyRing, reader: Reader) -> Report:
    return proposal(Line("Hidden agents", str(ring.agents), "the ruler is not told"))


@words
def _guest(guest: effects.Guest, reader: Reader) -> Report:
    return proposal(keep_line(reader.view, guest.party))
