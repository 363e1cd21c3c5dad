"""Maps kept as CSV or XLSX."""

import csv
import io
import re
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any

from openpyxl.utils import get_column_letter
from openpyxl.utils.escape import unescape

from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import counted, folded, listed, some
from demesne_rules.maps.formats.cells import (
    BadCell,
    column_called,
    is_blank,
    is_literal,
    says_no,
    says_yes,
    without_stops,
)
from demesne_rules.maps.formats.headers import (
    NO_HEADER,
    ROWS_ABOVE_HEADER,
    Header,
    Row,
    header_among,
)
from demesne_rules.maps.formats.hexkey import HexKey, quoted
from demesne_rules.maps.formats.intake import check_count
from demesne_rules.maps.formats.plots import Plot, Survey
from demesne_rules.maps.formats.workbook import Opened, open_workbook
from demesne_rules.realm.land.grid import HEX_LIMIT

_ASIDE = re.compile(r"\s*(#\s|totals?\W*$)", re.IGNORECASE)
_LIKE_A_HEX = re.compile(r"(hex\W*)?\D{0,3}\d", re.IGNORECASE)
_LETTERED = re.compile(r"(\d{4}) ?[a-z]")
_WHOLE = re.compile(r"\.0+$")
_RULE = re.compile(r"[-:=\s]+")
_DELIMITERS = ",;\t|"
_FAULTS_SHOWN = 5
_ROW_LIMIT = 3 * HEX_LIMIT
_XLSX_COLUMNS = 100
_XLSX_ROWS = 2**20
# A row with no hex number that gives only these goes on with the hex above it.
_CARRIED_ON = {"name", "settlement", "fort", "resources", "type"}


def csv_header(text: str) -> tuple[Header, str] | None:
    """The header row, and the delimiter with which it appears, if any does."""
    found = []
    for delimiter in _DELIMITERS:
        rows = _csv_rows(text[:100_000], delimiter)
        if header := header_among(islice(rows, ROWS_ABOVE_HEADER)):
            found.append((header, delimiter))
    return min(found, key=lambda each: each[0].doubt, default=None)


def read_csv(text: str, header: Header, delimiter: str) -> Survey:
    # A stray quotation mark makes one cell of all the rows that follow it.
    swallowed = re.compile(rf"[\r\n] *-?\d[-.\d]{{0,9}} *{re.escape(delimiter)}")
    if '"' not in text:
        return _read_table(header, _csv_rows(text, delimiter), ragged=False)
    paired = _quotes_are_paired(text, delimiter)

    def rows() -> Iterator[Row]:
        for number, cells in _csv_rows(text, delimiter):
            for at, cell in enumerate(cells):
                if swallowed.search(cell) and (not paired or at in header.columns.values()):
                    raise Refusal(f"In row {number}, a quotation mark is never closed.")
            yield number, cells

    return _read_table(header, rows(), ragged=False)


def _quotes_are_paired(text: str, delimiter: str) -> bool:
    file = io.StringIO(text, newline="")
    try:
        deque(csv.reader(file, delimiter=delimiter, skipinitialspace=True, strict=True), maxlen=0)
    except csv.Error:
        return False
    return True


