"""Feeding a force: the stores, the daily ration, and what a system lets it find."""

from collections.abc import Callable
from fractions import Fraction
from math import ceil

from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.money import GP
from demesne_rules.engine.system import Slot
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Estate, store_supplies
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.military.combat.tables import WarTables
from demesne_rules.realm.military.forces import Force, HungryWeek, at_home
from demesne_rules.realm.military.morale import move_morale
from demesne_rules.realm.military.sieges.sieges import is_shut_in
from demesne_rules.realm.military.tables import TroopTables, appetite, capacity, needs_food
from demesne_rules.realm.money.treasury import Treasury, spend

WEEK = 7

FORAGING = Slot[Callable[[Game, Force], None]]()
"""What a force in the field does for food by itself, at the start of each day."""
FED_BY_THE_LAND = Slot[Callable[[World, Force], bool]]()
"""Whether that would feed it where it stands, once it ran low."""


def eats_today(world: World, force: Force) -> bool:
    """On its own land a force is fed free, and so is a besieged garrison."""
    return needs_food(world) and not (at_home(world, force) or is_shut_in(world, force))


def price_of(world: World, supplies: int) -> int:
    return ceil(Fraction(supplies * GP, world.tables(TroopTables).supplies_per_gp))


def to_buy(world: World, force: Force) -> int:
    """What the stores cannot give a force that is leaving home, as far as the cash goes."""
    way = (world.find(Hex, key) for key in force.route)
    leaving = at_home(world, force) and any(h and h.holder != force.domain for h in way)
    if not (needs_food(world) and leaving):
        return 0
    lacking = capacity(world, force) - force.supplies - world.get(Estate, force.domain).stores
    cash = world.get(Treasury, force.domain).spendable
    return max(0, min(lacking, cash * world.tables(TroopTables).supplies_per_gp // GP))


def draw_stores(game: Game, force: Force) -> list[Change]:
    """Save the force as given, with its packs filled if it stands at home.

    What it buys passes through the stores, so the last change is all that it took.
    """
    changes = []
    if bought := to_buy(game, force):
        why = f"Supplies for {force.name}"
        working = f"{bought:,} at 1 gp for {game.tables(TroopTables).supplies_per_gp:,}"
        changes += spend(game, force.domain, price_of(game, bought), why, working)
        changes.append(store_supplies(game, force.domain, bought, f"Bought for {force.name}"))
    draws = needs_food(game) and at_home(game, force)
    stores = game.get(Estate, force.domain).stores if draws else 0
    drawn = max(0, min(stores, capacity(game, force) - force.supplies))
    game.put(force.with_(supplies=force.supplies + drawn))
    if drawn:
        changes.append(store_supplies(game, force.domain, -drawn, f"Drawn by {force.name}"))
    return changes


def eat(game: Game, force: Force) -> None:
    left = force.supplies
    if eats_today(game, force):
        # What the fallen carried is lost with them.
        left = min(left, capacity(game, force)) - appetite(game, force)
    if left < 0 and force.troops:
        _go_hungry(game, force)
    else:
        game.put(force.with_(supplies=max(0, left), hungry_days=0))


def _go_hungry(game: Game, force: Force) -> None:
    move_morale(game, force, -game.tables(WarTables).morale.hungry_day, "A day without food")
    force = game.get(Force, force.id)
    earlier = [each for each in force.hungry_weeks if each.week != game.week]
    days = 1 + sum(each.days for each in force.hungry_weeks if each.week == game.week)
    weeks = (*earlier, HungryWeek(week=game.week, days=days, morale=force.morale))
    game.put(force.with_(supplies=0, hungry_days=force.hungry_days + 1, hungry_weeks=weeks))
