"""Settlements, and the marks that rules put on the map."""

from math import cos, pi, sin

from demesne_bot.render.pictures.canvas import INK, Box, Canvas, Point
from demesne_bot.render.pictures.scene import Scene
from demesne_bot.render.pictures.terrain import Outline, placed
from demesne_rules.realm.land.hexes import Settlement
from demesne_rules.realm.land.marks import Shape, Symbol

SPECKS = 12
"""The radius of a hex below which its settlement is only a speck."""

_WHITE = "#FFFFFF"


def _ring(points: int, *radii: float) -> Outline:
    angles = ((2 * pi * n / points, radii[n % len(radii)]) for n in range(points))
    return [(sin(angle) * radius, -cos(angle) * radius) for angle, radius in angles]


_ARM = [(-0.35, -0.35), (-0.35, -1), (0.35, -1)]
_HALF_KEEP = [(0.22, -0.8), (0.22, -1.2), (0.75, -1.2), (0.75, -0.4), (0.48, -0.15), (0.7, 1.1)]
SHAPES: dict[Shape, Outline] = {
    "shield": [
        (-0.85, -0.95),
        (0.85, -0.95),
        (0.85, 0.1),
        (0.55, 0.7),
        (0, 1.1),
        (-0.55, 0.7),
        (-0.85, 0.1),
    ],
    "circle": _ring(20, 0.95),
    "square": [(-0.8, -0.8), (0.8, -0.8), (0.8, 0.8), (-0.8, 0.8)],
    "diamond": _ring(4, 1.1),
    "triangle": [(0, -1), (1.05, 0.85), (-1.05, 0.85)],
    "cross": [
        (turned.real, turned.imag)
        for n in range(4)
        for turned in (complex(*p) * 1j**n for p in _ARM)
    ],
    "star": _ring(10, 1.2, 0.55),
    "burst": _ring(20, 1.25, 0.85),
    "keep": [*_HALF_KEEP, *((-x, y) for x, y in reversed(_HALF_KEEP))],
    "hourglass": [(-0.8, -1), (0.8, -1), (0.2, 0), (0.8, 1), (-0.8, 1), (-0.2, 0)],
}
_HOUSE = [
    (0, -1.05),
    (1.05, -0.1),
    (0.75, -0.1),
    (0.75, 0.85),
    (-0.75, 0.85),
    (-0.75, -0.1),
    (-1.05, -0.1),
]
_HALF_TOWER = [
    (0.2, -0.95),
    (0.2, -0.6),
    (0.48, -0.6),
    (0.48, -0.95),
    (0.9, -0.95),
    (0.9, 0.9),
    (0.25, 0.9),
    (0.25, 0.25),
]
_TOWER = [*_HALF_TOWER, *((-x, y) for x, y in reversed(_HALF_TOWER))]
_SETTLEMENTS: dict[Settlement, tuple[Outline, float, str]] = {
    Settlement.HAMLET: (SHAPES["circle"], 0.5, INK),
    Settlement.VILLAGE: (_HOUSE, 0.8, INK),
    Settlement.TOWN: (_TOWER, 0.9, INK),
    Settlement.CITY: (_TOWER, 1.15, "#8C1D18"),
    Settlement.METROPOLIS: (SHAPES["star"], 1.25, "#8C1D18"),
}


def symbol_size(scene: Scene) -> float:
    return max(1.8, min(30, scene.radius * (0.33 if scene.radius > SPECKS else 0.45)))


def draw_settlement(canvas: Canvas, settlement: Settlement, at: Point, size: float) -> None:
    outline, scale, colour = _SETTLEMENTS[settlement]
    _draw_cased(canvas, placed(outline, at, size * scale), colour, size)


def draw_symbol(canvas: Canvas, symbol: Symbol, at: Point, size: float) -> None:
    _draw_cased(canvas, placed(SHAPES[symbol.shape], at, size), symbol.colour, size)


def _draw_cased(canvas: Canvas, outline: Outline, colour: str, size: float) -> None:
    canvas.line([*outline, outline[0]], _WHITE, size * 0.32)
    canvas.polygon(outline, colour)


def draw_settlements(canvas: Canvas, scene: Scene) -> None:
    size = symbol_size(scene)
    for place, hex_ in scene.hexes.items():
        if hex_.settlement:
            draw_settlement(canvas, hex_.settlement, scene.centre(place), size)
            # On a large map, a name matters more than the speck that it may cover.
            if scene.radius > SPECKS:
                across = 2 * size * _SETTLEMENTS[hex_.settlement][1]
                scene.taken.append(Box.around(scene.centre(place), across, across))


def mark_spots(scene: Scene) -> dict[Point, tuple[Symbol, list[str]]]:
    """Each hex's symbols, once each, round its centre; and the labels that go with them."""
    spots = {}
    for place, marks in scene.marks.items():
        (x, y), reach = scene.centre(place), max(scene.radius * 0.56, 6)
        for number, symbol in enumerate(dict.fromkeys(mark.symbol for mark in marks)):
            angle = (0.03, 0.97, 1.8, 1.2, 0.5, 0.29, 0.71)[number % 7] * pi
            labels = [mark.label for mark in marks if mark.symbol == symbol and mark.label]
            spots[x + cos(angle) * reach, y + sin(angle) * reach] = symbol, labels
    return spots


def mark_size(scene: Scene) -> float:
    return max(6, min(22, scene.radius * 0.26))


def draw_marks(canvas: Canvas, scene: Scene) -> None:
    size = mark_size(scene)
    for spot, (symbol, _) in mark_spots(scene).items():
        draw_symbol(canvas, symbol, spot, size)
        scene.taken.append(Box.around(spot, 2 * size, 2 * size))
