"""Worldographer's .wxx files: gzip round XML."""

import gzip
import io
import zlib
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError

from defusedxml.ElementTree import fromstring

from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import NAME_LIMIT, counted, some
from demesne_rules.maps.formats.cells import read_name
from demesne_rules.maps.formats.intake import UNPACKED_LIMIT, check_count, check_unpacked, check_xml
from demesne_rules.maps.formats.paths import Path, check_length, straight, with_ways
from demesne_rules.maps.formats.plots import Plot, Survey
from demesne_rules.maps.formats.words import meaning_of
from demesne_rules.realm.land.grid import Place
from demesne_rules.realm.land.hexes import Terrain

_TAG_LIMIT = 600_000
_ICY_FIELD = 2
_GM_ONLY_FIELD = 3
_HEX_PIXELS = 300
_SAMPLES_A_HEX = 12
# Under ice, the others are still what an army has to cross.
_OPEN_LAND = (None, Terrain.PLAINS, Terrain.DESERT, Terrain.SWAMP, Terrain.COAST)
_WAYS = {"road": ("road", "trail"), "river": ("river", "stream")}


class _Grid(NamedTuple):
    """Turns the file's positions into ours. A map in rows is ours with its axes exchanged."""

    in_rows: bool
    first: Place

    def tile(self, column: int, row: int) -> Place:
        across, down = (row, column) if self.in_rows else (column, row)
        return Place(self.first.column + across, self.first.row + down)

    def pixel(self, point: complex) -> Place:
        across, down = (point.imag, point.real) if self.in_rows else (point.real, point.imag)
        columns, rows = (across - 150) / 225, (down - 150) / 300
        return Place.nearest(self.first.column + columns, self.first.slant + rows - columns / 2)


class _Tile(NamedTuple):
    place: Place
    plot: Plot
    kind: str
    icy: bool


def read_worldographer(data: bytes) -> Survey:
    try:
        with gzip.open(io.BytesIO(data)) as packed:
            xml = packed.read(UNPACKED_LIMIT + 1)
        check_unpacked(len(xml))
        check_xml([xml], _TAG_LIMIT, "Remove some of its shapes.")
        return _read_map(fromstring(xml, forbid_dtd=True))
    except (OSError, EOFError, zlib.error, ParseError, ValueError, LookupError, OverflowError):
        raise Refusal(
            "That is not a Worldographer map that I can read. Open it there and save it again."
        ) from None


def _read_map(root: Element) -> Survey:
    if root.get("hexOrientation") not in ("COLUMNS", "ROWS"):
        raise Refusal("That is not a Worldographer map of hexes in columns or rows.")
    grid, numbering = _grid_of(root)
    pairs = root.findtext("terrainmap", "").strip().split("\t")
    terrains = dict(zip(pairs[1::2], (name[-200:] for name in pairs[::2]), strict=True))
    tiles = list(_tiles(root, grid, terrains))
    plots = {tile.place: tile.plot for tile in tiles}
    if not plots:
        raise Refusal("That Worldographer map has no hexes.")
    kinds = dict.fromkeys(tile.kind for tile in tiles)
    skipped = Counter({"free-standing label": len(root.findall("labels/label"))})
    skipped["note"] = len(root.findall("notes/note"))
    level = root.findall("tiles")[0].get("viewLevel")

    for feature in root.iterfind("features/feature"):
        location, label = feature.findall("location")[0], feature.find("label")
        place = grid.pixel(_point(location))
        plot = plots.get(place)
        if plot is None or location.get("viewLevel") != level:
            skipped["off-map feature"] += 1
            continue
        # A name is as public as its hex, so a secret on a visible hex cannot be kept.
        if _gm_only(feature) and not plot.hidden:
            skipped["GM-only feature"] += 1
            continue
        name = ""
        if label is not None and (plot.hidden or not _gm_only(label)):
            name = read_name(" ".join("".join(label.itertext()).split())[:NAME_LIMIT])
        kinds[kind := feature.get("type", "")[-200:]] = None
        meaning = meaning_of(kind)
        plot = plot._replace(name=plot.name or name, fort=meaning.fort or plot.fort)
        if meaning.settlement:
            plot = plot._replace(settlement=meaning.settlement, name=name or plot.name)
        elif not (meaning.fort or meaning.unknown):
            skipped["decorative feature"] += 1
        plots[place] = plot

    paths: dict[str, list[Path]] = {way: [] for way in _WAYS}
    curved = 0.0
    for shape in root.iterfind("shapes/shape"):
        tags = f"{shape.get('tags')} {shape.get('strokeTexture')}".lower()
        way = next((way for way, words in _WAYS.items() if any(w in tags for w in words)), None)
        points = shape.findall("p")
        if _gm_only(shape):
            skipped["GM-only shape"] += 1
        elif way and points and shape.get("currentShapeViewLevel", level) == level:
            curved += sum(_span(_controls(*leg)) for leg in pairwise(points))
            check_length(curved)
            paths[way] += ([grid.pixel(point) for point in line] for line in _strokes(points))
        else:
            skipped["other shape"] += 1
    laid, off_the_map = with_ways(plots, paths, straight(plots.__contains__))
    skips = (f"Skipped {counted(n, what)}." for what, n in skipped.items() if n)
    names = (kind.rpartition("/")[2] for kind in kinds)
    return Survey(
        plots=laid,
        unknown=tuple(name for name in names if meaning_of(name).unknown),
        notes=(*numbering, *_ice(tiles), *skips, *off_the_map),
        pointy=grid.in_rows,
    )


