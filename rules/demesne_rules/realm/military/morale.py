"""A force's morale: what moves it, and its check."""

from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.realm.military.combat.reckoning import DICE
from demesne_rules.realm.military.combat.tables import WarTables
from demesne_rules.realm.military.forces import Force


def morale_figure(force: Force) -> str:
    return f"morale of {force.name}"


def move_morale(game: Game, force: Force, points: int, why: str) -> Change:
    force = game.get(Force, force.id)
    morale = max(0, min(force.morale + points, game.tables(WarTables).morale.highest))
    game.put(force.with_(morale=morale))
    return game.record(force.domain, morale_figure(force), force.morale, morale, why)


def check_morale(game: Game, force: Force) -> int:
    """By how much it failed, or 0. The dice go by its name, and not by when it was raised."""
    roll = game.roll(DICE, "war.morale_check", f"{force.domain} {force.name}")
    return max(0, roll.total - game.get(Force, force.id).morale)