def _csv_rows(text: str, delimiter: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        yield from _filled(reader)
    except csv.Error:
        raise Refusal(
            f"Near line {reader.line_num}, a cell is too long. Look for a stray quotation mark."
        ) from None


@contextmanager
def opened(data: bytes) -> Iterator[Opened]:
    """Sheets are parsed as they are read, so any damage may show only inside this block."""
    try:
        yield open_workbook(data)
    except Refusal:
        raise
    except Exception as error:
        # openpyxl has no exception of its own: a damaged part fails in whatever way it happens to.
        raise Refusal(
            "That is not an XLSX workbook that I can read. Save it again as XLSX or CSV."
        ) from error


def rows_of(sheet: Any, most: int = _XLSX_ROWS) -> Iterator[Row]:
    values = sheet.iter_rows(1, most, 1, _XLSX_COLUMNS, values_only=True)
    return _filled([_as_text(v) for v in row] if _has_values(row) else () for row in values)


def maps_among(sheets: Iterable[Any]) -> list[tuple[Any, Header]]:
    """The sheets that have a map's header row, the likeliest first."""
    maps = [
        (sheet, header)
        for sheet in sorted(sheets, key=lambda sheet: sheet.sheet_state != "visible")
        if (header := header_among(rows_of(sheet, ROWS_ABOVE_HEADER)))
    ]
    return sorted(maps, key=lambda each: each[1].doubt)


def read_sheets(sheets: Iterable[Any], *, merged: bool) -> Survey:
    """The likeliest map among them."""
    if not (maps := maps_among(sheets)):
        raise Refusal(NO_HEADER)
    (sheet, header), *rest = maps
    survey = _read_table(header, rows_of(sheet), ragged=True)
    notes = list(survey.notes)
    if others := [other.title for other, its in rest if "terrain" in its.columns]:
        notes.append(f"Only the sheet “{sheet.title}” was read, not {listed(others[:3], 'or')}.")
    if merged:
        notes.append(
            "Some cells are merged down a column. Only the top row of each gets its value."
        )
    return survey.with_(notes=tuple(notes))


def _has_values(row: Sequence[object]) -> bool:
    return row.count(None) < len(row)


def _as_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else unescape(str(value))


def _filled(rows: Iterable[Sequence[str]]) -> Iterator[Row]:
    return ((number, cells) for number, cells in enumerate(rows, 1) if "".join(cells).strip())


def _read_table(header: Header, rows: Iterator[Row], *, ragged: bool) -> Survey:
    """Unless `ragged`, a cell beyond the header means that a row has slipped."""
    header.check()
    body = _body(header, rows)
    columns = _without_prose(header, body)
    labels, records = _labels(columns, body), _records(columns, body)
    used = {at for _, cells in body for at, cell in enumerate(cells) if cell and cell.strip()}
    described = {at for at, cell in enumerate(header.cells) if column_called(cell) == "notes"}
    prose = sorted((used | described) - set(columns.values()))[:_XLSX_COLUMNS]
    doubtful = _doubtful_labels(labels)

    key, above, headings, faults = HexKey(), "", [], []
    spellings: dict[tuple[str, str], tuple[int, str]] = {}
    width = len(header.cells)
    for (number, cells), own_label, record in zip(body, labels, records, strict=True):
        says_more = any(record.values())
        given = own_label or says_more
        if given and cells[0].startswith(("```", "~~~")):
            raise Refusal(
                f"Row {number} is a Markdown code fence, as a chat puts round a table. "
                f"Delete the lines that start with {cells[0][:3]} and attach the file again."
            )
        if given and not ragged and len(cells) > width and "".join(cells[width:]).strip():
            faults.append(
                f"Row {number} has more cells than the header; put quotes round a value "
                "that holds the separator, such as 1,200."
            )
            continue
        is_heading = own_label and not says_more and not _LIKE_A_HEX.match(own_label)
        if is_heading or not (given or above):
            headings.append(f"{quoted(' '.join(cells))} in row {number}")
            above = ""
            continue
        label = own_label or (above if _carries_on(record) else "")
        try:
            if not label or label in doubtful:
                raise BadCell("hex", doubtful.get(label, "this is required"))
            plot = key.add(number, label, record, [*_notes(header, cells, prose)] if prose else ())
            if plot.domain or plot.region:
                _check_spelling(plot, record, number, spellings)
        except BadCell as bad:
            letter = get_column_letter(columns.get(bad.column, columns.get("x", 0)) + 1)
            faults.append(f"Row {number}, column {letter} ({bad.column}): {bad.cause}.")
        above = label
    if faults:
        more = len(faults) - _FAULTS_SHOWN
        rest = [f"And {counted(more, 'more row')}."] if more > 0 else []
        raise Refusal("\n".join(["Nothing was imported.", *faults[:_FAULTS_SHOWN], *rest]))
    if not (plots := tuple(key.plots())):
        raise Refusal(f"There are no hexes under the header in row {header.row}.")
    check_count(len(plots))
    notes = []
    if others := [quoted(_heading(header, at)) for at in prose if at not in described]:
        notes.append(f"Columns kept as private notes: {some(others)}.")
    if headings:
        notes.append(f"Skipped, as they name no hex: {some(headings, 5)}.")
    return Survey(plots=plots, notes=(*notes, *key.remarks()))


def _body(header: Header, rows: Iterator[Row]) -> list[Row]:
    """Without totals, comments, the header again, or the rule under a Markdown table's."""
    body = []
    for number, cells in rows:
        is_rule = _RULE.fullmatch("".join(cells))
        if number > header.row and not (cells == header.cells or is_rule or _ASIDE.match(cells[0])):
            body.append((number, cells))
            if len(body) > _ROW_LIMIT:
                raise Refusal(
                    f"A map can have at most {HEX_LIMIT:,} hexes, in {_ROW_LIMIT:,} rows."
                )
    return body


def _without_prose(header: Header, body: Sequence[Row]) -> dict[str, int]:
    """A column headed Secret or GM only may hold the secrets themselves, and not yes or no."""
    columns = dict(header.columns)
    if "hidden" in columns and "hidden" not in header.cells[at := columns["hidden"]].lower():
        said = _column(body, at)
        if not any(map(says_yes, said)) and not all(map(says_no, said)):
            del columns["hidden"]
    return columns


def _labels(columns: Mapping[str, int], body: Sequence[Row]) -> list[str]:
    """What each row gives for its hex."""
    if "hex" not in columns:
        xs, ys = ([_WHOLE.sub("", text) for text in _column(body, columns[axis])] for axis in "xy")
        return [f"{x or '?'}, {y or '?'}" if x or y else "" for x, y in zip(xs, ys, strict=True)]
    # A key letters the entries of one hex: 0101a, 0101b.
    labels = _column(body, columns["hex"])
    return [lettered[1] if (lettered := _LETTERED.fullmatch(each)) else each for each in labels]


def _records(columns: Mapping[str, int], body: Sequence[Row]) -> list[dict[str, str]]:
    """What else each row gives, by column."""
    records: list[dict[str, str]] = [{} for _ in body]
    for column, at in columns.items():
        if column not in ("hex", "x", "y"):
            for record, text in zip(records, _column(body, at), strict=True):
                record[column] = text
    return records


def _carries_on(record: Mapping[str, str]) -> bool:
    return all(column in _CARRIED_ON for column, text in record.items() if text)


def _column(body: Sequence[Row], at: int) -> list[str]:
    texts = [cells[at] if at < len(cells) else "" for _, cells in body]
    plain = {text: unguarded(text) for text in set(texts)}
    return [*map(plain.__getitem__, texts)]


def _cell(cells: Sequence[str], at: int) -> str:
    return unguarded(cells[at]) if at < len(cells) else ""


def _heading(header: Header, at: int) -> str:
    return _cell(header.cells, at)[:60] or f"Column {get_column_letter(at + 1)}"


def _notes(header: Header, cells: Sequence[str], columns: Iterable[int]) -> Iterator[str]:
    for at in columns:
        text, heading = _cell(cells, at), _heading(header, at)
        if column_called(heading) == "notes":
            yield text
        elif not is_blank(text):
            yield f"{heading}: {text}"


def _check_spelling(
    plot: Plot, record: Mapping[str, str], number: int, seen: dict[tuple[str, str], tuple[int, str]]
) -> None:
    """A stray full stop would otherwise split one domain or region into two."""
    for column, name in (("domain", plot.domain), ("region", plot.region)):
        if name and not is_literal(record[column]):
            row, first = seen.setdefault((column, without_stops(name)), (number, name))
            if folded(first) != folded(name):
                raise BadCell(
                    column,
                    f"“{name}” is “{first}” in row {row}; use one spelling, or if they are two, "
                    'put "straight quotes" round the one with the extra mark',
                )


def unguarded(cell: str) -> str:
    """Without the apostrophe or ="…" that keeps a spreadsheet from treating text as a number."""
    text = cell.strip()
    if not text.startswith(("=", "'")):
        return text
    if text.startswith('="') and text.endswith('"'):
        return text[2:-1]
    return re.sub(r"^'(?=['=+@\d-])", "", text) if text.startswith("'") else text


def _doubtful_labels(labels: Sequence[str]) -> dict[str, str]:
    """Hex numbers that a spreadsheet may have rewritten as amounts, each with the reason."""

    def like(pattern: str) -> list[str]:
        return list(filter(re.compile(pattern).fullmatch, labels))

    advice = "format the column as text and write it like"
    doubtful = {}
    if like(r"\d+\.0\d"):
        for label in like(r"\d+\.[1-9]"):
            doubtful[label] = f"“{label}” may have lost a final zero; {advice} 01.10 or 01.01"
    amounts = like(r"\d[.,]\d{3}|\d{3,4}[.,]00?")
    if amounts and amounts == like(r".*[.,].*"):
        for label in amounts:
            doubtful[label] = f"“{label}” looks like an amount; {advice} 1203"
    return doubtful
