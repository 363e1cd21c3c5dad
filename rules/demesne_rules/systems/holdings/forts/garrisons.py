"""A fort's garrison is whatever troops of its domain stand in its hex."""

from typing import NamedTuple

from demesne_rules.engine.world import World
from demesne_rules.realm.land.hexes import FortKind
from demesne_rules.realm.military.forces import Force
from demesne_rules.systems.holdings.forts.forts import Fort
from demesne_rules.systems.holdings.settings import HoldingsSettings
from demesne_rules.systems.holdings.settlements.development import level_of
from demesne_rules.systems.holdings.tables import HoldingsTables


class Needs(NamedTuple):
    least: int
    half: int
    most: int


class Garrison(NamedTuple):
    troops: int
    horse: int
    needs: Needs

    @property
    def enough(self) -> bool:
        return self.troops >= self.needs.least

    @property
    def mounted(self) -> bool:
        return 2 * self.horse >= self.troops > 0

    @property
    def strength(self) -> str:
        how = "mounted" if self.mounted else "on foot"
        return f"{self.troops:,} {how}" if self.troops else "none"


class Defence(NamedTuple):
    garrison: Garrison
    penalty: int
    safer: list[tuple[int, int]]
    """Each lower penalty, with the least troops that would give it."""


def needs_of(world: World, kind: FortKind) -> Needs:
    plan, sizes = world.tables(HoldingsTables).forts[kind], world.one(HoldingsSettings)
    least, most = sorted(number * getattr(sizes, body) for number, body in (plan.least, plan.most))
    return Needs(least, (least + most + 1) // 2, most)


def forces_in(world: World, fort: Fort) -> list[Force]:
    return [force for force in world.where(Force, "hex", fort.hex) if force.domain == fort.domain]


def garrison_of(world: World, fort: Fort) -> Garrison:
    forces = forces_in(world, fort)
    troops, horse = sum(f.troops for f in forces), sum(f.horse for f in forces)
    return Garrison(troops, horse, needs_of(world, fort.kind))


def penalty_of(world: World, fort: Fort) -> int:
    tables, garrison = world.tables(HoldingsTables), garrison_of(world, fort)
    if not garrison.enough:
        return tables.worst_penalty
    grade = sum(garrison.troops >= size for size in garrison.needs) - 1
    return tables.penalties[level_of(world, fort.domain).land][grade]


def defence_of(world: World, fort: Fort) -> Defence:
    garrison, penalty = garrison_of(world, fort), penalty_of(world, fort)
    penalties = world.tables(HoldingsTables).penalties[level_of(world, fort.domain).land]
    grades = list(zip(garrison.needs, penalties, strict=True))
    safer = {grade: size for size, grade in reversed(grades) if grade < penalty}
    return Defence(garrison, penalty, list(reversed(safer.items())))
