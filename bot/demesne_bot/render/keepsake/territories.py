"""The map year by year. The ground is drawn once, and each year adds only its borders."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from math import dist, sqrt
from statistics import fmean
from typing import NamedTuple

from demesne_bot.render.pictures.canvas import WIDTH, Box, Canvas, Picture, Point
from demesne_bot.render.pictures.scene import Scene
from demesne_bot.render.pictures.terrain import draw_ground
from demesne_bot.render.pictures.ways import draw_rivers
from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.world import World
from demesne_rules.realm.chronicle.annals import Holders
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.land.hexes import Hex

Corner = tuple[int, int]
"""Across in half radii, and down in half heights, so that every corner is a whole number."""

_CORNERS = ((-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0))
_SIDES = tuple(zip(_CORNERS, (*_CORNERS[1:], _CORNERS[0]), strict=True))
_MOST_LABELS = 20
_LONGEST_LABEL = 22
_LETTER = (17, 34)
"""The room that one of a label's letters takes."""
_EDGE = 8


class Territory(NamedTuple):
    name: str
    colour: str
    hexes: int
    outline: str
    """A path, in corners."""
    middle: Point


class Label(NamedTuple):
    text: str
    x: int
    y: int


class YearMap(NamedTuple):
    territories: Sequence[Territory]
    """The largest first."""
    labels: Sequence[Label]


class Ground:
    """Only the hexes in today's view are drawn, so one that has been hidden since is in no year."""

    def __init__(self, view: World, colours: Mapping[DomainId, str]) -> None:
        self._view, self._colours = view, colours
        hexes = [hex_.with_(holder=None) for hex_ in view.all(Hex)]
        self._scene = scene = Scene(view, hexes)
        self._places = {str(hex_.id): place for place, hex_ in scene.hexes.items()}
        self._centres = {
            str(hex_.id): (3 * place.column, 2 * place.row - (place.column % 2 != hex_.swapped))
            for place, hex_ in scene.hexes.items()
        }
        box = scene.box
        self.box = Box(box.left - _EDGE, box.top - _EDGE, box.right + _EDGE, box.bottom + _EDGE)
        self._shape = cache(self._traced)

    def picture(self) -> Picture:
        """As wide as any canvas, and as tall as `box` reaches."""
        canvas = Canvas(self.box.bottom, 1400)
        draw_ground(canvas, self._scene)
        draw_rivers(canvas, self._scene)
        return canvas.finish("")

    @property
    def matrix(self) -> str:
        """From corners to the canvas."""
        scene, (key, (column, row)) = self._scene, next(iter(self._centres.items()))
        across, down = scene.radius / 2, scene.radius * sqrt(3) / 2
        x, y = scene.centre(self._places[key])
        parts: tuple[float, ...]
        if scene.pointy:
            parts = (0, across, down, 0, x - row * down, y - column * across)
        else:
            parts = (across, 0, 0, down, x - column * across, y - row * down)
        return " ".join(f"{part:.8g}" for part in parts)

    def held_as(self, holders: Holders) -> YearMap:
        lands = defaultdict(list)
        for key, domain in holders.items():
            if key in self._places:
                lands[domain].append(key)
        territories = [
            Territory(name_of(self._view, d), self._colours[d], len(k), *self._shape(frozenset(k)))
            for d, k in lands.items()
        ]
        territories.sort(key=lambda each: (-each.hexes, each.name))
        return YearMap(territories, list(self._labels(territories[:_MOST_LABELS])))

    def _traced(self, keys: frozenset[str]) -> tuple[str, Point]:
        points = sorted(self._scene.centre(self._places[key]) for key in keys)
        mean = fmean(x for x, _ in points), fmean(y for _, y in points)
        middle = min(points, key=lambda point: dist(point, mean))
        return outline(self._centres[key] for key in keys), middle

    def _labels(self, territories: Iterable[Territory]) -> Iterator[Label]:
        taken: list[Box] = []
        for each in territories:
            name, (x, y) = each.name, each.middle
            text = name if len(name) <= _LONGEST_LABEL else f"{name[: _LONGEST_LABEL - 1]}…"
            width, height = _LETTER[0] * len(text), _LETTER[1]
            x = min(max(x, width / 2), WIDTH - width / 2)
            y = min(max(y, self.box.top + height / 2), self.box.bottom - height / 2)
            room = Box.around((x, y), width, height)
            if not any(room.meets(other) for other in taken):
                taken.append(room)
                yield Label(text, round(x), round(y))


def outline(centres: Iterable[Corner]) -> str:
    """Every side that two of these hexes do not share, joined into loops."""
    sides = {((x + a, y + b), (x + c, y + d)) for x, y in centres for (a, b), (c, d) in _SIDES}
    # Three hexes meet at a corner, so the border can leave it by one side only.
    onward = dict(sorted((start, end) for start, end in sides if (end, start) not in sides))
    loops = []
    while onward:
        start, here = onward.popitem()
        steps = []
        while here != start:
            x, y = here
            here = onward.pop(here)
            steps.append((x, y, *here))
        moves = " ".join(f"{c - x} {d - y}" for x, y, c, d in steps)
        loops.append(f"M{steps[0][0]} {steps[0][1]}l{moves}z".replace(" -", "-"))
    return "".join(loops)
