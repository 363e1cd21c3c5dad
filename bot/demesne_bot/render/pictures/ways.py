"""Roads and rivers."""

from collections.abc import Iterator, Mapping, Sequence
from math import dist, pi, sin

from demesne_bot.render.pictures.canvas import Canvas, Point
from demesne_bot.render.pictures.scene import Scene, between
from demesne_rules.realm.land.grid import SIDES, Place, Side, spans
from demesne_rules.realm.land.hexes import Hex, Terrain

RIVER = "#4A93C8"
ROAD = "#7A4A24"
_VERGE = "#F6EBCF"


def draw_rivers(canvas: Canvas, scene: Scene) -> None:
    given = {place: hex_.river_sides for place, hex_ in scene.hexes.items() if hex_.river}
    for place, sides in _joined(given).items():
        if scene.hexes[place].terrain is not Terrain.WATER:
            for curve in _curves(scene, place, sides):
                canvas.line(
                    _meandering(curve, scene.radius), RIVER, max(1, min(9, scene.radius * 0.11))
                )


def _meandering(curve: Sequence[Point], radius: float) -> list[Point]:
    """Swung from side to side, so that a road on the same course cannot hide it."""
    points = [complex(*point) for point in curve]
    chord = points[-1] - points[0]
    across = chord / abs(chord) * 1j * min(radius, abs(chord) * 0.8) * 0.2
    shares = (step / (len(points) - 1) for step in range(len(points)))
    swung = (
        p + across * sin(2 * pi * s) * sin(pi * s) for p, s in zip(points, shares, strict=True)
    )
    return [(point.real, point.imag) for point in swung]


def roads_shown(scene: Scene) -> dict[Place, Sequence[Side]]:
    """Without the ends that lead into a gap in the map, which would point at a hidden hex.

    An end that leaves the map's outermost row or column is kept: any road may do that.
    """
    given = {place: hex_.road_sides for place, hex_ in scene.hexes.items() if hex_.road}
    ends = {place.beyond(side) for place, sides in given.items() for side in sides}
    gaps = {place for place in ends if scene.view.find(Hex, place.id) is None}
    if gaps:
        columns, rows = spans(hex_.place for hex_ in scene.view.all(Hex))
        gaps = {place for place in gaps if place.column in columns and place.row in rows}
    return {
        place: kept
        for place, sides in given.items()
        if (kept := [side for side in sides if place.beyond(side) not in gaps]) or not sides
    }


def draw_roads(canvas: Canvas, scene: Scene) -> None:
    roads = _joined(roads_shown(scene))
    curves = [curve for place, sides in roads.items() for curve in _curves(scene, place, sides)]
    width = max(1, min(6, scene.radius * 0.085))
    for colour, breadth in ((_VERGE, width * 1.9), (ROAD, width)):
        for curve in curves:
            canvas.line(curve, colour, breadth)


def _joined(given: Mapping[Place, Sequence[Side]]) -> dict[Place, list[Side]]:
    """The sides to draw. A hex that gives none is joined to its neighbours, but never in a loop."""
    sides = {place: set(own) for place, own in given.items()}
    network = {place: place for place in given}

    def root(place: Place) -> Place:
        while network[place] != place:
            network[place] = network[network[place]]
            place = network[place]
        return place

    def join(place: Place, side: Side) -> None:
        sides[place].add(side)
        sides[place.beyond(side)].add(side.opposite)
        network[root(place)] = root(place.beyond(side))

    for place, own in given.items():
        for side in own:
            if place.beyond(side) in given:
                join(place, side)
    for place, own in given.items():
        for side in () if own else SIDES:
            if (near := place.beyond(side)) in given and root(near) != root(place):
                join(place, side)
    return {place: sorted(own, key=SIDES.index) for place, own in sides.items()}


def _curves(scene: Scene, place: Place, sides: Sequence[Side]) -> Iterator[list[Point]]:
    centre = scene.centre(place)
    ends = [between(*scene.edge(place, side), 0.5) for side in sides]
    ends = ends or [between(centre, scene.corners(place)[corner], 0.6) for corner in (2, 5)]
    trunk = centre
    if len(ends) > 1 and not scene.hexes[place].settlement:
        # The branches all bend toward the side that lies farthest from the rest.
        trunk = max(ends, key=lambda end: round(sum(dist(end, other) for other in ends), 3))
    steps = max(2, min(24, round(scene.radius / 1.5)))
    shares = [step / steps for step in range(steps + 1)]
    for end in ends:
        if end != trunk:
            yield [between(between(trunk, centre, s), between(centre, end, s), s) for s in shares]
