"""What those who were there saw of a fight: the troops, modifiers and losses of each side."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.dice import Roll
from demesne_rules.engine.facts import Values
from demesne_rules.engine.words.text import listed
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.military.combat.reckoning import Modifiers, Result, modifiers
from demesne_rules.realm.military.combat.sides import Fight, Side
from demesne_rules.realm.military.combat.tables import WarTables
from demesne_rules.realm.military.forces import Arm, Force


class Ranks(NamedTuple):
    kind: Arm | str
    """An arm, or the name of creatures or rebels."""
    heads: int
    lost: int


class Host(Values):
    """One side, without its forces' names, pay or orders."""

    domains: Sequence[DomainId]
    ranks: Sequence[Ranks]
    strength: Fraction
    morale: int
    modifiers: Modifiers
    roll: Roll | None

    @property
    def lost(self) -> int:
        return sum(each.lost for each in self.ranks)


def forces_in(world: World, side: Side) -> list[Force]:
    return world.find_all(Force, side.forces)


def domains_in(world: World, side: Side) -> list[DomainId]:
    """The one that leads comes first."""
    others = sorted({force.domain for force in forces_in(world, side)} - {side.domain})
    return [side.domain, *others] if side.domain else others


def side_name(world: World, side: Side) -> str:
    if side.domain:
        return name_of(world, side.domain)
    return f"the {listed(dict.fromkeys(each.name for each in side.contingents))}"


def hosts_of(
    world: World, fight: Fight, result: Result | None, rolls: Sequence[Roll]
) -> tuple[Host, Host]:
    """The attacker and the defender. Call it before the losses are taken."""
    attack, defence = modifiers(world.tables(WarTables), fight)
    attack_roll, defence_roll = rolls or (None, None)
    attacker_lost, defender_lost = result.losses if result else ((), ())
    return (
        _host(world, fight.attacker, attacker_lost, attack, attack_roll),
        _host(world, fight.defender, defender_lost, defence, defence_roll),
    )


def _host(
    world: World, side: Side, losses: Sequence[int], edges: Modifiers, roll: Roll | None
) -> Host:
    heads: Counter[Arm | str] = Counter()
    lost: Counter[Arm | str] = Counter()
    for place, each in enumerate(side.contingents):
        heads[each.arm or each.name] += each.heads
        lost[each.arm or each.name] += losses[place] if losses else 0
    ranks = [Ranks(kind, heads[kind], lost[kind]) for kind in sorted(heads)]
    return Host(domains_in(world, side), ranks, side.strength, side.morale, edges, roll)
