"""The quickest way across the map."""

from heapq import heappop, heappush
from math import ceil

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.world import World
from demesne_rules.realm.land.grid import HexId, Place, SwappedPlace
from demesne_rules.realm.land.hexes import Hex, Terrain, grid_place
from demesne_rules.realm.military.tables import TroopTables
from demesne_rules.realm.settings import CampaignSettings

DAY = 24

# By the grid and the column's parity. Worked out once, because a search may ask for every hex.
_AROUND = {
    grid: [[(near.column - x, near.row) for near in grid(x, 0).neighbours()] for x in (0, 1)]
    for grid in (Place, SwappedPlace)
}


class Pace:
    """Hours from one hex to the next. A road counts where both have one."""

    def __init__(self, world: World) -> None:
        miles, tables = world.one(CampaignSettings).hex_miles, world.tables(TroopTables)
        self.road = ceil(DAY * miles / tables.road_pace)
        self.field = ceil(DAY * miles / tables.field_pace)

    def hours(self, start: Hex | None, end: Hex) -> int:
        return self.road if start and start.road and end.road else self.field


def passable(hex_: Hex | None) -> Hex | None:
    return None if hex_ is None or hex_.terrain is Terrain.WATER else hex_


def crosses_border(start: Hex | None, end: Hex, friends: set[DomainId]) -> bool:
    """Whether the step enters a domain that has not given leave."""
    foreign = end.holder is not None and end.holder not in friends
    return foreign and (start is None or start.holder != end.holder)


def quickest_route(
    view: World, start: HexId, goal: Hex, friends: set[DomainId]
) -> tuple[HexId, ...] | None:
    """A* over the hexes in the view. Of equally quick ways it takes the one with fewest borders."""
    pace, origin, target = Pace(view), grid_place(view, start), goal.place
    quickest = min(pace.road, pace.field)
    best = {origin: (0, 0)}
    came_from: dict[Place, Place] = {}
    done = set()
    frontier = [(0, 0, 0, origin)]
    while frontier:
        *_, place = heappop(frontier)
        if place == target:
            route = []
            while place != origin:
                route.append(place.id)
                place = came_from[place]
            return tuple(reversed(route))
        if place in done:
            continue
        done.add(place)
        here, (hours, borders) = view.find(Hex, place.id), best[place]
        for across, down in _AROUND[type(target)][place.column % 2]:
            step = Place(place.column + across, place.row + down)
            if step in done or not (there := passable(view.find(Hex, step.id))):
                continue
            cost = hours + pace.hours(here, there), borders + crosses_border(here, there, friends)
            if step not in best or cost < best[step]:
                best[step], came_from[step] = cost, place
                ahead = target.steps_to(step) * quickest
                heappush(frontier, (cost[0] + ahead, cost[1], ahead, step))
    return None
