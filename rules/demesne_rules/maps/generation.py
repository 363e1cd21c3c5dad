"""An unclaimed country for a DM who has no map: a coast, high ground, rivers, towns and roads."""

from collections.abc import Collection, Iterator, Sequence
from heapq import heappop, heappush
from itertools import product
from statistics import fmean

from demesne_rules.engine.dice import Address, SecretDice
from demesne_rules.maps.formats.paths import straight, traced
from demesne_rules.maps.formats.plots import Plot
from demesne_rules.realm.land.grid import Place
from demesne_rules.realm.land.hexes import Location, Settlement, Terrain

SIZES = {"small": (10, 8), "medium": (16, 12), "large": (28, 22)}

_HEADS = "Ash Bram Cold Dun Elder Fal Grey Hart Ivel Kings Lang Mar Nether Oak Raven Stan Thorn Wen"
_TAILS = "bury by combe den ford gate ham holt ley mere stead ton wick worth"
_GOING = {Terrain.MOUNTAINS: 8, Terrain.SWAMP: 6, Terrain.HILLS: 3, Terrain.FOREST: 3}
_HEXES_A_SETTLEMENT = 13
_HEXES_A_RIVER = 28


class Chance:
    def __init__(self, seed: str) -> None:
        self._dice = SecretDice(seed)

    def of(self, step: str, subject: object) -> float:
        """From 0 to 1, and always the same for the same question."""
        return self._dice.faces(Address(0, step, str(subject), 0), 1, 10**6)[0] / 10**6

    def field(self, step: str, places: Sequence[Place], smoothing: int) -> dict[Place, float]:
        values = {place: self.of(step, place) for place in places}
        for _ in range(smoothing):
            values = {p: fmean(values[n] for n in p.within(1) if n in values) for p in places}
        return _ranked(values)


def generate(columns: int, rows: int, seed: str) -> list[Plot]:
    chance = Chance(seed)
    places = [Place(*pair) for pair in product(range(1, columns + 1), range(1, rows + 1))]
    relief, damp = chance.field("relief", places, 2), chance.field("damp", places, 1)
    shore = 1 if chance.of("shore", "") < 0.5 else columns
    height = _ranked(
        {p: relief[p] + 1.5 * min(abs(p.column - shore) / columns, 0.5) for p in places}
    )
    terrain = {place: _terrain(height[place], damp[place]) for place in places}
    sea = {place for place in places if terrain[place] is Terrain.WATER}
    for place in places:
        if terrain[place] is Terrain.PLAINS and not sea.isdisjoint(place.neighbours()):
            terrain[place] = Terrain.COAST

    uplands = sorted((p for p in places if height[p] > 0.7), key=lambda p: chance.of("spring", p))
    springs = _spaced(uplands, len(places) // _HEXES_A_RIVER)
    rivers = traced(_courses(springs, height, sea), straight(terrain.__contains__))
    sites = [p for p in places if p not in sea and _GOING.get(terrain[p], 1) < 6]
    sites.sort(key=lambda p: chance.of("site", p) - (0.4 if p in rivers else 0))
    towns = _spaced(sites, len(places) // _HEXES_A_SETTLEMENT)
    going = {place: _GOING.get(terrain[place], 2.0) for place in places if place not in sea}
    roads = traced(_roads(towns, going), straight(terrain.__contains__))
    every_name = map("".join, product(_HEADS.split(), _TAILS.split()))
    names = dict(zip(towns, sorted(every_name, key=lambda n: chance.of("name", n)), strict=False))
    sizes = {town: _size(rank, len(towns)) for rank, town in enumerate(towns)}
    return [
        Plot(
            place.id,
            terrain[place],
            name=names.get(place),
            region=names.get(place),
            type=_location(place, sizes),
            settlement=sizes.get(place),
            road=roads.get(place),
            river=rivers.get(place),
        )
        for place in places
    ]


def _ranked(values: dict[Place, float]) -> dict[Place, float]:
    """Spread evenly from 0 to 1, so that every map has the same share of each terrain."""
    order = sorted(values, key=values.__getitem__)
    return {place: rank / len(order) for rank, place in enumerate(order)}


def _terrain(height: float, damp: float) -> Terrain:
    if height < 0.16:
        return Terrain.WATER
    if height > 0.72:
        return Terrain.MOUNTAINS if height > 0.89 else Terrain.HILLS
    if damp > 0.8 and height < 0.4:
        return Terrain.SWAMP
    return Terrain.FOREST if damp > 0.55 else Terrain.PLAINS


def _spaced(candidates: Sequence[Place], most: int) -> list[Place]:
    chosen: list[Place] = []
    for place in candidates:
        if len(chosen) < most and all(place.steps_to(other) > 2 for other in chosen):
            chosen.append(place)
    return chosen


def _courses(
    springs: Sequence[Place], height: dict[Place, float], sea: set[Place]
) -> Iterator[list[Place]]:
    """By the lowest ground to the sea, or to a river that is already there."""
    wet = set(sea)
    for spring in springs:
        course = _cheapest(spring, wet, {p: 1 + 20 * level**2 for p, level in height.items()})
        if len(course) > 1:
            wet.update(course)
            yield course


def _roads(towns: Sequence[Place], going: dict[Place, float]) -> Iterator[list[Place]]:
    paved = {towns[0]}
    for town in sorted(towns[1:], key=towns[0].steps_to):
        if road := _cheapest(town, paved, going):
            paved.update(road)
            yield road


def _cheapest(start: Place, goals: Collection[Place], cost: dict[Place, float]) -> list[Place]:
    """The easiest path to any goal, or none if they are all out of reach."""
    frontier, seen = [(0.0, [start])], {start}
    while frontier:
        spent, path = heappop(frontier)
        if path[-1] in goals:
            return path
        for near in path[-1].neighbours():
            if near in cost and near not in seen:
                seen.add(near)
                heappush(frontier, (spent + cost[near], [*path, near]))
    return []


def _size(rank: int, settlements: int) -> Settlement:
    if rank == 0:
        return Settlement.CITY
    return Settlement.TOWN if rank <= settlements // 4 else Settlement.VILLAGE


def _location(place: Place, sizes: dict[Place, Settlement]) -> Location:
    if sizes.get(place) in (Settlement.CITY, Settlement.TOWN):
        return Location.CIVILIZED
    near = any(place.steps_to(town) <= 1 for town in sizes)
    return Location.BORDERLANDS if near else Location.WILDERNESS