def _point(element: Element, x: str = "x", y: str = "y") -> complex:
    return complex(float(element.attrib[x]), float(element.attrib[y]))


def _controls(start: Element, end: Element) -> list[complex]:
    """The four points of the cubic curve between them, or none if the line is straight."""
    if end.get("type") != "c" or "cx1" not in end.attrib:
        return []
    return [_point(start), _point(end, "cx1", "cy1"), _point(end, "cx2", "cy2"), _point(end)]


def _span(controls: list[complex]) -> float:
    """In hexes. The curve is no longer than this."""
    return sum(abs(end - start) for start, end in pairwise(controls)) / _HEX_PIXELS


def _strokes(points: list[Element]) -> list[list[complex]]:
    """A shape's unbroken lines, with enough points along each curve to follow it."""
    strokes = [[_point(points[0])]]
    for start, end in pairwise(points):
        if controls := _controls(start, end):
            a, b, c, d = controls
            samples = int(_span(controls) * _SAMPLES_A_HEX) + 1
            for t in (step / samples for step in range(1, samples)):
                rest = 1 - t
                strokes[-1].append(rest**3 * a + 3 * rest * t * (rest * b + t * c) + t**3 * d)
        elif end.get("type") == "m" and start.get("type") != "m":
            strokes.append([])
        strokes[-1].append(_point(end))
    return strokes


def _ice(tiles: list[_Tile]) -> Iterator[str]:
    icy = [tile.plot for tile in tiles if tile.icy]
    if frozen := [plot.hex for plot in icy if plot.terrain is Terrain.TUNDRA]:
        yield f"Icy open land is tundra: {some(frozen, 5)}."
    if others := [plot.hex for plot in icy if plot.terrain is not Terrain.TUNDRA]:
        yield f"Icy hills, mountains, woods and water keep their terrain: {some(others, 5)}."


def _grid_of(root: Element) -> tuple[_Grid, list[str]]:
    """The file's own numbers where they fit our grid, whose first column must be odd."""
    numbering = root.find("gridandnumbering")
    given = {} if numbering is None else numbering.attrib
    column, row = (int(given.get(key, 0)) for key in ("numberFirstCol", "numberFirstRow"))
    in_rows = root.get("hexOrientation") == "ROWS"
    own = Place(row, column) if in_rows else Place(column, row)
    first = own if own.column % 2 else Place(own.column + 1, own.row + 1)
    notes = []
    if first != own:
        notes.append(
            f"Hex numbers here are 1 higher than Worldographer's: its {column:02}.{row:02} "
            f"is {first.id}."
        )
    if in_rows != (given.get("numberOrder") == "ROW_COL"):
        lead = "row, then the column" if in_rows else "column, then the row"
        notes.append(f"Hex numbers here give the {lead}.")
    return _Grid(in_rows, first), notes


def _tiles(root: Element, grid: _Grid, terrains: dict[str, str]) -> Iterator[_Tile]:
    # Despite its name, each tilerow is a column.
    texts = ((column.text or "").strip() for column in root.iterfind("tiles/tilerow"))
    columns = [text.splitlines() for text in texts]
    check_count(sum(map(len, columns)))
    for column, lines in enumerate(columns):
        for row, fields in enumerate(map(str.split, lines)):
            if len(fields) <= _GM_ONLY_FIELD or fields[0] not in terrains:
                raise Refusal(f"The hex in column {column}, row {row} of that map is damaged.")
            place, kind = grid.tile(column, row), terrains[fields[0]]
            terrain, icy = meaning_of(kind).terrain, fields[_ICY_FIELD] == "1"
            plot = Plot(
                place.id,
                Terrain.TUNDRA if icy and terrain in _OPEN_LAND else terrain,
                name="",
                settlement="",
                hidden=fields[_GM_ONLY_FIELD] == "1",
                swapped=False,
            )
            yield _Tile(place, plot, kind, icy)


def _gm_only(element: Element) -> bool:
    return element.get("isGMOnly") == "true"
