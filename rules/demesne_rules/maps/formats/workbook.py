"""Opening an XLSX file within the limits."""

import io
import re
import warnings
from typing import Any, NamedTuple
from zipfile import ZipFile

from openpyxl import Workbook
from openpyxl.reader.excel import ExcelReader

from demesne_rules.engine.refusal import Refusal
from demesne_rules.maps.formats.intake import check_unpacked, check_xml

_SHEET_LIMIT = 100
_TAG_LIMIT = 4_000_000
_SHEET = re.compile(rb"[<:]sheet\s")
_MERGED_DOWN = re.compile(rb'<mergeCell ref="[A-Z]+(\d+):[A-Z]+(?!\1")\d')

# openpyxl warns of each style and extension that it drops, and only the values matter here.
warnings.filterwarnings("ignore", module="openpyxl")


class Opened(NamedTuple):
    book: Workbook
    merged: bool
    """Whether any cells are merged down a column."""


class _Reader(ExcelReader):
    """The limits count each part once, so no part may be read again for each that points at it."""

    def read_worksheets(self) -> None:
        parts = [link.target for _, link in self.parser.find_sheets()]
        if len(set(parts)) < len(parts):
            raise Refusal(
                "That workbook is damaged: several of its sheets are the same one. "
                "Save it again as XLSX or CSV."
            )
        super().read_worksheets()

    def read_chartsheet(self, sheet: Any, rel: Any) -> None:
        """Skipped, since a chart holds no hexes and can point at one drawing many times."""


def open_workbook(data: bytes) -> Opened:
    """Formulas give their saved values, and no link is followed."""
    with ZipFile(io.BytesIO(data)) as archive:
        check_unpacked(sum(member.file_size for member in archive.infolist()))
        parts = [archive.read(member) for member in archive.infolist()]
    check_xml(parts, _TAG_LIMIT, "Save just the map's sheet, or save it as CSV.")
    if sum(len(_SHEET.findall(part)) for part in parts) > _SHEET_LIMIT:
        raise Refusal(f"A workbook can have at most {_SHEET_LIMIT} sheets. Save just the map's.")
    reader = _Reader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    reader.read()
    return Opened(reader.wb, any(map(_MERGED_DOWN.search, parts)))
