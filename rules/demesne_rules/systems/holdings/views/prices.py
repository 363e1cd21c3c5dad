"""The price list, as both /build list and the rules give it."""

from demesne_rules.engine.money import gp
from demesne_rules.engine.words.reports import Line
from demesne_rules.engine.world import World
from demesne_rules.realm.land.hexes import Settlement
from demesne_rules.realm.views.rulebook import notes
from demesne_rules.systems.holdings.settings import in_copper
from demesne_rules.systems.holdings.settlements.development import class_below, so_many
from demesne_rules.systems.holdings.tables import HoldingsTables, Plan


def priced(world: World, name: str, plan: Plan, *more: str) -> Line:
    return Line(name.title(), gp(in_copper(world, plan.price)), notes(f"{plan.clock}-Clock", *more))


def settlement_price(world: World, kind: Settlement, *more: str) -> Line:
    plan = world.tables(HoldingsTables).settlements[kind]
    needs = "" if kind is Settlement.HAMLET else f"needs {so_many(plan.needs, class_below(kind))}"
    return priced(world, kind, plan, needs, *more)


def road_prices(world: World) -> list[Line]:
    return [priced(world, *road) for road in world.tables(HoldingsTables).roads.items()]
