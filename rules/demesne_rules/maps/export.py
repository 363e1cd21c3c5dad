"""The map as a spreadsheet that imports again unchanged."""

import csv
import io
from collections.abc import Iterator

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell

from demesne_rules.core.grid import read_place
from demesne_rules.core.land import Hex, Region
from demesne_rules.core.world import World
from demesne_rules.maps.cells import resources_as_text, way_as_text
from demesne_rules.maps.plots import Plot, plot_of

_FORMULA_STARTS = ("=", "+", "-", "@", "'")


def as_csv(world: World) -> bytes:
    """With a byte-order mark, without which Excel misreads accents."""
    text = io.StringIO()
    csv.writer(text).writerows(_rows(world))
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(world: World) -> bytes:
    book = Workbook(write_only=True)
    sheet = book.create_sheet("Map")
    sheet.freeze_panes = "B2"
    for letter in "CDEH":
        sheet.column_dimensions[letter].width = 22
    for label, *rest in _rows(world):
        # As text, or editing the cell would turn 0101 into 101 and 100.10 into 100.1.
        first = WriteOnlyCell(sheet, str(label))
        first.number_format = "@"
        sheet.append([first, *(None if value == "" else value for value in rest)])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _rows(world: World) -> Iterator[list[str | int]]:
    """Region by region. Each starts with its seat, whose row carries its resources."""
    yield list(Plot._fields)
    seats = {region.id: region.seat for region in world.all(Region)}
    for hex_ in sorted(
        world.all(Hex),
        key=lambda h: (read_place(seats[h.region]), h.id != seats[h.region], h.place),
    ):
        plot = plot_of(world, hex_)
        cells = plot._asdict() | {
            "resources": resources_as_text(plot.resources or ()) * (hex_.id == seats[hex_.region]),
            "road": way_as_text(plot.road),
            "river": way_as_text(plot.river),
            "hidden": "yes" * hex_.hidden,
        }
        yield [value if isinstance(value, int) else _guarded(value) for value in cells.values()]


def _guarded(text: str) -> str:
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else str(text)
