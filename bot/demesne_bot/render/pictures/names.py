"""Words on the map. The most important are placed first, and one with no room is left out."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from statistics import fmean
from textwrap import wrap
from typing import NamedTuple

from demesne_bot.render.pictures.canvas import (
    FAINT_INK,
    INK,
    MARGIN,
    PAPER,
    WIDTH,
    Box,
    Canvas,
    Point,
    Style,
    blend,
    fitted,
    width_of,
)
from demesne_bot.render.pictures.pins import colour_of, pin_size
from demesne_bot.render.pictures.scene import Scene
from demesne_bot.render.pictures.symbols import (
    SPECKS,
    draw_settlement,
    mark_size,
    mark_spots,
    symbol_size,
)
from demesne_bot.render.pictures.terrain import LOOKS
from demesne_rules.realm.land.grid import Place, read_place, spans
from demesne_rules.realm.land.hexes import Region, RegionId, Settlement

_MOST_TRIED = 400
_MOST_ON_A_LARGE_MAP = 45
_PICKED_OUT = 6.5
_LEADING = 1.08
_SMALLEST_NUMBERED = 15
_SMALLEST_WITH_MARK_LABELS = 56
_RANKS = (None, *Settlement)


class Label(NamedTuple):
    text: str
    style: Style
    anchors: Sequence[Point]
    clearance: float = 0
    """How far from its anchor it must stand. With none, it may lie across it."""
    settlement: Settlement | None = None
    """Drawn again, larger, on a map so crowded that the name could belong to any speck."""


def draw_names(canvas: Canvas, scene: Scene) -> None:
    size = max(19, min(30, scene.radius * 0.62))
    if not scene.ruled:
        scene.taken += (_number_box(scene, place) for place in scene.hexes)
    places = list(_places(scene, size))
    pinned = {scene.centre(read_place(pin.hex)) for pin in scene.numbered}
    # Troops crowd a hex, so its name goes first, and may stand further off.
    for label in (each for each in places if each.anchors[0] in pinned):
        rings = (scene.radius * 0.62 + pin_size(scene) * pins for pins in (1.1, 3.3))
        tries = (label, *(label._replace(clearance=ring) for ring in rings))
        for tried in tries:
            if _write(canvas, scene, tried) or _write(canvas, scene, _smaller(tried)):
                break
    for label in islice(_domains(scene, size), _MOST_TRIED):
        if not _write(canvas, scene, label):
            _write(canvas, scene, _smaller(label))
    others = [each for each in places if each.anchors[0] not in pinned]
    lesser = (*others, *_marks(scene, size), *_regions(scene, size))
    left = _MOST_ON_A_LARGE_MAP if scene.radius <= SPECKS else _MOST_TRIED
    for label in lesser[:_MOST_TRIED]:
        if left and (_write(canvas, scene, label) or _write(canvas, scene, _smaller(label))):
            left -= 1
    for label in _pins(scene, size):
        _write(canvas, scene, label)


def _smaller(label: Label) -> Label:
    return label._replace(style=label.style._replace(size=label.style.size * 0.75))


def _domains(scene: Scene, size: float) -> Iterator[Label]:
    for realm in scene.realms.values():
        style = Style(size * 1.25, blend(realm.colour, INK, 0.66), bold=True, halo=PAPER)
        if realm.places:
            yield Label(realm.name, style, _heart(scene, realm.places))


def _places(scene: Scene, size: float) -> Iterator[Label]:
    named = [(place, hex_) for place, hex_ in scene.hexes.items() if hex_.name]
    # Among equals the order is scattered, so that a crowded map is named evenly.
    named.sort(key=lambda pair: (-_RANKS.index(pair[1].settlement), hash(pair[0])))
    for place, hex_ in named[:_MOST_TRIED]:
        clearance = max(symbol_size(scene), _PICKED_OUT) * 1.15 if hex_.settlement else 0
        speck = hex_.settlement if scene.radius <= SPECKS else None
        yield Label(hex_.name, Style(size, halo=PAPER), [scene.centre(place)], clearance, speck)


def _pins(scene: Scene, size: float) -> Iterator[Label]:
    """Only one that is alone in its hex, since a label among several could be any one's."""
    crowds = Counter(pin.hex for pin in scene.numbered)
    for pin, spot in zip(scene.numbered, scene.pin_spots, strict=True):
        if crowds[pin.hex] == 1 and not scene.ruled:
            style = Style(max(24, size * 0.85), blend(colour_of(scene, pin), INK, 0.55), halo=PAPER)
            yield Label(pin.label, style, [spot], pin_size(scene) * 1.1)


def _marks(scene: Scene, size: float) -> Iterator[Label]:
    if scene.radius >= _SMALLEST_WITH_MARK_LABELS:
        for spot, (symbol, labels) in mark_spots(scene).items():
            if labels:
                text = f"{labels[0]} +{len(labels) - 1}" if len(labels) > 1 else labels[0]
                style = Style(size * 0.75, blend(symbol.colour, INK, 0.4), halo=PAPER)
                yield Label(text, style, [spot], mark_size(scene) * 1.1)


