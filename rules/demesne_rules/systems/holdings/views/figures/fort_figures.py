"""The figures of forts and of the land that they defend, in brief and in full."""

from collections.abc import Iterator
from dataclasses import replace

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.money import gp
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.text import counted, listed
from demesne_rules.engine.world import World
from demesne_rules.realm.books.dials import Dial, Fix, field_dial
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import Hex, Outlands
from demesne_rules.realm.subjects import Subject
from demesne_rules.realm.views.figures.figure import Figure, lines_of
from demesne_rules.realm.views.rulebook import notes, totals
from demesne_rules.systems.holdings.building.projects import raising_a_fort
from demesne_rules.systems.holdings.forts.forts import (
    Fort,
    Holding,
    crisis_at,
    forts_of,
    some_hexes,
)
from demesne_rules.systems.holdings.forts.garrisons import (
    defence_of,
    forces_in,
    penalty_of,
)
from demesne_rules.systems.holdings.forts.maintenance import (
    maintenance_of,
    monthly_maintenance,
    owed_on,
)
from demesne_rules.systems.holdings.forts.retirees import is_retired
from demesne_rules.systems.holdings.settings import HoldingsSettings, in_copper
from demesne_rules.systems.holdings.settlements.development import level_of
from demesne_rules.systems.holdings.tables import HoldingsTables
from demesne_rules.systems.holdings.territory.influence import bids_of, influence_left, lack_of
from demesne_rules.systems.holdings.territory.lapsing import first_deadline
from demesne_rules.systems.holdings.territory.territory import weeks_of_grace
from demesne_rules.systems.holdings.views.garrisons import defence_figures
from demesne_rules.systems.holdings.views.territory import when_lost


def fort_report(view: World, domain: Domain) -> Report:
    view.require("holdings")
    forts = [Section(f.name, lines_of(_in_full(view, f))) for f in forts_of(view, domain.id)]
    paying = "paid when due" if view.get(Holding, domain.id).pays_maintenance else "left to you"
    lines = lines_of(land_figures(view, domain.id))
    lines.append(Line("Maintenance", paying) if forts else _first_step(view, domain.id))
    return Report(f"Forts of {domain.name}", lines=lines, sections=forts)


def forts_in_brief(world: World, domain: DomainId) -> Iterator[Figure | Line]:
    forts = forts_of(world, domain)
    yield from (_in_brief(world, fort) for fort in forts)
    if not forts:
        yield _first_step(world, domain)
    if rolling := rolling_forts(world, domain):
        yield _maintenance(world, rolling)


def _first_step(view: World, domain: DomainId) -> Line:
    if raising_a_fort(view, domain):
        return Line("None yet. Once yours is finished, post troops in its hex and settle there.")
    return Line(
        "None yet, and nothing can be settled without one. Start with /build fort; "
        "/domain deposit brings in the party's own coin to pay for it."
    )


def rolling_forts(view: World, domain: DomainId) -> list[Fort]:
    ruled = view.get(Domain, domain).players or view.one(HoldingsSettings).unruled_domains
    return forts_of(view, domain) if ruled and not is_retired(view, domain) else []


def monthly_cost(view: World, *forts: Fort) -> int:
    return sum(monthly_maintenance(view, fort.kind, penalty_of(view, fort)) for fort in forts)


def _maintenance(world: World, forts: list[Fort]) -> Figure:
    monthly = monthly_cost(world, *forts)
    costs = sorted({maintenance_of(world, fort.kind) for fort in forts})
    return Figure(
        "Maintenance",
        monthly,
        "A month's average: each Exhaustion on a fort's Hazard Die costs a share of its price.",
        lambda: (Line(fort.name, gp(monthly_cost(world, fort))) for fort in forts),
        reads=f"about {gp(monthly)} a month",
        note=f"{listed(map(gp, costs), 'or')} for each Exhaustion",
        money=True,
    )


def land_figures(world: World, domain: DomainId) -> Iterator[Figure]:
    holding, outlands = world.get(Holding, domain), world.find(Outlands, domain)

    def reach() -> Iterator[Line]:
        for fort in forts_of(world, domain):
            within = f"of {len(fort.influence)} in Influence"
            yield Line(fort.name, f"defends {len(fort.defended)}", within)

    rule = "The hexes that lie within a fort's Influence and that its garrison defends."
    yield Figure("Territory", counted(len(holding.territory), "hex"), rule, reach)
    taxed = world.has_rules_for(Subject.INCOME)
    rights = set(holding.old_rights) - set(holding.territory)
    if rights and world.one(HoldingsSettings).old_rights:
        rule = "Land that you had before you had a fort. It needs no defending."
        note = notes("it pays" if taxed else "", "to settle it, a fort must defend it")
        yield Figure("Held by old right", some_hexes(rights), rule, reach, note=note)
    if holding.slipping:
        when = when_lost(first_deadline(world, holding, world.turn))
        yield Figure(
            "Undefended",
            some_hexes(holding.slipping),
            "Former territory that no garrison now defends. It is lost unless one does.",
            reach,
            note=notes("pays nothing" if taxed else "", when),
            beside=lambda: (_weeks_undefended(world, holding, key) for key in holding.slipping),
        )
    if outlands and (beyond := set(outlands.hexes) - set(holding.slipping)):
        rule = "Land that you hold, but that no fort of yours defends."
        note = "pays nothing" if taxed else "no fort defends it"
        yield Figure("Outside your territory", some_hexes(beyond), rule, reach, note=note)


