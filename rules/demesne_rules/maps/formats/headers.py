"""Finding a sheet's header row, and what each of its columns holds."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from openpyxl.utils import get_column_letter

from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import folded, listed
from demesne_rules.maps.formats.cells import column_called

Row = tuple[int, Sequence[str]]
"""Its number as the spreadsheet shows it, and its cells."""

ROWS_ABOVE_HEADER = 30
NO_HEADER = (
    "I found no header row. One of the first rows must name the columns, such as hex and terrain, "
    "with hex numbers such as 0304 under it."
)

_MOST_COLUMNS = 1000
# For a sheet that lacks a column's usual heading, the likeliest first.
_GUESSES = {
    "x": (r"(hex|grid|map)?(x|col|column)(coord\w*|pos\w*)?",),
    "y": (r"(hex|grid|map)?(y|row)(coord\w*|pos\w*)?",),
    "hex": (
        r"(hex|grid|map|tile|cell)(agon)?(key|num|nr|code|ref\w*|coord\w*|loc\w*|index|address)",
        r"(hexagon|grid|tile|cell)(id|no|number)?|ccrr|xxyy|xy",
        r"key|loc|location|position",
        r"id|no|number|ref|",
    ),
    "terrain": (
        r"(main|primary|base|hex|dominant)?(terrain|biome)s?1?",
        r".*terrain.*|land|landscape|landtype|environment|geography|hextype",
    ),
}
_NUMBER = re.compile(r"\W*(hex\W*)?(\d{3,4}[a-z]?|\d{1,4}\s*[.,]\s*-?\d{1,4})\W*", re.IGNORECASE)
_COORDINATE = re.compile(r"\W*\d{1,4}(\.0+)?\W*")


class Header(NamedTuple):
    row: int
    cells: Sequence[str]
    columns: dict[str, int]
    """The position of each that says something of the map. `x` and `y` may stand for `hex`."""

    @property
    def doubt(self) -> int:
        """Of several rows or sheets that could be the header, the lowest is."""
        if {"hex", "terrain"} <= set(map(column_called, self.cells)):
            return 0
        return 1 if "terrain" in self.columns else 2

    def check(self) -> None:
        for column in self.columns:
            places = [at for at, cell in enumerate(self.cells) if column_called(cell) == column]
            if len(places) > 1:
                letters = listed(get_column_letter(at + 1) for at in places[:5])
                raise Refusal(
                    f"Row {self.row}: columns {letters} each give the {column}. Rename one."
                )


def header_among(rows: Iterable[Row]) -> Header | None:
    top = [(number, cells[:_MOST_COLUMNS]) for number, cells in rows]
    found = (
        _as_header(row, [cells for _, cells in top[at + 1 : at + 4]]) for at, row in enumerate(top)
    )
    # A title can look like a header, but then the real one is nearer to the hexes.
    return min(
        filter(None, found), key=lambda h: (h.doubt, -h.row if h.doubt else h.row), default=None
    )


def _as_header(row: Row, below: Sequence[Sequence[str]]) -> Header | None:
    number, cells = row
    columns: dict[str, int] = {}
    for at, heading in enumerate(cells):
        if (column := column_called(heading)) and column != "notes":
            columns.setdefault(column, at)
    if {"hex", "terrain"} <= columns.keys():
        return Header(number, cells, columns)

    def holds(at: int, pattern: re.Pattern[str]) -> bool:
        return any(pattern.fullmatch(each[at][:30]) for each in below if at < len(each))

    headings = {
        at: re.sub(r"[\W_]", "", folded(heading[:60]))
        for at, heading in enumerate(cells)
        if any(map(str.isalnum, heading)) or heading.strip() == "#"
    }
    if len(headings) < 2 or any(_NUMBER.fullmatch(cell[:30]) for cell in cells):
        return None

    def guesses(column: str) -> list[int]:
        free = [at for at in headings if at not in columns.values()]
        return [
            at for guess in _GUESSES[column] for at in free if re.fullmatch(guess, headings[at])
        ]

    if "hex" not in columns:
        labels = [at for at in guesses("hex") if holds(at, _NUMBER)]
        x, y = ([at for at in guesses(axis) if holds(at, _COORDINATE)] for axis in "xy")
        if x and y:
            columns |= {"x": x[0], "y": y[0]}
        elif labels:
            columns["hex"] = labels[0]
        else:
            return None
    elif not holds(columns["hex"], _NUMBER):
        return None
    if "terrain" not in columns and (terrains := guesses("terrain")):
        columns["terrain"] = terrains[0]
    return Header(number, cells, columns)
