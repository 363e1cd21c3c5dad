"""Worldographer's .wxx files: gzip round XML."""

import gzip
import io
import zlib
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError

from defusedxml.ElementTree import fromstring

from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import NAME_LIMIT, counted
from demesne_rules.maps.formats.cells import read_name
from demesne_rules.maps.formats.intake import UNPACKED_LIMIT, check_count, check_unpacked, check_xml
from demesne_rules.maps.formats.plots import Plot, Survey, traced
from demesne_rules.maps.formats.words import meaning_of
from demesne_rules.realm.land.grid import Place, read_place

_TAG_LIMIT = 600_000
_GM_ONLY_FIELD = 3
_WAYS = {"road": ("road", "trail"), "river": ("river", "stream")}


class _Grid(NamedTuple):
    """Turns the file's positions into ours. A map in rows is ours with its axes exchanged."""

    in_rows: bool
    first: Place

    def tile(self, column: int, row: int) -> Place:
        across, down = (row, column) if self.in_rows else (column, row)
        return Place(self.first.column + across, self.first.row + down)

    def pixel(self, point: Element) -> Place:
        x, y = float(point.attrib["x"]), float(point.attrib["y"])
        across, down = (y, x) if self.in_rows else (x, y)
        columns, rows = (across - 150) / 225, (down - 150) / 300
        return Place.nearest(self.first.column + columns, self.first.slant + rows - columns / 2)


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
    plots = {plot.hex: plot for plot in _tiles(root, grid, terrains)}
    if not plots:
        raise Refusal("That Worldographer map has no hexes.")
    unknown = {name: None for name in terrains.values() if not meaning_of(name).understood}
    skipped: Counter[str] = Counter({"free-standing label": len(root.findall("labels/label"))})
    level = root.findall("tiles")[0].get("viewLevel")

    for feature in root.iterfind("features/feature"):
        location, label = feature.findall("location")[0], feature.find("label")
        plot = plots.get(grid.pixel(location).id)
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
        if settlement := meaning_of(feature.get("type", "")).settlement:
            plots[plot.hex] = plot._replace(settlement=settlement, name=name or plot.name)
        else:
            unknown[feature.get("type", "")] = None
            plots[plot.hex] = plot._replace(name=plot.name or name)

    paths: dict[str, list[list[Place]]] = {way: [] for way in _WAYS}
    for shape in root.iterfind("shapes/shape"):
        tags = f"{shape.get('tags')} {shape.get('strokeTexture')}".lower()
        way = next((way for way, words in _WAYS.items() if any(w in tags for w in words)), None)
        points = [grid.pixel(point) for point in shape.iterfind("p")]
        if _gm_only(shape):
            skipped["GM-only shape"] += 1
        elif way and points and shape.get("currentShapeViewLevel", level) == level:
            paths[way].append(points)
        else:
            skipped["other shape"] += 1
    roads, rivers = (traced(paths[way], lambda place: place.id in plots) for way in _WAYS)
    return Survey(
        plots=tuple(
            plot._replace(road=roads.get(place, False), river=rivers.get(place, False))
            for plot in plots.values()
            for place in [read_place(plot.hex)]
        ),
        unknown=tuple(word.rpartition("/")[2] for word in unknown),
        notes=(*numbering, *(f"Skipped {counted(n, what)}." for what, n in skipped.items() if n)),
        pointy=grid.in_rows,
    )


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


def _tiles(root: Element, grid: _Grid, terrains: dict[str, str]) -> Iterator[Plot]:
    # Despite its name, each tilerow is a column.
    texts = ((column.text or "").strip() for column in root.iterfind("tiles/tilerow"))
    columns = [text.splitlines() for text in texts]
    check_count(sum(map(len, columns)))
    for column, lines in enumerate(columns):
        for row, fields in enumerate(map(str.split, lines)):
            if len(fields) <= _GM_ONLY_FIELD or fields[0] not in terrains:
                raise Refusal(f"The hex in column {column}, row {row} of that map is damaged.")
            yield Plot(
                grid.tile(column, row).id,
                meaning_of(terrains[fields[0]]).terrain,
                name="",
                settlement="",
                hidden=fields[_GM_ONLY_FIELD] == "1",
            )


def _gm_only(element: Element) -> bool:
    return element.get("isGMOnly") == "true"
