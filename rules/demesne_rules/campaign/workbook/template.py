"""The workbook that a DM fills in. It is a small campaign that imports as it stands."""

import tomllib
from importlib.resources import files

from openpyxl.utils import get_column_letter

from demesne_rules.engine.words.spreadsheets import Sheet, xlsx_of

_WIDEST = 44


def template() -> bytes:
    text = (files(__package__) / "template.toml").read_text(encoding="utf-8")
    return xlsx_of(*(_sheet(title, rows) for title, rows in tomllib.loads(text).items()))


def _sheet(title: str, rows: list[list[str | int]]) -> Sheet:
    """A row of one cell runs on over its empty neighbours, and so widens no column."""
    widths: dict[str, int] = {}
    for row in rows:
        for at, value in enumerate(row if len(row) > 1 else (), 1):
            letter = get_column_letter(at)
            widths[letter] = max(widths.get(letter, 9), min(len(str(value)) + 2, _WIDEST))
    return Sheet(title, rows, widths, labelled=True)