def _regions(scene: Scene, size: float) -> Iterator[Label]:
    names = {region.id: region.name for region in scene.view.all(Region) if not region.unnamed}
    shown = {hex_.name for hex_ in scene.hexes.values()} | {r.name for r in scene.realms.values()}
    members: dict[RegionId, list[Place]] = defaultdict(list)
    for place, hex_ in scene.hexes.items():
        if (name := names.get(hex_.region)) and name not in shown:
            members[hex_.region].append(place)
    for key, places in sorted(members.items(), key=lambda pair: -len(pair[1]))[:_MOST_TRIED]:
        yield Label(names[key], Style(size * 0.88, "#574C41", halo=PAPER), _heart(scene, places))


def _heart(scene: Scene, places: Sequence[Place]) -> list[Point]:
    """Spots inside an area, from its middle outward."""
    centres = scene.centres_of(places)
    x, y = (fmean(axis) for axis in zip(*centres, strict=True))
    centres.sort(key=lambda centre: (centre[0] - x) ** 2 + (centre[1] - y) ** 2)
    return centres[:12]


def _write(canvas: Canvas, scene: Scene, label: Label) -> bool:
    style = label.style
    badge = Box.around(label.anchors[0], 2 * _PICKED_OUT, 2 * _PICKED_OUT)
    if label.settlement and any(map(badge.meets, scene.taken)):
        return False
    room = max(style.size * 7, scene.radius * 1.7)
    rows = (
        [label.text]
        if width_of(label.text, style) <= room
        else wrap(label.text, max(14, len(label.text) // 3 + 4))
    )
    rows = [fitted(row, style, room * 1.4) for row in (*rows[:2], " ".join(rows[2:])) if row]
    width = max(width_of(row, style) for row in rows) + style.size * 0.3
    height = style.size * _LEADING * len(rows)
    page = Box(MARGIN / 3, scene.box.top - 4, WIDTH - MARGIN / 3, scene.box.bottom + 18)
    positions = [*_positions(scene, label, width, height)]
    xs, ys = zip(*positions, strict=True)
    reach = Box(min(xs) - width, min(ys) - height, max(xs) + width, max(ys) + height)
    near = [*filter(reach.meets, scene.taken)]
    for x, y in positions:
        box = Box.around((x, y), width, height)
        if page.holds(box) and not any(map(box.meets, near)):
            scene.taken.append(box)
            if label.settlement:
                draw_settlement(canvas, label.settlement, label.anchors[0], _PICKED_OUT)
                scene.taken.append(badge)
            for number, row in enumerate(rows):
                canvas.text((x, box.top + style.size * _LEADING * (number + 0.5)), row, style)
            return True
    return False


def _positions(scene: Scene, label: Label, width: float, height: float) -> Iterable[Point]:
    down, across = label.clearance + height / 2, label.clearance + width / 2
    offsets = [(0, down), (0, -down), (across, 0), (-across, 0)]
    offsets += [(side * across * 0.7, way * down) for way in (1, -1) for side in (1, -1)]
    if not label.clearance:
        aside = symbol_size(scene) * 1.2 + height / 2
        offsets = [(0, 0), (0, -aside), (0, aside), (0, aside + scene.radius * 0.2)]
        offsets += [(side * width * 0.3, y) for _, y in offsets[:3] for side in (1, -1)]
    return ((x + dx, y + dy) for dx, dy in offsets for x, y in label.anchors)


def _number_style(scene: Scene) -> Style:
    return Style(min(27, scene.radius * 0.34), "#4F473F")


def _number_box(scene: Scene, place: Place) -> Box:
    (x, y), style = scene.centre(place), _number_style(scene)
    inset = min(13, scene.radius * 0.17) + style.size * 0.62
    centre = (x, y - scene.radius * (0.78 if scene.pointy else 0.866) + inset)
    return Box.around(centre, style.size * 0.58 * len(place.id), style.size * 0.8)


def draw_numbers(canvas: Canvas, scene: Scene) -> None:
    if scene.radius >= _SMALLEST_NUMBERED:
        for place in scene.hexes:
            box, style = _number_box(scene, place), _number_style(scene)
            # The corners of a symbol's box are empty, and so are the edges of a name's.
            core = Box(box.left + 1, box.top + 1, box.right - 1, box.bottom - style.size * 0.3)
            if not scene.ruled or not any(map(core.meets, scene.taken)):
                canvas.text(
                    ((box.left + box.right) / 2, (box.top + box.bottom) / 2),
                    place.id,
                    style._replace(halo=LOOKS[scene.hexes[place].terrain].ground),
                )
    if scene.ruled:
        _draw_rulers(canvas, scene)


def _draw_rulers(canvas: Canvas, scene: Scene) -> None:
    style = Style(21, FAINT_INK)
    columns, rows = spans(scene.hexes)
    # Rows are marked where they lie in the first column, which is the one beside the ruler.
    rulers = [
        {column: scene.centre(Place(column, rows[0])) for column in columns},
        {row: scene.centre(Place(columns[0], row)) for row in rows},
    ]
    for axis, ticks in enumerate(rulers):
        along_top = bool(axis) == scene.pointy
        gap = scene.radius * (1.73 if axis else 1.5)
        needed = 13 * max(len(f"{number:02}") for number in ticks) + 8 if along_top else 26
        every = next((n for n in (1, 2, 5, 10, 20, 50, 100, 500) if n * gap >= needed), 2000)
        for number, (x, y) in ticks.items():
            if number % every:
                continue
            text, right = f"{number:02}", scene.box.left - 7
            if along_top:
                canvas.text((x, scene.box.top - 16), text, style)
            elif not any(map(Box(right - 13 * len(text), y - 7, right, y + 7).meets, scene.taken)):
                canvas.text((right, y), text, style, "rm")
