"""Feeding a force: the stores, the daily ration, and what a system lets it find."""

from collections.abc import Callable

from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.system import Slot
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Estate, store_supplies
from demesne_rules.realm.military.forces import Force, at_home
from demesne_rules.realm.military.sieges.sieges import is_shut_in
from demesne_rules.realm.military.tables import appetite, capacity, needs_food

WEEK = 7

FORAGING = Slot[Callable[[Game, Force], None]]()
"""What a force in the field does for food by itself, at the start of each day."""


def eats_today(world: World, force: Force) -> bool:
    """On its own land a force is fed free, and so is a besieged garrison."""
    return needs_food(world) and not (at_home(world, force) or is_shut_in(world, force))


def draw_stores(game: Game, force: Force) -> list[Change]:
    """Save the force as given, with its packs filled if it stands at home."""
    draws = needs_food(game) and at_home(game, force)
    stores = game.get(Estate, force.domain).stores if draws else 0
    drawn = max(0, min(stores, capacity(game, force) - force.supplies))
    game.put(force.with_(supplies=force.supplies + drawn))
    return [store_supplies(game, force.domain, -drawn, f"Drawn by {force.name}")] if drawn else []


def eat(game: Game, force: Force) -> None:
    if eats_today(game, force):
        # What the fallen carried is lost with them.
        left = min(force.supplies, capacity(game, force)) - appetite(game, force)
        hungry_days = force.hungry_days + 1 if left < 0 else force.hungry_days
        game.put(force.with_(supplies=max(0, left), hungry_days=hungry_days))
