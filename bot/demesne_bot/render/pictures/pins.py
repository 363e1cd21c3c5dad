"""Forces, sightings, sieges and battles. Each bears a number, which the legend explains."""

from collections.abc import Iterator
from itertools import pairwise
from math import cos, dist, pi, sin

from demesne_bot.render.pictures.canvas import INK, PAPER, WIDTH, Box, Canvas, Point, Style, blend
from demesne_bot.render.pictures.scene import Scene, between
from demesne_bot.render.pictures.symbols import SHAPES
from demesne_bot.render.pictures.terrain import placed
from demesne_rules.realm.land.grid import read_place
from demesne_rules.realm.land.marks import Pin

_WHITE = "#FFFFFF"
_NO_BANNER = "#6B6157"
_PALE = ("#E69F00", "#F0E442", "#56B4E9", "#CC79A7")


def colour_of(scene: Scene, pin: Pin) -> str:
    return scene.realms[pin.banner].colour if pin.banner else _NO_BANNER


def pin_size(scene: Scene) -> float:
    """Never so small that its number is lost on a phone."""
    return max(16, min(27, scene.radius * 0.3))


def draw_pin(canvas: Canvas, pin: Pin, colour: str, number: str, at: Point, size: float) -> None:
    outline = placed(SHAPES[pin.shape], at, size)
    canvas.line([*outline, outline[0]], _WHITE, size * 0.4)
    canvas.polygon(outline, colour, INK, size * 0.07)
    if pin.hollow:
        canvas.polygon(placed(SHAPES[pin.shape], at, size * 0.7), _WHITE)
    ink = INK if pin.hollow or colour in _PALE else _WHITE
    if number:
        canvas.text(at, number, Style(size * (1.3 if len(number) < 2 else 1.05), ink, bold=True))


def draw_routes(canvas: Canvas, scene: Scene) -> None:
    width = max(5, min(8, scene.radius * 0.1))
    for number, pin in enumerate(scene.pins):
        # Side by side, so that two on one road both show.
        aside = (number % 3 - 1) * min(width * 1.6, scene.radius * 0.3)
        places = [read_place(key) for key in (pin.hex, *pin.route)]
        points = [(x + aside, y + aside) for x, y in map(scene.centre, places)]
        shown = [place in scene.hexes for place in places]
        # One that leaves the picture stops at the edge of its hex.
        legs = [
            (a if start else between(a, b, 0.5), b if end else between(a, b, 0.5))
            for (start, end), (a, b) in zip(pairwise(shown), pairwise(points), strict=True)
            if start or end
        ]
        arrives = bool(legs) and shown[-1]
        if arrives:
            legs[-1] = (legs[-1][0], between(*legs[-1], 0.7))
        # Dotted, or it would be taken for a border of the same colour.
        for leg in legs:
            dots = max(1, round(dist(*leg) / (width * 2.6)))
            for at in (between(*leg, dot / dots) for dot in range(dots)):
                canvas.dot(at, width * 0.75 + 2, _WHITE)
                canvas.dot(at, width * 0.75, colour_of(scene, pin))
        if arrives:
            canvas.polygon(_arrowhead(*legs[-1], width * 2.6), colour_of(scene, pin), _WHITE, 2)


def _arrowhead(start: Point, end: Point, size: float) -> list[Point]:
    tip = complex(*end)
    way = (tip - complex(*start)) / dist(start, end) * size
    corners = (tip + way * corner for corner in (0.8, -0.6 + 0.8j, -0.6 - 0.8j))
    return [(corner.real, corner.imag) for corner in corners]


def draw_pins(canvas: Canvas, scene: Scene) -> None:
    size = pin_size(scene)
    for pin in scene.pins[len(scene.numbered) :]:
        x, y = scene.centre(read_place(pin.hex))
        at = x, y - scene.radius * 0.3
        draw_pin(canvas, pin, colour_of(scene, pin), "", at, max(6, size * 0.45))
    page = Box(0, scene.box.top - 4, WIDTH, scene.box.bottom + 22)
    for pin in scene.numbered:
        centre = scene.centre(read_place(pin.hex))
        spots = list(_spots(scene, pin, centre))
        boxes = ((spot, Box.around(spot, 2 * size, 2.1 * size)) for spot in spots)
        free = (
            (spot, box)
            for spot, box in boxes
            if page.holds(box) and not any(map(box.meets, scene.taken))
        )
        spot, box = next(free, (centre, Box.around(centre, 2 * size, 2 * size)))
        scene.taken.append(box)
        scene.pin_spots.append(spot)
        if dist(spot, centre) > scene.radius * 0.8:
            foot = between(centre, spot, scene.radius * 0.4 / dist(spot, centre))
            canvas.line([foot, spot], PAPER, 6)
            canvas.line([foot, spot], blend(colour_of(scene, pin), INK, 0.5), 3)
            canvas.dot(foot, 4, INK)
    for number, (pin, spot) in enumerate(zip(scene.numbered, scene.pin_spots, strict=True), 1):
        draw_pin(canvas, pin, colour_of(scene, pin), str(number), spot, size)


def _spots(scene: Scene, pin: Pin, centre: Point) -> Iterator[Point]:
    """In a row along the foot of its hex, which leaves the middle to the name; or else nearby."""
    (x, y), step = centre, pin_size(scene) * 2.15
    row = min(3, sum(each.hex == pin.hex for each in scene.numbered))
    for place in range(row):
        yield x + (place - (row - 1) / 2) * step, y + scene.radius * 0.62
    for ring in range(4):
        reach = scene.radius * 0.62 + ring * step * 0.6
        for turn in sorted(range(-5, 7), key=abs):
            yield x + sin(turn * pi / 6) * reach, y + cos(turn * pi / 6) * reach
