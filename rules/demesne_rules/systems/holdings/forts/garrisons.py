"""A fort's garrison is whatever troops of its domain stand in its hex."""

from typing import NamedTuple

from demesne_rules.engine.words.reports import Line
from demesne_rules.engine.words.text import counted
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


def garrison_lines(world: World, fort: Fort) -> list[Line]:
    garrison, land = garrison_of(world, fort), level_of(world, fort.domain).land
    penalty = penalty_of(world, fort)
    least = garrison.needs.least
    how = "mounted" if garrison.mounted else "on foot"
    short = f"{least - garrison.troops:,} too few, so it defends nothing"
    grades = zip(garrison.needs, world.tables(HoldingsTables).penalties[land], strict=True)
    safer = {grade: size for size, grade in reversed(list(grades)) if grade < penalty}
    better = ", ".join(f"+{grade} with {size:,}" for grade, size in reversed(safer.items()))
    return [
        Line(
            "Garrison",
            f"{garrison.troops:,} {how}" if garrison.troops else "none",
            f"it needs {least:,}" if garrison.enough else short,
        ),
        Line(
            "Hazard",
            f"+{penalty}",
            f"lower is safer: {better}" if better else "more troops would not lower it",
        ),
    ]


def patrol_line(world: World, kind: FortKind) -> Line:
    """What a fort of this kind would hold, which on foot is less than its Influence suggests."""

    def out_to(steps: int) -> str:
        return f"{counted(steps, 'hex', 'hexes')} out" if steps > 0 else "its own hex only"

    influence = world.tables(HoldingsTables).forts[kind].influence
    if not influence:
        return Line("Defends", out_to(0))
    return Line("Defends", f"{out_to(influence - 1)} on foot", f"{out_to(influence)} if half ride")
