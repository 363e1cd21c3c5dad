"""Maps kept as CSV or XLSX."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from openpyxl import Workbook
from openpyxl.utils import get_column_letter

from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import counted, folded, listed
from demesne_rules.maps.formats.cells import BadCell, column_called, read_plot
from demesne_rules.maps.formats.intake import check_count
from demesne_rules.maps.formats.plots import Plot, Survey
from demesne_rules.maps.formats.workbook import open_workbook

Row = tuple[int, Sequence[str]]
"""Its number as the spreadsheet shows it, and its cells."""

NO_HEADER = "I found no header row. One of the first rows must name the columns hex and terrain."

_ASIDE = re.compile(r"\s*(#\s|totals?\W*$)", re.IGNORECASE)
_DELIMITERS = ",;\t|"
_ROWS_ABOVE_HEADER = 30
_FAULTS_SHOWN = 5
_XLSX_COLUMNS = 100
_XLSX_ROWS = 2**20


def delimiter_of(text: str) -> str | None:
    """The one with which a header row appears, if any does."""
    for delimiter in _DELIMITERS:
        top = islice(_csv_rows(text[:100_000], delimiter), _ROWS_ABOVE_HEADER)
        if any(_is_header(cells) for _, cells in top):
            return delimiter
    return None


def read_csv(text: str, delimiter: str) -> Survey:
    # A stray quotation mark makes one cell of all the rows that follow it.
    swallowed = re.compile(rf"[\r\n] *-?\d[-.\d]{{2,9}} *{re.escape(delimiter)}")

    def rows() -> Iterator[Row]:
        for number, cells in _csv_rows(text, delimiter):
            if any(map(swallowed.search, cells)):
                raise Refusal(f"In row {number}, a quotation mark is never closed.")
            yield number, cells

    return _read_table(rows(), ragged=False)


def _csv_rows(text: str, delimiter: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        yield from _filled(reader)
    except csv.Error:
        raise Refusal(
            f"Near line {reader.line_num}, a cell is too long. Look for a stray quotation mark."
        ) from None


def read_xlsx(data: bytes) -> Survey:
    """The first sheet with a header row."""
    try:
        book, merged = open_workbook(data)
        survey = _read_workbook(book)
    except Refusal:
        raise
    except Exception as error:
        # openpyxl has no exception of its own: a damaged part fails in whatever way it happens to.
        raise Refusal(
            "That is not an XLSX workbook that I can read. Save it again as XLSX or CSV."
        ) from error
    note = "Some cells are merged down a column. Only the top row of each gets its value."
    return survey.with_(notes=(*survey.notes, note)) if merged else survey


def _read_workbook(book: Workbook) -> Survey:
    def rows(sheet: Any, most: int) -> Iterator[Row]:
        values = sheet.iter_rows(1, most, 1, _XLSX_COLUMNS, values_only=True)
        return _filled([_as_text(v) for v in row] if _has_values(row) else () for row in values)

    maps = [
        sheet
        for sheet in sorted(book.worksheets, key=lambda sheet: sheet.sheet_state != "visible")
        if any(_is_header(cells) for _, cells in rows(sheet, _ROWS_ABOVE_HEADER))
    ]
    if not maps:
        raise Refusal(NO_HEADER)
    survey = _read_table(rows(maps[0], _XLSX_ROWS), ragged=True)
    if others := [sheet.title for sheet in maps[1:4]]:
        note = f"Only the sheet “{maps[0].title}” was read, not {listed(others, 'or')}."
        return survey.with_(notes=(*survey.notes, note))
    return survey


def _has_values(row: Sequence[object]) -> bool:
    return row.count(None) < len(row)


def _as_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)


def _filled(rows: Iterable[Sequence[str]]) -> Iterator[Row]:
    return ((number, cells) for number, cells in enumerate(rows, 1) if "".join(cells).strip())


def _is_header(cells: Sequence[str]) -> bool:
    return {"hex", "terrain"} <= set(map(column_called, cells[:1000]))


def _read_table(rows: Iterator[Row], *, ragged: bool) -> Survey:
    """Unless `ragged`, a cell beyond the header means that a row has slipped."""
    top, header = next(row for row in rows if _is_header(row[1]))
    columns = _columns(top, header)
    body: list[Row] = []
    for number, cells in rows:
        mine = any(cells[at].strip() for at in columns.values() if at < len(cells))
        if mine and cells != header and not _ASIDE.match(cells[0]):
            body.append((number, cells))
            check_count(len(body))
    if not body:
        raise Refusal(f"There are no hexes under the header in row {top}.")

    records = [
        {column: _unguarded(cells[at]) if at < len(cells) else "" for column, at in columns.items()}
        for _, cells in body
    ]
    doubtful = _doubtful_labels([record["hex"] for record in records])
    plots: dict[str, tuple[int, Plot]] = {}
    spellings: dict[tuple[str, str], tuple[int, str]] = {}
    faults = []
    for (number, cells), record in zip(body, records, strict=True):
        if not ragged and "".join(cells[len(header) :]).strip():
            faults.append(
                f"Row {number} has more cells than the header; put quotes round a value "
                "that holds the separator, such as 1,200."
            )
            continue
        try:
            if record["hex"] in doubtful:
                raise BadCell("hex", doubtful[record["hex"]])
            plot = read_plot(record)
            first, same = plots.setdefault(plot.hex, (number, plot))
            if same != plot:
                raise BadCell("hex", f"{plot.hex} is already in row {first}")
            _check_spelling(plot, number, spellings)
        except BadCell as bad:
            letter = get_column_letter(columns[bad.column] + 1)
            faults.append(f"Row {number}, column {letter} ({bad.column}): {bad.cause}.")
    if faults:
        more = len(faults) - _FAULTS_SHOWN
        rest = [f"And {counted(more, 'more row')}."] if more > 0 else []
        raise Refusal("\n".join(["Nothing was imported.", *faults[:_FAULTS_SHOWN], *rest]))
    skipped = [f"“{h.strip()[:30]}”" for h in header if h.strip() and not column_called(h)]
    notes = [f"Columns skipped: {listed(skipped[:10])}."] if skipped else []
    return Survey(plots=tuple(plot for _, plot in plots.values()), notes=tuple(notes))


def _check_spelling(plot: Plot, number: int, seen: dict[tuple[str, str], tuple[int, str]]) -> None:
    """A stray full stop would otherwise split one domain or region into two."""
    for column, name in (("domain", plot.domain), ("region", plot.region)):
        if name:
            row, first = seen.setdefault((column, folded(name).strip(".,;: ")), (number, name))
            if first != name and folded(first) != folded(name):
                raise BadCell(column, f"“{name}” is “{first}” in row {row}; use one spelling")


def _columns(number: int, header: Sequence[str]) -> dict[str, int]:
    """Each known column's position."""
    found: dict[str, list[int]] = {}
    for at, heading in enumerate(header[:1000]):
        if column := column_called(heading):
            found.setdefault(column, []).append(at)
    for column, places in found.items():
        if len(places) > 1:
            letters = listed(get_column_letter(at + 1) for at in places[:5])
            raise Refusal(f"Row {number}: columns {letters} each give the {column}. Rename one.")
    return {column: places[0] for column, places in found.items()}


def _unguarded(cell: str) -> str:
    """Without the apostrophe or ="…" that keeps a spreadsheet from treating text as a number."""
    text = cell.strip()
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
    if amounts == like(r".*[.,].*"):
        for label in amounts:
            doubtful[label] = f"“{label}” looks like an amount; {advice} 1203"
    return doubtful
