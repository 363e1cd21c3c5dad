"""The quickest way across the map."""

from collections.abc import Hashable
from heapq import heappop, heappush
from math import ceil

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.world import World
from demesne_rules.realm.land.grid import HexId, Place, SwappedPlace
from demesne_rules.realm.land.hexes import Hex, Terrain, grid_place
from demesne_rules.realm.military.tables import TroopTables
from demesne_rules.realm.settings import CampaignSettings

DAY = 24
_MOST_ROUTES = 256

Route = tuple[HexId, ...]
_Spot = tuple[int, int]
"""A column and a row. A search makes too many of them to afford a `Place` for each."""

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


def quickest_route(view: World, start: HexId, goal: Hex, friends: set[DomainId]) -> Route | None:
    """Over the hexes in the view. Of equally quick ways it takes the one with fewest borders."""
    pace, found = Pace(view), view.recall(_routes_found, Hex)
    question = start, goal.id, pace.road, pace.field, frozenset(friends)
    try:
        return found[question]
    except KeyError:
        if len(found) >= _MOST_ROUTES:
            found.clear()
        route = found[question] = _search(view, start, goal, friends, pace)
        return route


def _routes_found(_: World) -> dict[Hashable, Route | None]:
    """To be filled in. Each viewer has one, which is dropped when any hex changes."""
    return {}


def _search(
    view: World, start: HexId, goal: Hex, friends: set[DomainId], pace: Pace
) -> Route | None:
    """A*."""
    origin, target = grid_place(view, start), goal.place
    quickest, around = min(pace.road, pace.field), _AROUND[type(target)]
    best: dict[_Spot, tuple[int, int]] = {origin: (0, 0)}
    came_from: dict[_Spot, _Spot] = {}
    met: dict[_Spot, tuple[Hex, int]] = {}
    done: set[_Spot] = set()
    frontier: list[tuple[int, int, int, _Spot, Hex | None]]
    frontier = [(0, 0, 0, origin, view.find(Hex, origin.id))]
    while frontier:
        _, _, _, spot, here = heappop(frontier)
        if spot == target:
            route = []
            while spot != origin:
                route.append(Place(*spot).id)
                spot = came_from[spot]
            return tuple(reversed(route))
        if spot in done:
            continue
        done.add(spot)
        (column, row), (hours, borders) = spot, best[spot]
        for across, down in around[column % 2]:
            step = column + across, row + down
            if step in done:
                continue
            if step not in met:
                place = Place(*step)
                if not (there := passable(view.find(Hex, place.id))):
                    done.add(step)
                    continue
                met[step] = there, target.steps_to(place) * quickest
            there, ahead = met[step]
            cost = hours + pace.hours(here, there), borders + crosses_border(here, there, friends)
            if step not in best or cost < best[step]:
                best[step], came_from[step] = cost, spot
                heappush(frontier, (cost[0] + ahead, cost[1], ahead, step, there))
    return None
