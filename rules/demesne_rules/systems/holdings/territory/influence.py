"""How far a fort's Influence spreads, and how much of it the garrison defends."""

from typing import NamedTuple

from demesne_rules.engine.refusal import WayOut
from demesne_rules.engine.world import World
from demesne_rules.realm.land.grid import HexId, Side, read_place
from demesne_rules.realm.land.hexes import Hex, Terrain, grid_place
from demesne_rules.systems.holdings import ways_out
from demesne_rules.systems.holdings.forts.forts import Fort
from demesne_rules.systems.holdings.forts.garrisons import garrison_of
from demesne_rules.systems.holdings.territory.spreading import going, spread


class Bid(NamedTuple):
    """A fort's hold on a hex. The least is the best: nearest, then largest, then oldest."""

    steps: float
    smallness: int
    raised: str
    fort: HexId


class Obstacle(NamedTuple):
    cause: str
    """The end of a sentence."""
    way_out: WayOut | None = None


def influence_left(world: World, fort: Fort) -> int:
    return fort.plan(world).influence - fort.exhaustion


def lack_of(world: World, fort: Fort) -> Obstacle | None:
    """Why it defends nothing, to follow its name."""
    garrison = garrison_of(world, fort)
    if not garrison.enough:
        posted = f"{garrison.troops:,} of the {garrison.needs.least:,} troops that it needs"
        return Obstacle(f"has {posted}", ways_out.POST_TROOPS)
    if influence_left(world, fort) < 0:
        return Obstacle("is worn below 0 Influence", ways_out.MAINTAIN)
    return None


def bids_of(world: World, fort: Fort, *, over_rivals: bool = False) -> dict[HexId, Bid]:
    """Its Influence; or with `over_rivals`, what that would be if no other domain held land."""

    def step(_: Hex, __: Side, there: Hex) -> int | None:
        rival = there.holder not in (None, fort.domain) and not over_rivals
        return None if rival or there.terrain is Terrain.WATER else going(world, there)

    reach = max(0, influence_left(world, fort))
    costs = spread(world, fort.domain, world.get(Hex, fort.hex), reach, step)
    smallness = -fort.plan(world).influence
    return {key: Bid(steps, smallness, fort.raised, fort.hex) for key, steps in costs.items()}


def defended_by(world: World, fort: Fort) -> tuple[HexId, ...]:
    if lack_of(world, fort):
        return ()
    garrison, centre = garrison_of(world, fort), grid_place(world, fort.hex)
    # On foot the limit is in plain hexes, so Influence that is already cut short loses no more.
    patrol = fort.plan(world).influence - (0 if garrison.mounted else 1)
    return tuple(
        key
        for key in fort.influence
        if key == fort.hex
        or (centre.steps_to(read_place(key)) <= patrol and world.get(Hex, key).cleared)
    )
