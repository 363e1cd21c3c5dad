"""The ground. Each terrain has a sign as well as a colour."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from demesne_bot.render.pictures.canvas import INK, Canvas, Point, blend
from demesne_bot.render.pictures.scene import Scene, between
from demesne_rules.engine.audience import DomainId
from demesne_rules.realm.land.hexes import Terrain

Outline = Sequence[Point]

_HATCH = "#5B4B78"
_FEWEST_PIXELS_EDGED = 5
_SMALLEST_SIGNED = 4.5
_SMALLEST_TRIPLED = 20
_SMALLEST_UNTINTED = 27
_SMALLEST_RINGED = 90


class Look(NamedTuple):
    ground: str
    ink: str
    strokes: Sequence[Outline] = ()
    fills: Sequence[Outline] = ()
    highlights: Sequence[Outline] = ()


_WAVE = [
    (-1, 0.15),
    (-0.7, -0.15),
    (-0.35, -0.15),
    (0, 0.15),
    (0.35, 0.15),
    (0.7, -0.15),
    (1, -0.15),
]
_ARCH = [
    (-1, 0.45),
    (-0.7, -0.05),
    (-0.35, -0.38),
    (0, -0.48),
    (0.35, -0.38),
    (0.7, -0.05),
    (1, 0.45),
]
_REEDS: Sequence[Outline] = [
    [(0, 0.4), (0, -0.6)],
    [(-0.25, 0.4), (-0.6, -0.35)],
    [(0.25, 0.4), (0.6, -0.35)],
]
_FIR = [(0, -1), (0.5, -0.1), (0.25, -0.1), (0.7, 0.6), (-0.7, 0.6), (-0.25, -0.1), (-0.5, -0.1)]
_FRONDS = [
    [(0, -0.4), (way * 0.45, rise), (way * 0.85, rise + 0.35)]
    for way in (-1, 1)
    for rise in (-0.9, -0.45)
]

LOOKS = {
    Terrain.PLAINS: Look(
        "#DDE5AE", "#A9B877", [[(-0.35, -0.2), (-0.15, 0.25)], [(0.15, 0.25), (0.35, -0.2)]]
    ),
    Terrain.FOREST: Look("#9CC28A", "#5A8F57", [[(0, 0.5), (0, 0.9)]], [_FIR]),
    Terrain.HILLS: Look("#DCC795", "#A98B54", [_ARCH]),
    Terrain.MOUNTAINS: Look(
        "#C4BAB0",
        "#857A72",
        fills=[[(-1.15, 0.8), (0, -1.1), (1.15, 0.8)]],
        highlights=[[(0, -1), (0.36, -0.38), (0.08, -0.48), (-0.08, -0.28), (-0.36, -0.38)]],
    ),
    Terrain.SWAMP: Look("#AABFB0", "#5F8577", [[(-0.9, 0.45), (0.9, 0.45)], *_REEDS]),
    Terrain.JUNGLE: Look("#6FAE85", "#357552", [[(0.1, 0.9), (0, -0.4)], *_FRONDS]),
    Terrain.DESERT: Look(
        "#F3D9A0", "#CFA55A", [[(-1, 0.35), (-0.4, 0.1), (0, -0.35), (0.3, 0.15), (1, 0.35)]]
    ),
    Terrain.TUNDRA: Look(
        "#E9EEF0",
        "#A2B3BD",
        [[(0, -0.6), (0, 0.6)], [(-0.52, -0.3), (0.52, 0.3)], [(-0.52, 0.3), (0.52, -0.3)]],
    ),
    Terrain.COAST: Look("#F1E9C3", "#8DB8CC", [_WAVE, [(-0.5, 0.6), (0.5, 0.6)]]),
    Terrain.WATER: Look("#A9CFE5", "#7DB0D1", [_WAVE]),
}


def placed(outline: Outline, at: Point, size: float) -> list[Point]:
    return [(at[0] + x * size, at[1] + y * size) for x, y in outline]


def draw_sign(canvas: Canvas, terrain: Terrain, at: Point, size: float) -> None:
    look = LOOKS[terrain]
    for outline in look.strokes:
        canvas.line(placed(outline, at, size), look.ink, size * 0.19)
    for outline in look.fills:
        canvas.polygon(placed(outline, at, size), look.ink)
    for outline in look.highlights:
        canvas.polygon(placed(outline, at, size), "#F4F1EC")


def draw_ground(canvas: Canvas, scene: Scene) -> None:
    radius = scene.radius
    is_edged = canvas.pixels(radius) > _FEWEST_PIXELS_EDGED

    @cache
    def colours(terrain: Terrain, holder: DomainId | None) -> tuple[str, str]:
        ground = LOOKS[terrain].ground
        if holder and radius < _SMALLEST_UNTINTED:
            # At this scale a border alone is too thin to show whose land is whose.
            ground = blend(ground, scene.realms[holder].colour, 0.3 if radius < 10 else 0.15)
        return ground, blend(ground, INK, 0.24 if radius > 12 else 0.1) if is_edged else ground

    looks = [colours(hex_.terrain, hex_.holder) for hex_ in scene.hexes.values()]
    canvas.tile(scene.outline, zip(scene.centres, looks, strict=True), min(1.5, radius / 30))
    if radius < _SMALLEST_SIGNED:
        return
    spots, size = [(0.0, 0.0)], radius * 0.45
    if radius >= _SMALLEST_TRIPLED:
        spots, size = [(-0.42, -0.08), (0.42, -0.08), (0, 0.42)], radius * 0.22
    if radius >= _SMALLEST_RINGED:
        # Clear of the middle, where the names go.
        spots = [
            (x * way, y) for way in (-1, 1) for x, y in ((0.4, -0.42), (0.68, -0.02), (0.3, 0.6))
        ]
        size = radius * 0.115
    for centre, hex_ in zip(scene.centres, scene.hexes.values(), strict=True):
        for spot in placed(spots, centre, radius):
            draw_sign(canvas, hex_.terrain, spot, size)


def draw_secrets(canvas: Canvas, scene: Scene) -> None:
    """Stripes over each hex that this viewer sees and others do not."""
    for place, hex_ in scene.hexes.items():
        if hex_.hidden:
            draw_hatch(canvas, scene.corners(place), min(1.6, scene.radius / 12), scene.radius > 12)


def draw_hatch(canvas: Canvas, corners: Outline, width: float, dense: bool) -> None:
    for share in (0, 1 / 3, 2 / 3) if dense else (0,):
        for near, far in (((0, 1), (3, 2)), ((0, 5), (3, 4))):
            ends = [between(corners[a], corners[b], share) for a, b in (near, far)]
            canvas.line(ends, _HATCH, width)
