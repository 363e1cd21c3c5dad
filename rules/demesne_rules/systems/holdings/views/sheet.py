"""This system's part of the domain sheet, and its lists of forts and of things to build."""

from collections.abc import Iterator

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.money import gp
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.text import counted, listed, signed
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.land.hexes import Hex, Outlands, hexes_of
from demesne_rules.realm.military.levies import levy_room
from demesne_rules.realm.subjects import Subject
from demesne_rules.realm.views.rulebook import notes
from demesne_rules.systems.holdings.building.projects import raising_a_fort
from demesne_rules.systems.holdings.forts.forts import (
    Fort,
    Holding,
    crisis_at,
    forts_of,
    some_hexes,
)
from demesne_rules.systems.holdings.forts.garrisons import penalty_of
from demesne_rules.systems.holdings.forts.maintenance import (
    maintenance_of,
    monthly_maintenance,
    owed_on,
)
from demesne_rules.systems.holdings.forts.retirees import Retreat, is_retired
from demesne_rules.systems.holdings.settings import HoldingsSettings
from demesne_rules.systems.holdings.settlements.development import (
    CLASSES,
    at_least,
    census,
    level_of,
    so_many,
)
from demesne_rules.systems.holdings.settlements.requisition import goods_ceiling
from demesne_rules.systems.holdings.tables import HoldingsTables
from demesne_rules.systems.holdings.territory.influence import bids_of, influence_left, lack_of
from demesne_rules.systems.holdings.territory.lapsing import first_deadline
from demesne_rules.systems.holdings.territory.zones import trading_with
from demesne_rules.systems.holdings.views.building import under_way
from demesne_rules.systems.holdings.views.garrisons import garrison_lines
from demesne_rules.systems.holdings.views.settlements import labor_line
from demesne_rules.systems.holdings.views.territory import when_lost


def sheet(view: World, domain: Domain) -> Iterator[Section]:
    yield Section("Development", [*development_lines(view, domain), *land_lines(view, domain)])
    forts = [_in_brief(view, fort) for fort in forts_of(view, domain.id)]
    if rolling := rolling_forts(view, domain.id):
        forts.append(maintenance_line(view, rolling))
    yield Section("Forts", forts or list(_first_step(view, domain)))
    yield Section("Building", under_way(view, domain))


def _first_step(view: World, domain: Domain) -> Iterator[Line]:
    if raising_a_fort(view, domain.id):
        yield Line("None yet. Once yours is finished, post troops in its hex and settle there.")
    else:
        yield Line(
            "None yet, and nothing can be settled without one. Start with /build fort; "
            "/domain deposit brings in the party's own coin to pay for it."
        )


def rolling_forts(view: World, domain: DomainId) -> list[Fort]:
    ruled = view.get(Domain, domain).players or view.one(HoldingsSettings).unruled_domains
    return forts_of(view, domain) if ruled and not is_retired(view, domain) else []


def monthly_cost(view: World, *forts: Fort) -> int:
    return sum(monthly_maintenance(view, fort.kind, penalty_of(view, fort)) for fort in forts)


def maintenance_line(view: World, forts: list[Fort]) -> Line:
    costs = sorted({maintenance_of(view, fort.kind) for fort in forts})
    each = f"{listed(map(gp, costs), 'or')} for each Exhaustion"
    return Line("Maintenance", f"about {gp(monthly_cost(view, *forts))} a month", each)


def development_lines(view: World, domain: Domain) -> Iterator[Line]:
    level, found = level_of(view, domain.id), census(hexes_of(view, domain.id))
    outlook = ""
    for after in view.tables(HoldingsTables).levels[level.number + 1 :][:1]:
        count, kind = after.needs
        outlook = f"{after} takes {so_many(count, kind)}, and you have {at_least(found, kind)}"
    yield Line("Level", f"{level}, {level.land}", outlook)
    if is_retired(view, domain.id):
        yield Line("Ruled in retirement by", listed(view.get(Retreat, domain.id).retirees))
    if level.number:
        sizes = (so_many(found[kind], kind) for kind in reversed(CLASSES) if found[kind])
        yield Line("Settlements", ", ".join(sizes))
        yield labor_line(view, domain.id)
        yield Line("The party's living costs", "none while it lives here")
    for rarity, odds in enumerate(level.odds, 1):
        ceiling = f"goods up to {gp(goods_ceiling(view, domain.id, rarity))}"
        yield Line(f"Requisition, rarity {rarity}", f"{odds} in 6", ceiling)
    if not view.has_rules_for(Subject.RECRUITING) and (room := levy_room(view, domain.id)):
        yield Line("Can levy", f"{room:,}")
    if partners := sorted(trading_with(view, domain.id) - {domain.id}):
        yield Line("Trades with", listed(name_of(view, partner) for partner in partners))


