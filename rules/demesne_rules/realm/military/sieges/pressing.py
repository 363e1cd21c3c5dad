"""A siege from week to week, until the gates open or it is lifted."""

from enum import Enum, auto
from fractions import Fraction

from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.parties import tell_parties
from demesne_rules.realm.diplomacy.relations import are_enemies
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.military.combat.sides import BattleDecided
from demesne_rules.realm.military.field.meeting import fighting_for
from demesne_rules.realm.military.forces import Force, Objective, is_engaged
from demesne_rules.realm.military.sieges.sieges import DICE, Siege, chance_to_open, holds_out
from demesne_rules.realm.military.sieges.storming import (
    announce,
    attack_walls,
    can_besiege,
    open_the_gates,
)
from demesne_rules.realm.military.sieges.walls import behind_walls


class Ending(Enum):
    WITHDRAWN = auto()
    TOO_FEW = auto()
    UNMANNED = auto()
    PEACE = auto()


class SiegeEnded(Fact):
    siege: Siege
    how: Ending


class SiegeRolled(Fact):
    siege: Siege
    to_exceed: int
    next_chance: Fraction | None
    """None if the gates open."""


def besiegers_of(world: World, siege: Siege) -> list[Force]:
    return fighting_for(world, siege.besieger, siege.hex, against=siege.defender)


def garrison_of(world: World, siege: Siege) -> list[Force]:
    defenders = fighting_for(world, siege.defender, siege.hex, against=siege.besieger)
    return [force for force in defenders if behind_walls(world, force)]


def waits_for_a_battle(world: World, hex_id: HexId) -> bool:
    return any(is_engaged(world, force) for force in world.where(Force, "hex", hex_id))


def end_siege(game: Game, siege: Siege, how: Ending) -> None:
    game.remove(siege)
    announce(game, siege.sides, SiegeEnded(siege, how, place=siege.hex))


def review_sieges(game: Game) -> list[Siege]:
    """End those that cannot go on. Returns those that do, and that no battle holds up."""
    pressed = []
    for siege in game.all(Siege):
        if not are_enemies(game, *siege.sides):
            end_siege(game, siege, Ending.PEACE)
        elif waits_for_a_battle(game, siege.hex):
            continue
        elif not (besiegers := besiegers_of(game, siege)):
            end_siege(game, siege, Ending.WITHDRAWN)
        elif not (garrison := garrison_of(game, siege)):
            end_siege(game, siege, Ending.UNMANNED)
            _fall_on_the_rest(game, siege, besiegers)
        elif not can_besiege(game, besiegers, garrison):
            end_siege(game, siege, Ending.TOO_FEW)
        else:
            pressed.append(game.put(siege.with_(hidden=game.get(Hex, siege.hex).hidden)))
    return pressed


def _fall_on_the_rest(game: Game, siege: Siege, besiegers: list[Force]) -> None:
    """On defenders who are left without walls, as when a dominion's seat moves to another hex."""
    if fighting_for(game, siege.defender, siege.hex, against=siege.besieger):
        aim = Objective(hex=siege.hex, enemy=siege.defender)
        for force in besiegers:
            if force.domain == siege.besieger and not force.route:
                game.put(force.with_(objective=aim))


def close_in(game: Game, battle: BattleDecided) -> None:
    """Attackers who have won the field sit down before any walls that are still manned."""
    fight = battle.fight
    own, enemy = fight.attacker.domain, fight.defender.domain
    if not (battle.attacker_won and own and enemy and are_enemies(game, own, enemy)):
        return
    forces = [f for f in fighting_for(game, own, fight.hex, against=enemy) if not f.route]
    garrison = fighting_for(game, enemy, fight.hex, against=own)
    if forces and garrison and all(behind_walls(game, force) for force in garrison):
        attack_walls(game, forces, garrison)


def tighten_sieges(game: Game) -> None:
    """Before the week's marches."""
    for siege in review_sieges(game):
        game.put(siege.with_(weeks=siege.weeks + 1))


def roll_sieges(game: Game) -> None:
    """After them, so that relief which comes during the week is in time."""
    for siege in review_sieges(game):
        if not siege.weeks:
            continue
        figure = holds_out(game, siege.walls, siege.weeks)
        can_open = chance_to_open(game, siege.walls, siege.weeks) > 0
        rolls = [game.roll(DICE, "war.siege", siege.hex)] if can_open else []
        opens = any(roll.total > figure for roll in rolls)
        ahead = None if opens else chance_to_open(game, siege.walls, siege.weeks + 1)
        fact = SiegeRolled(siege, figure, ahead, place=siege.hex, rolls=rolls)
        tell_parties(game, siege.sides, fact)
        if opens:
            open_the_gates(game, *siege.sides, garrison_of(game, siege))
