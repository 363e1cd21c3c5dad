"""A force's morale: what moves it, its check, and who deserts."""

from typing import NamedTuple

from demesne_rules.engine.dice import Roll
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.world import World
from demesne_rules.realm.military.combat.reckoning import DICE
from demesne_rules.realm.military.combat.tables import WarTables
from demesne_rules.realm.military.forces import Force, ForceStance, is_engaged, morale_figure


class Check(NamedTuple):
    """A morale check that decides how many desert."""

    roll: Roll
    morale: int
    percent: int

    def deserters(self, troops: int) -> int:
        return min(troops, max(1, troops * self.percent // 100)) if self.percent else 0


def keeps_the_field(world: World, force: Force) -> bool:
    """One that has been beaten would otherwise attack again each day, until nobody was left."""
    return force.stance is ForceStance.ENGAGE and not is_shaken(world, force)


def is_shaken(world: World, force: Force) -> bool:
    return force.morale <= world.tables(WarTables).morale.shaken


def set_morale(game: Game, force: Force, morale: int, why: str, working: str = "") -> Change:
    force = game.get(Force, force.id)
    morale = max(0, min(morale, game.tables(WarTables).morale.highest))
    game.put(force.with_(morale=morale))
    return game.record(force.domain, morale_figure(force), force.morale, morale, why, working)


def move_morale(game: Game, force: Force, points: int, why: str) -> Change:
    """For a fight or a hardship, which also costs the force that week's rest."""
    force = game.put(game.get(Force, force.id).with_(tried_in=game.week))
    return set_morale(game, force, force.morale + points, why)


def rest(game: Game) -> None:
    """At a week's end."""
    resting = game.tables(WarTables).morale.resting
    for force in game.all(Force):
        tried = force.tried_in == game.week or force.unpaid or force.hungry_days
        if force.morale != resting and not tried and not is_engaged(game, force):
            step = 1 if force.morale < resting else -1
            set_morale(game, force, force.morale + step, "A week fed, paid and not fighting")


def check_morale(game: Game, force: Force) -> int:
    """By how much it failed, or 0. The dice go by its name, and not by when it was raised."""
    roll = game.roll(DICE, "war.morale_check", f"{force.domain} {force.name}")
    return max(0, roll.total - game.get(Force, force.id).morale)


def desertion(world: World, roll: Roll, morale: int) -> Check:
    failed_by = roll.total - morale
    percent = world.tables(WarTables).desertion.at(failed_by).loses if failed_by > 0 else 0
    return Check(roll, morale, percent)
