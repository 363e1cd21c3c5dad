"""Finding the table on a sheet, whichever way it runs."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from openpyxl.utils import get_column_letter

from demesne_rules.campaign.workbook.headings import NEEDED, Topic, arm_called, column_called
from demesne_rules.engine.refusal import Refusal
from demesne_rules.maps.formats.cells import is_blank
from demesne_rules.maps.formats.headers import ROWS_ABOVE_HEADER, Row
from demesne_rules.maps.formats.spreadsheet import unguarded
from demesne_rules.realm.military.forces import Arm

ROW_LIMIT = 10_000
CELL_LIMIT = 200_000

_TOTAL = re.compile(r"((grand|sub)\W?)?totals?\W*", re.IGNORECASE)
_WITH_TROOPS = (Topic.FORCES, Topic.DOMAINS)
_LONGEST_CELL = 4000
_NO_TEMPERAMENT = ("temperament", "none")


class Cell(NamedTuple):
    sheet: str
    row: int
    column: int
    text: str

    @property
    def place(self) -> str:
        return f"Sheet “{self.sheet}”, row {self.row}, column {get_column_letter(self.column)}"

    @property
    def quoted(self) -> str:
        text = " ".join(self.text.split())
        return f"“{text}”" if len(text) <= 40 else f"“{text[:39]}…”"


class Misread(Exception):
    def __init__(self, cell: Cell, cause: str) -> None:
        super().__init__(
            f"{cell.place}: {cause.removesuffix('.')}{'' if cause.endswith('?') else '.'}"
        )


@dataclass
class Record:
    """A row of the table, without its empty cells."""

    start: Cell
    cells: dict[str, Cell] = field(default_factory=dict)
    troops: list[tuple[Cell, Arm, Cell]] = field(default_factory=list)
    """Of each column for a kind of troop: its heading, the arm and the count."""


@dataclass
class Table:
    sheet: str
    topic: Topic
    columns: set[str]
    records: list[Record] = field(default_factory=list)
    unread: list[Cell] = field(default_factory=list)
    """The headings of the columns that hold something and are not understood."""
    skipped: list[Cell] = field(default_factory=list)
    """Titles and totals."""


Line = dict[int, Cell]
"""A row or a column, by the place of each cell along it."""


def cells_of(sheet: str, rows: Iterable[Row]) -> list[Cell]:
    """Without the rows that are comments."""
    cells: list[Cell] = []
    for count, (number, texts) in enumerate(rows, 1):
        filled = [
            Cell(sheet, number, at, unguarded(t)) for at, t in enumerate(texts, 1) if t.strip()
        ]
        if not re.match(r"#\s", filled[0].text):
            cells += filled
        if count > ROW_LIMIT or len(cells) > CELL_LIMIT:
            raise Refusal(
                f"Sheet “{sheet}” is too large. Beside the map, a sheet can have "
                f"{ROW_LIMIT:,} rows and {CELL_LIMIT:,} filled cells."
            )
    return cells


def lines_of(cells: Sequence[Cell], *, across: bool) -> list[Line]:
    lines: dict[int, Line] = defaultdict(dict)
    for cell in cells:
        which, along = (cell.row, cell.column) if across else (cell.column, cell.row)
        lines[which][along] = cell
    return [lines[which] for which in sorted(lines)]


def table_of(topic: Topic, cells: Sequence[Cell]) -> Table | None:
    """Its header is the row, or else the column, that names the most."""
    best: tuple[int, list[Line], int] | None = None
    # On a tie, a campaign's keys run down its sheet, and any other header across.
    for across in (False, True) if topic is Topic.CAMPAIGN else (True, False):
        lines = lines_of(cells, across=across)
        ends = {along: at for at, line in enumerate(lines) for along in line}
        for at, line in enumerate(islice(lines, ROWS_ABOVE_HEADER)):
            used = {along: cell for along, cell in line.items() if ends[along] > at}
            score = len(_columns(topic, used)) + len(_arms(topic, used))
            is_header = set(NEEDED[topic]) <= _columns(topic, line).keys()
            if is_header and (score or NEEDED[topic]) and (best is None or score > best[0]):
                best = score, lines, at
    return best and _read(topic, best[1], best[2])


def _columns(topic: Topic, header: Line) -> dict[str, int]:
    named = ((column_called(topic, cell.text), along) for along, cell in header.items())
    ranked = sorted(((found[1], along, found[0]) for found, along in named if found), reverse=True)
    return {column: along for _, along, column in ranked}


def _arms(topic: Topic, header: Line) -> dict[int, Arm]:
    if topic not in _WITH_TROOPS:
        return {}
    return {along: arm for along, cell in header.items() if (arm := arm_called(cell.text))}


def _read(topic: Topic, lines: Sequence[Line], at: int) -> Table:
    header, body = lines[at], lines[at + 1 :]
    used = {along for line in body for along in line}
    heads = {along: cell for along, cell in header.items() if along in used}
    columns, arms = _columns(topic, heads), _arms(topic, heads)
    sheet = next(iter(header.values())).sheet
    table = Table(
        sheet, topic, set(columns), skipped=[c for top in lines[:at] for c in top.values()]
    )
    for along in sorted(used - {*columns.values(), *arms}):
        cell = header.get(along) or next(line[along] for line in body if along in line)
        same = column_called(topic, cell.text) if along in header else None
        if same and same == column_called(topic, header[columns[same[0]]].text):
            raise Refusal(f"{cell.place}: {cell.quoted} is a heading twice. Rename one.")
        table.unread.append(cell)
    headings = _texts(header)
    for line in body:
        start = next(iter(line.values()))
        if _TOTAL.fullmatch(start.text) or any(map(_is_total, _named_by(line, columns))):
            table.skipped.append(start)
        elif _texts(line) != headings:
            table.records.append(_record(line, header, columns, arms))
    return table


def _texts(line: Line) -> dict[int, str]:
    return {along: cell.text for along, cell in line.items()}


def _named_by(line: Line, columns: dict[str, int]) -> Iterator[Cell]:
    return (line[columns[c]] for c in ("name", "kind", "unit") if columns.get(c) in line)


def _is_total(cell: Cell) -> bool:
    return bool(_TOTAL.fullmatch(cell.text))


def _record(line: Line, header: Line, columns: dict[str, int], arms: dict[int, Arm]) -> Record:
    record = Record(next(iter(line.values())))
    for column, along in columns.items():
        cell = line.get(along)
        if cell and len(cell.text) > _LONGEST_CELL:
            raise Refusal(f"{cell.place}: a cell can have at most {_LONGEST_CELL:,} characters.")
        # “None” is a temperament: the bot does not rule.
        if cell and (not is_blank(cell.text) or (column, cell.text.lower()) == _NO_TEMPERAMENT):
            record.cells[column] = cell
    for along, arm in arms.items():
        if (cell := line.get(along)) and not is_blank(cell.text):
            record.troops.append((header[along], arm, cell))
    return record