def _weeks_undefended(world: World, holding: Holding, key: HexId) -> Figure:
    def turn(game: Game, fix: Fix) -> None:
        game.put(holding.with_(slipping={**holding.slipping, key: fix.to}))

    grace, weeks = weeks_of_grace(world), holding.slipping[key]
    rule = f"It is lost after {counted(grace, 'week')}, once you have had a whole turn's warning."
    dial = Dial(turn, 0, grace)
    return Figure(f"Weeks undefended of hex {key}", weeks, rule, dial=dial, minor=True)


def _influence(world: World, fort: Fort) -> Figure:
    whole = fort.plan(world).influence
    worn = f"{whole} once it is maintained" if fort.exhaustion else ""
    return Figure(
        f"Influence of {fort.name}",
        influence_left(world, fort),
        "How many hexes it reaches: that of its kind, less 1 for each Exhaustion. Difficult "
        "ground shortens the way, and water and rivals' land stop it. Below 0 it defends nothing.",
        [Line(fort.kind.title(), str(whole)), Line("Exhaustion", str(fort.exhaustion))],
        label="Influence",
        note=notes(counted(len(fort.influence), "hex"), worn),
    )


def _defence(world: World, fort: Fort) -> tuple[Figure, Figure]:
    defence = defence_of(world, fort)
    (garrison, hazard), needs = defence_figures(defence), defence.garrison.needs

    def forces() -> Iterator[Line]:
        yield from (Line(force.name, force.makeup) for force in forces_in(world, fort))
        yield Line("Needed", f"{needs.least:,}", f"half is {needs.half:,}, most {needs.most:,}")

    def grades() -> Iterator[Line]:
        tables, land = world.tables(HoldingsTables), level_of(world, fort.domain).land
        sizes = zip(needs, tables.penalties[land], strict=True)
        each = ", ".join(f"+{penalty} with {size:,}" for size, penalty in sizes)
        yield Line("Garrison", garrison.shown, f"{land}: {each}")
        yield Line("With less than the least garrison", f"+{tables.worst_penalty}")
        yield Line("Hazard Die", str(tables.hazard.dice))
        yield from (Line(row.id.title(), totals(row)) for row in tables.hazard.rows)

    return (
        replace(garrison, name=f"Garrison of {fort.name}", label=garrison.name, inputs=forces),
        replace(hazard, name=f"Hazard of {fort.name}", label=hazard.name, inputs=grades),
    )


def _exhaustion(world: World, fort: Fort) -> Figure:
    share, owed = world.tables(HoldingsTables).maintenance_percent, gp(owed_on(world, fort))
    cost, price = maintenance_of(world, fort.kind), gp(in_copper(world, fort.plan(world).price))
    return Figure(
        f"Exhaustion of {fort.name}",
        fort.exhaustion,
        "One for each Exhaustion on its Hazard Die that has not been paid off.",
        [Line("Each costs", gp(cost), f"{share}% of {price}"), Line("Owed", owed)],
        label="Owed",
        reads=owed,
        note="/fort maintain" if fort.exhaustion else "",
        dial=field_dial(fort, "exhaustion", 0, 1000),
        on_sheet=fort.exhaustion > 0,
    )


def _in_brief(world: World, fort: Fort) -> Figure:
    influence, exhaustion = _influence(world, fort), _exhaustion(world, fort)
    garrison, hazard = _defence(world, fort)
    state = notes(
        f"garrison {garrison.shown}",
        f"hazard {hazard.shown}",
        f"owed: {exhaustion.reads}" if exhaustion.on_sheet else "",
        "it defends nothing" if lack_of(world, fort) else "",
    )
    return replace(
        influence,
        label=fort.name,
        reads=f"Influence {influence.shown}",
        note=state,
        beside=lambda: (garrison, hazard, exhaustion),
    )


def _in_full(view: World, fort: Fort) -> Iterator[Figure | Line]:
    yield _influence(view, fort)
    if lack := lack_of(view, fort):
        yield Line("Defends", "nothing", f"it {lack.cause}. {lack.way_out}".removesuffix("."))
    else:
        yield Line("Defends", counted(len(fort.defended), "hex"))
    yield from _defence(view, fort)
    yield _maintenance(view, [fort])
    yield _exhaustion(view, fort)
    if crisis := crisis_at(view, fort):
        yield Line("Crisis", crisis.title, "its settlements cannot grow; see /inbox")
    wild = {key for key in fort.influence if not view.get(Hex, key).cleared}
    if not lack and (far := set(fort.influence) - set(fort.defended) - wild):
        yield Line("Not patrolled", some_hexes(far), "needs half the garrison mounted")
    if wild:
        yield Line("Not cleared", some_hexes(wild), "/fort claim")
    if barred := bids_of(view, fort, over_rivals=True).keys() - set(fort.influence):
        yield Line("Barred by rivals", some_hexes(barred), "/fort claim")
