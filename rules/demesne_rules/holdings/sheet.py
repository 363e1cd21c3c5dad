"""This system's part of the domain sheet, and its lists of forts and of things to build."""

from collections.abc import Iterator

from demesne_rules.core.domains import Domain, name_of
from demesne_rules.core.land import Hex, Outlands, hexes_of
from demesne_rules.core.money import gp
from demesne_rules.core.reports import Line, Report, Section
from demesne_rules.core.text import counted, listed
from demesne_rules.core.treasury import Treasury
from demesne_rules.core.world import World
from demesne_rules.holdings.development import CLASSES, at_least, census, level_of, so_many
from demesne_rules.holdings.forts import Fort, Holding, forts_of, some_hexes
from demesne_rules.holdings.garrisons import garrison_lines, garrison_of
from demesne_rules.holdings.influence import bids_of, influence_left
from demesne_rules.holdings.labor import labor_line
from demesne_rules.holdings.manning import levy_left
from demesne_rules.holdings.requisition import goods_ceiling
from demesne_rules.holdings.retirees import Retreat, is_retired
from demesne_rules.holdings.settings import HoldingsSettings, in_copper
from demesne_rules.holdings.tables import HoldingsTables, Plan
from demesne_rules.holdings.territory import weeks_of_grace
from demesne_rules.holdings.upkeep import upkeep_of
from demesne_rules.holdings.works import projects_of
from demesne_rules.holdings.zones import trading_with


def sheet(view: World, domain: Domain) -> Iterator[Section]:
    yield Section("Development", [*development_lines(view, domain), *land_lines(view, domain)])
    yield Section("Forts", [_in_brief(view, fort) for fort in forts_of(view, domain.id)])
    yield Section("Building", under_way(view, domain))


def under_way(view: World, domain: Domain) -> list[Line]:
    projects = projects_of(view, domain.id)
    if is_retired(view, domain.id):
        return [Line(project.name, f"clock {project.progress}", "frozen") for project in projects]
    return [project.line(view) for project in projects]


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
        yield Line("Upkeep", "none for the party while it lives here")
    for rarity, odds in enumerate(level.odds, 1):
        ceiling = f"goods up to {gp(goods_ceiling(view, domain.id, rarity))}"
        yield Line(f"Requisition, rarity {rarity}", f"{odds} in 6", ceiling)
    if not view.plays("liege") and (room := levy_left(view, domain)):
        yield Line("Can levy", f"{room:,}")
    if partners := sorted(trading_with(view, domain.id) - {domain.id}):
        yield Line("Trades with", listed(name_of(view, partner) for partner in partners))


def land_lines(view: World, domain: Domain) -> Iterator[Line]:
    holding, outlands = view.get(Holding, domain.id), view.find(Outlands, domain.id)
    yield Line("Territory", counted(len(holding.territory), "hex", "hexes"))
    rights = set(holding.old_rights) - set(holding.territory)
    if rights and view.one(HoldingsSettings).old_rights:
        yield Line("Held by old right", some_hexes(rights), "it pays, but cannot be settled")
    if holding.slipping:
        left = counted(max(1, weeks_of_grace(view) - max(holding.slipping.values())), "week")
        yield Line("Undefended", some_hexes(holding.slipping), f"pays nothing; lost in {left}")
    if outlands and (beyond := set(outlands.hexes) - set(holding.slipping)):
        yield Line("Outside your territory", some_hexes(beyond), "pays nothing")


def _in_brief(view: World, fort: Fort) -> Line:
    garrison, hazard = garrison_lines(view, fort)
    notes = [f"garrison {garrison.value}", f"hazard {hazard.value}"]
    notes += [f"{line.label.lower()}: {line.value}" for line in _troubles(view, fort)]
    return Line(fort.name, f"Influence {influence_left(view, fort)}", "; ".join(notes))


def _troubles(view: World, fort: Fort) -> Iterator[Line]:
    if fort.exhaustion:
        yield Line("Owed", gp(fort.exhaustion * upkeep_of(view, fort)), "/fort maintain")
    if fort.crisis:
        yield Line("Crisis", fort.crisis.title, "its settlements cannot grow")


def _in_full(view: World, fort: Fort) -> Iterator[Line]:
    whole = fort.plan(view).influence
    worn = f"; {whole} once it is maintained" * (influence_left(view, fort) < whole)
    reached = counted(len(fort.influence), "hex", "hexes")
    yield Line("Influence", str(influence_left(view, fort)), f"{reached}{worn}")
    yield Line("Defends", counted(len(fort.defended), "hex", "hexes"))
    yield from garrison_lines(view, fort)
    yield from _troubles(view, fort)
    missed = [view.get(Hex, key) for key in fort.influence if key not in fort.defended]
    if far := [hex_.id for hex_ in missed if hex_.cleared]:
        lack = "half the garrison mounted" if garrison_of(view, fort).enough else "more troops"
        yield Line("Not patrolled", some_hexes(far), f"needs {lack}")
    if wild := [hex_.id for hex_ in missed if not hex_.cleared]:
        yield Line("Not cleared", some_hexes(wild), "/fort claim")
    if barred := bids_of(view, fort, over_rivals=True).keys() - set(fort.influence):
        yield Line("Barred by rivals", some_hexes(barred), "/fort claim")


def fort_report(view: World, domain: Domain) -> Report:
    view.require("holdings")
    forts = [Section(fort.name, list(_in_full(view, fort))) for fort in forts_of(view, domain.id)]
    paying = "paid when due" if view.get(Holding, domain.id).pays_upkeep else "left to you"
    lines = [*land_lines(view, domain), Line("Maintenance", paying)]
    text = "" if forts else "There are none yet. Raise one with /build fort."
    return Report(f"Forts of {domain.name}", text, lines, forts)


def building_sections(view: World, domain: Domain) -> list[Section]:
    tables = view.tables(HoldingsTables)

    def priced(name: str, plan: Plan, note: str = "") -> Line:
        return Line(name.title(), gp(in_copper(view, plan.price)), f"{plan.clock}-Clock{note}")

    fee = gp(in_copper(view, view.one(HoldingsSettings).laborer_fee))
    means = [
        Line("Cash", gp(view.get(Treasury, domain.id).spendable)),
        labor_line(view, domain.id),
        Line("Outside labor", f"{fee} for each {gp(in_copper(view, tables.laborer_works))} more"),
    ]
    settlements = [
        priced(kind, plan, f"; needs {so_many(plan.needs, lower)}" if lower else "")
        for lower, (kind, plan) in zip((None, *CLASSES), tables.settlements.items(), strict=False)
    ]
    forts = [priced(kind, p, f"; Influence {p.influence}") for kind, p in tables.forts.items()]
    return [
        Section("Under way", under_way(view, domain)),
        Section("/build settlement", settlements),
        Section("/build fort", forts),
        Section("/build road, for each hex", [priced(*road) for road in tables.roads.items()]),
        Section("To pay for these", means),
    ]
