"""The arithmetic of a fight: its modifiers, its exact odds, and what two rolls make of it."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from enum import StrEnum, auto
from fractions import Fraction
from itertools import product
from math import ceil
from typing import NamedTuple

from demesne_rules.realm.military.combat.sides import Contingent, Fight, Might, Side
from demesne_rules.realm.military.combat.tables import MarginRow, WarTables
from demesne_rules.realm.military.forces import in_proportion

DICE = "2d6"
_THROWS = sorted(a + b - c - d for a, b, c, d in product(range(1, 7), repeat=4))


class Edge(StrEnum):
    STRENGTH = auto()
    MORALE = auto()
    TERRAIN = auto()
    WALLS = auto()
    ASSAULT = auto()
    HUNGER = auto()
    PLAN = auto()


Modifiers = dict[Edge, int]
_TROOPS_EDGES = Edge.STRENGTH, Edge.MORALE, Edge.HUNGER


class Result(NamedTuple):
    attacker_won: bool
    row: MarginRow
    winner_losses: Sequence[int]
    loser_losses: Sequence[int]
    """Heads, for each of the side's contingents in turn."""
    margin: int = 0
    scattered: bool = False
    """The loser was overwhelmed without a roll, and is no more."""

    @property
    def losses(self) -> tuple[Sequence[int], Sequence[int]]:
        """The attacker's and the defender's."""
        losses = self.winner_losses, self.loser_losses
        return losses if self.attacker_won else losses[::-1]


def modifiers(tables: WarTables, fight: Fight) -> tuple[Modifiers, Modifiers]:
    """The attacker's and the defender's, without those that are 0."""
    attacker, defender = fight.attacker.might, fight.defender.might
    attack, defence = _of_the_field(tables, fight)
    return (
        _counting(_of_the_troops(tables, attacker, defender), attack),
        _counting(_of_the_troops(tables, defender, attacker), defence),
    )


def _counting(of_the_troops: Sequence[int], of_the_field: Modifiers) -> Modifiers:
    all_of_them = dict(zip(_TROOPS_EDGES, of_the_troops, strict=True)) | of_the_field
    return {edge: points for edge, points in all_of_them.items() if points}


def _of_the_troops(tables: WarTables, side: Might, enemy: Might) -> tuple[int, int, int]:
    """The points for each of `_TROOPS_EDGES`."""
    own, theirs = side.beside(enemy)
    lead = (own - theirs) * 100 // (theirs * tables.strength_step) if own > theirs > 0 else 0
    return lead, max(0, side.morale - enemy.morale), -tables.hunger_penalty if side.hungry else 0


def _of_the_field(tables: WarTables, fight: Fight) -> tuple[Modifiers, Modifiers]:
    attack, defence = {Edge.PLAN: fight.plan}, {}
    if fight.walls:
        attack[Edge.ASSAULT] = -tables.assault.penalty
        defence[Edge.WALLS] = tables.walls[fight.walls].bonus
    elif fight.defender.domain and fight.terrain in tables.defensible:
        defence[Edge.TERRAIN] = tables.terrain_bonus
    return attack, defence


class _Weighing:
    """A fight's odds, for any attacker that might face its defender there."""

    def __init__(self, tables: WarTables, fight: Fight) -> None:
        attack, defence = _of_the_field(tables, fight)
        self._tables, self.defender = tables, fight.defender.might
        self._field = sum(attack.values()) - sum(defence.values())

    def net_modifier(self, attacker: Might) -> int:
        attack = _of_the_troops(self._tables, attacker, self.defender)
        defence = _of_the_troops(self._tables, self.defender, attacker)
        return self._field + sum(attack) - sum(defence)

    def winning_throws(self, attacker: Might) -> int:
        own, theirs = attacker.beside(self.defender)
        if _overwhelms(self._tables, own, theirs):
            return len(_THROWS) if own > theirs else 0
        return len(_THROWS) - bisect_right(_THROWS, -self.net_modifier(attacker))


def net_modifier(tables: WarTables, fight: Fight) -> int:
    return _Weighing(tables, fight).net_modifier(fight.attacker.might)


def is_overwhelming(tables: WarTables, fight: Fight) -> bool:
    return _overwhelms(tables, *fight.attacker.might.beside(fight.defender.might))


def _overwhelms(tables: WarTables, one: int, other: int) -> bool:
    return max(one, other) >= min(one, other) * tables.overwhelming


def chance(tables: WarTables, fight: Fight) -> Fraction:
    """The attacker's. A tie goes to the defender."""
    return Fraction(_Weighing(tables, fight).winning_throws(fight.attacker.might), len(_THROWS))


def lacking(tables: WarTables, fight: Fight) -> int:
    """The strength, in fresh troops, that the attacker lacks for good odds."""
    attacker, weighing = fight.attacker.might, _Weighing(tables, fight)
    fresh, good = tables.morale.resting, tables.foes.good_odds * len(_THROWS)

    def is_enough(more: int) -> bool:
        return weighing.winning_throws(attacker.joined_by(more, 1, fresh)) * 100 >= good

    if is_enough(0):
        return 0
    certain = ceil(weighing.defender.strength * tables.overwhelming) + 1
    return bisect_left(range(certain), True, lo=1, key=is_enough)


def result_of(tables: WarTables, fight: Fight, attack_roll: int, defence_roll: int) -> Result:
    """The rolls are the bare dice, and do not count if one side is overwhelming."""
    if is_overwhelming(tables, fight):
        won = fight.attacker.strength > fight.defender.strength
        winner, loser = winner_and_loser(fight, won)
        none, all_ = [0] * len(winner.contingents), [each.heads for each in loser.contingents]
        return Result(won, tables.margins.rows[-1], none, all_, scattered=True)
    lead = attack_roll - defence_roll + net_modifier(tables, fight)
    return result_by(tables, fight, attacker_won=lead > 0, margin=abs(lead))


def result_by(tables: WarTables, fight: Fight, *, attacker_won: bool, margin: int) -> Result:
    row, (winner, loser) = tables.margins.at(margin), winner_and_loser(fight, attacker_won)
    extra = tables.assault.extra_losses if fight.walls else 0
    return Result(
        attacker_won,
        row,
        _losses(tables, winner, loser, row.winner_loses, least=0),
        _losses(tables, loser, winner, min(100, row.loser_loses + extra), least=1),
        margin,
    )


def winner_and_loser(fight: Fight, attacker_won: bool) -> tuple[Side, Side]:
    return (fight.attacker, fight.defender) if attacker_won else (fight.defender, fight.attacker)


def _losses(tables: WarTables, side: Side, enemy: Side, percent: int, least: int) -> list[int]:
    harm = enemy.strength * tables.most_harm
    bearable = harm * side.heads // side.strength if side.strength else side.heads
    heads = max(least, min(side.heads * percent // 100, bearable))
    return shared(heads, side.contingents)


def shared(heads: int, contingents: Sequence[Contingent]) -> list[int]:
    return in_proportion(heads, [(each.heads, each.name, each.arm or "") for each in contingents])
