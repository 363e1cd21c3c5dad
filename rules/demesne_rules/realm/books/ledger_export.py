"""A domain's ledger as a spreadsheet."""

from collections.abc import Iterable, Iterator
from decimal import Decimal

from demesne_rules.engine.calendar import Calendar
from demesne_rules.engine.ledger import Change, is_money
from demesne_rules.engine.money import GP
from demesne_rules.engine.words.spreadsheets import Sheet, Value, csv_of, xlsx_of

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


def ledger_csv(calendar: Calendar, changes: Iterable[Change]) -> bytes:
    return csv_of(_rows(calendar, changes))


def ledger_xlsx(calendar: Calendar, changes: Iterable[Change]) -> bytes:
    widths = dict(zip("ABCDEFGH", _WIDTHS.values(), strict=True))
    return xlsx_of(Sheet("Ledger", _rows(calendar, changes), widths))


def _rows(calendar: Calendar, changes: Iterable[Change]) -> Iterator[list[Value]]:
    yield list(_WIDTHS)
    for change in changes:
        money = is_money(change.figure)
        amounts = [Decimal(n) / GP if money else n for n in (change.amount, change.after)]
        yield [
            change.week + 1,
            calendar.date_name(change.week),
            change.figure,
            *amounts,
            "gp" if money else "",
            change.why,
            change.working,
        ]
