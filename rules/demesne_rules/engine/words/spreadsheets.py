"""Writing rows as a spreadsheet in which text is never a formula."""

import csv
import io
import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import NamedTuple

from openpyxl import Workbook
from openpyxl.cell import Cell, WriteOnlyCell
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

Value = str | int | Decimal

_FORMULA_STARTS = ("=", "+", "-", "@", "'", "\t", "\r")
_NOT_XML = re.compile(r"[\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def guarded(value: Value) -> Value:
    """Text that a spreadsheet would work out gets an apostrophe before it."""
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else value


def csv_of(rows: Iterable[Iterable[Value]]) -> bytes:
    """With a byte-order mark, without which Excel misreads accents."""
    text = io.StringIO()
    csv.writer(text).writerows(map(guarded, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _for_xml(text: str) -> str:
    """A workbook spells a character that XML forbids as `_xFFFF_`, and so escapes the like."""
    return _NOT_XML.sub(lambda m: f"_x{ord(m[0]):04X}_", ILLEGAL_CHARACTERS_RE.sub("", text))


class Sheet(NamedTuple):
    title: str
    rows: Iterable[Iterable[Value]]
    widths: Mapping[str, int]
    labelled: bool = False
    """Freezes the first column and keeps it text, so that an edit leaves 0101 whole."""


def xlsx_of(*sheets: Sheet) -> bytes:
    book = Workbook(write_only=True)
    for sheet in sheets:
        _write(book, sheet)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _write(book: Workbook, contents: Sheet) -> None:
    title, rows, widths, labelled = contents
    sheet = book.create_sheet(title)
    sheet.freeze_panes = "B2" if labelled else "A2"
    for letter, width in widths.items():
        sheet.column_dimensions[letter].width = width

    def cell(value: Value, is_label: bool) -> Cell | None:
        if value == "":
            return None
        made = WriteOnlyCell(sheet)
        made.value = _for_xml(value) if isinstance(value, str) else value
        if isinstance(value, str):
            # Left to itself, openpyxl takes text that starts with = for a formula.
            made.data_type = "s"
        if is_label or isinstance(value, Decimal):
            made.number_format = "@" if is_label else "#,##0.00"
        return made

    for row in rows:
        sheet.append([cell(value, labelled and not n) for n, value in enumerate(row)])
