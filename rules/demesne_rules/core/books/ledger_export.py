"""A domain's ledger as a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Iterator
from decimal import Decimal

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

from demesne_rules.core.calendar import date_name
from demesne_rules.core.ledger import Change, is_money
from demesne_rules.core.money import GP

Row = list[str | int | Decimal]

_WIDTHS = {
    "Week": 7,
    "Date": 24,
    "Figure": 20,
    "Change": 14,
    "Balance": 14,
    "Unit": 6,
    "Why": 36,
    "Working": 60,
}
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def ledger_csv(changes: Iterable[Change]) -> bytes:
    """With a byte-order mark, without which Excel misreads accents."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_guarded, row) for row in _rows(changes))
    return text.getvalue().encode("utf-8-sig")


def ledger_xlsx(changes: Iterable[Change]) -> bytes:
    book = Workbook(write_only=True)
    sheet = book.create_sheet("Ledger")
    sheet.freeze_panes = "A2"
    for letter, width in zip("ABCDEFGH", _WIDTHS.values(), strict=True):
        sheet.column_dimensions[letter].width = width
    for row in _rows(changes):
        cells = [WriteOnlyCell(sheet) for _ in row]
        for cell, value in zip(cells, row, strict=True):
            cell.value = None if value == "" else value
            if isinstance(cell.value, str):
                # Left to itself, openpyxl takes text that starts with = for a formula.
                cell.data_type = "s"
            elif isinstance(cell.value, Decimal):
                cell.number_format = "#,##0.00"
        sheet.append(cells)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _rows(changes: Iterable[Change]) -> Iterator[Row]:
    yield list(_WIDTHS)
    for change in changes:
        money = is_money(change.figure)
        amounts = [Decimal(n) / GP if money else n for n in (change.amount, change.after)]
        words = (ILLEGAL_CHARACTERS_RE.sub("", text) for text in (change.why, change.working))
        yield [
            change.week + 1,
            date_name(change.week),
            change.figure,
            *amounts,
            "gp" * money,
            *words,
        ]


def _guarded(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else value
