"""Spreading over the map from one hex, as Influence and economic zones both do."""

from collections.abc import Callable
from heapq import heappop, heappush

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.world import World
from demesne_rules.realm.land.grid import SIDES, HexId, Side
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.systems.holdings.forts.forts import known_hex
from demesne_rules.systems.holdings.tables import HoldingsTables

Step = Callable[[Hex, Side, Hex], float | None]
"""What it costs to leave one hex by a side for the next, or None if that is barred."""


def spread(
    world: World, domain: DomainId, start: Hex, reach: int, step: Step
) -> dict[HexId, float]:
    """Each hex within reach, and the least that it costs to get there."""
    costs = {start.id: 0.0}
    frontier = [(0.0, start.id)]
    while frontier:
        cost, key = heappop(frontier)
        if cost > costs[key] or cost == reach:
            continue
        here = world.get(Hex, key)
        place = here.place
        for side in SIDES:
            there = known_hex(world, domain, place.beyond(side).id)
            if there is None or (more := step(here, side, there)) is None:
                continue
            if cost + more <= reach and cost + more < costs.get(there.id, reach + 1):
                costs[there.id] = cost + more
                heappush(frontier, (cost + more, there.id))
    return costs


def going(world: World, hex_: Hex) -> int:
    return 2 if hex_.terrain in world.tables(HoldingsTables).difficult else 1