def land_lines(view: World, domain: Domain) -> Iterator[Line]:
    holding, outlands = view.get(Holding, domain.id), view.find(Outlands, domain.id)
    yield Line("Territory", counted(len(holding.territory), "hex", "hexes"))
    taxed = view.has_rules_for(Subject.INCOME)
    rights = set(holding.old_rights) - set(holding.territory)
    if rights and view.one(HoldingsSettings).old_rights:
        note = notes("it pays" if taxed else "", "to settle it, a fort must defend it")
        yield Line("Held by old right", some_hexes(rights), note)
    if holding.slipping:
        when = when_lost(first_deadline(view, holding, view.turn))
        note = notes("pays nothing" if taxed else "", when)
        yield Line("Undefended", some_hexes(holding.slipping), note)
    if outlands and (beyond := set(outlands.hexes) - set(holding.slipping)):
        note = "pays nothing" if taxed else "no fort defends it"
        yield Line("Outside your territory", some_hexes(beyond), note)


def _in_brief(view: World, fort: Fort) -> Line:
    garrison, hazard = garrison_lines(view, fort)
    troubles = (f"{line.label.lower()}: {line.value}" for line in _troubles(view, fort))
    state = notes(f"garrison {garrison.value}", f"hazard {hazard.value}", *troubles)
    if lack_of(view, fort):
        state = notes(state, "it defends nothing")
    return Line(fort.name, f"Influence {_influence(view, fort)}", state)


def _influence(view: World, fort: Fort) -> str:
    left = influence_left(view, fort)
    return signed(left) if left < 0 else str(left)


def _troubles(view: World, fort: Fort) -> Iterator[Line]:
    if fort.exhaustion:
        yield Line("Owed", gp(owed_on(view, fort)), "/fort maintain")


def _in_full(view: World, fort: Fort) -> Iterator[Line]:
    whole = fort.plan(view).influence
    worn = f"; {whole} once it is maintained" if fort.exhaustion else ""
    reached = counted(len(fort.influence), "hex", "hexes")
    yield Line("Influence", _influence(view, fort), f"{reached}{worn}")
    if lack := lack_of(view, fort):
        yield Line("Defends", "nothing", f"it {lack.cause}. {lack.way_out}".removesuffix("."))
    else:
        yield Line("Defends", counted(len(fort.defended), "hex", "hexes"))
    yield from garrison_lines(view, fort)
    yield maintenance_line(view, [fort])
    yield from _troubles(view, fort)
    if crisis := crisis_at(view, fort):
        yield Line("Crisis", crisis.title, "its settlements cannot grow; see /inbox")
    wild = {key for key in fort.influence if not view.get(Hex, key).cleared}
    if not lack and (far := set(fort.influence) - set(fort.defended) - wild):
        yield Line("Not patrolled", some_hexes(far), "needs half the garrison mounted")
    if wild:
        yield Line("Not cleared", some_hexes(wild), "/fort claim")
    if barred := bids_of(view, fort, over_rivals=True).keys() - set(fort.influence):
        yield Line("Barred by rivals", some_hexes(barred), "/fort claim")


def fort_report(view: World, domain: Domain) -> Report:
    view.require("holdings")
    forts = [Section(fort.name, list(_in_full(view, fort))) for fort in forts_of(view, domain.id)]
    paying = "paid when due" if view.get(Holding, domain.id).pays_maintenance else "left to you"
    lines = list(land_lines(view, domain))
    lines += [Line("Maintenance", paying)] if forts else _first_step(view, domain)
    return Report(f"Forts of {domain.name}", lines=lines, sections=forts)
