"""The key under the map. It lists only what the picture shows."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import cos, pi, sin
from typing import NamedTuple

from demesne_bot.render.pictures.borders import draw_dashes, region_edges
from demesne_bot.render.pictures.canvas import (
    FAINT_INK,
    INK,
    MARGIN,
    PAPER,
    WIDTH,
    Canvas,
    Point,
    Style,
    fitted,
    width_of,
)
from demesne_bot.render.pictures.pins import colour_of, draw_pin
from demesne_bot.render.pictures.scene import Scene
from demesne_bot.render.pictures.shading import draw_ring
from demesne_bot.render.pictures.symbols import draw_settlement, draw_symbol
from demesne_bot.render.pictures.terrain import LOOKS, draw_hatch, draw_sign, placed
from demesne_bot.render.pictures.ways import RIVER, ROAD, roads_shown
from demesne_rules.realm.land.hexes import Settlement, Terrain
from demesne_rules.realm.land.marks import Pin, Symbol

_DOMAINS_LISTED = 16
_STYLE = Style(27)
_ROW = 44
_SWATCH = 19
_HEXAGON = [(cos(pi / 3 * turn), sin(pi / 3 * turn)) for turn in range(-2, 4)]


class Entry(NamedTuple):
    text: str
    swatch: Callable[[Canvas, Point], None] | None


class Legend:
    def __init__(self, scene: Scene) -> None:
        self._placed: list[tuple[Point, Entry]] = []
        self._top = y = scene.box.bottom + 26
        for entry in _pins(scene):
            y += _ROW
            text = fitted(entry.text, _STYLE, WIDTH - 2 * MARGIN - 2 * _SWATCH - 10)
            self._placed.append(((MARGIN + _SWATCH, y - 10), entry._replace(text=text)))
        for group in (
            list(_shades(scene)),
            list(_domains(scene)),
            [*_terrain(scene), *_features(scene)],
        ):
            y = self._flow(group, y)
        self.bottom = y + MARGIN + 6

    def _flow(self, entries: Sequence[Entry], y: float) -> float:
        x: float = WIDTH
        for entry in entries:
            entry = entry._replace(text=fitted(entry.text, _STYLE, 400))
            width = 2 * _SWATCH + 10 + width_of(entry.text, _STYLE)
            if x + width > WIDTH - MARGIN:
                x, y = MARGIN, y + _ROW
            self._placed.append(((x + _SWATCH, y - 10), entry))
            x += width + 26
        return y

    def draw(self, canvas: Canvas) -> None:
        canvas.line([(MARGIN, self._top), (WIDTH - MARGIN, self._top)], "#CFC4AC", 1.5)
        for (x, y), entry in self._placed:
            if entry.swatch:
                entry.swatch(canvas, (x, y))
            canvas.text((x + _SWATCH + 10, y), entry.text, _STYLE, "lm")


def _pins(scene: Scene) -> Iterator[Entry]:
    for number, pin in enumerate(scene.numbered, 1):
        swatch = partial(_pin, pin, colour_of(scene, pin), number)
        yield Entry(f"{fitted(pin.name, _STYLE, 460)}: {pin.note}", swatch)
    if more := len(scene.pins) - len(scene.numbered):
        yield Entry(f"and {more:,} more, without numbers: centre the map to see them", None)


def _pin(pin: Pin, colour: str, number: int, canvas: Canvas, at: Point) -> None:
    draw_pin(canvas, pin, colour, str(number), at, 17)


def _shades(scene: Scene) -> Iterator[Entry]:
    return (Entry(meaning, partial(_ring, number)) for number, meaning, _ in scene.shades_shown())


def _domains(scene: Scene) -> Iterator[Entry]:
    realms = list(scene.realms.values())
    for realm in sorted(realms[:_DOMAINS_LISTED]):
        yield Entry(realm.name, partial(_border, realm.colour))
    if more := len(realms[_DOMAINS_LISTED:]):
        yield Entry(f"and {more:,} more", None)


def _terrain(scene: Scene) -> Iterator[Entry]:
    present = {hex_.terrain for hex_ in scene.hexes.values()}
    return (Entry(kind.capitalize(), partial(_ground, kind)) for kind in Terrain if kind in present)


def _features(scene: Scene) -> Iterator[Entry]:
    hexes = scene.hexes.values()
    present = {hex_.settlement for hex_ in hexes}
    for kind in Settlement:
        if kind in present:
            yield Entry(kind.capitalize(), partial(_settlement, kind))
    if roads_shown(scene):
        yield Entry("Road", partial(_way, ROAD))
    if any(hex_.river for hex_ in hexes):
        yield Entry("River", partial(_way, RIVER))
    if any(region_edges(scene)):
        yield Entry("Region", _dashes)
    for symbol in dict.fromkeys(mark.symbol for marks in scene.marks.values() for mark in marks):
        yield Entry(symbol.meaning, partial(_mark, symbol))
    if any(hex_.hidden for hex_ in hexes):
        yield Entry("Hidden from others", _hatch)


def _border(colour: str, canvas: Canvas, at: Point) -> None:
    canvas.polygon(placed(_HEXAGON, at, _SWATCH), colour, INK, 1.2)
    canvas.polygon(placed(_HEXAGON, at, _SWATCH * 0.45), PAPER)


def _ring(shade: int, canvas: Canvas, at: Point) -> None:
    draw_ring(canvas, shade, placed(_HEXAGON, at, _SWATCH * 0.9), 3.5)


def _ground(terrain: Terrain, canvas: Canvas, at: Point) -> None:
    canvas.polygon(placed(_HEXAGON, at, _SWATCH), LOOKS[terrain].ground, FAINT_INK, 0.8)
    draw_sign(canvas, terrain, at, _SWATCH * 0.55)


def _settlement(kind: Settlement, canvas: Canvas, at: Point) -> None:
    draw_settlement(canvas, kind, at, 13)


def _way(colour: str, canvas: Canvas, at: Point) -> None:
    canvas.line(
        placed([(-0.9, 0.3), (-0.3, -0.2), (0.3, 0.2), (0.9, -0.3)], at, _SWATCH), colour, 5
    )


def _dashes(canvas: Canvas, at: Point) -> None:
    draw_dashes(canvas, (at[0] - _SWATCH, at[1]), (at[0] + _SWATCH, at[1]), 3)


def _mark(symbol: Symbol, canvas: Canvas, at: Point) -> None:
    draw_symbol(canvas, symbol, at, 13)


def _hatch(canvas: Canvas, at: Point) -> None:
    canvas.polygon(placed(_HEXAGON, at, _SWATCH), PAPER, FAINT_INK, 0.8)
    draw_hatch(canvas, placed(_HEXAGON, at, _SWATCH), 1.6, dense=True)
