"""Map files made for a test."""

import gzip
import io

from openpyxl import Workbook

SHEET = """hex,terrain,name,region,domain,type,families,resources,settlement,road,river,hidden
0101,hills,Château Noir,The Downs,Ashford,borderlands,1200,"animal, vegetable",town,yes,,
0102,forest,Müllerwald,The Chase,Ashford,wilderness,35,iron,village,,yes,
0201,plains,São Brás,The Vale,Carrow,civilized,3000,vegetable,city,yes,yes,
0202,swamp,,,,,,,,,,
0909,mountains,Blackspire,The Dread Peaks,,wilderness,,,metropolis,,,yes
"""


def block(columns, rows):
    """A sheet of unclaimed plains."""
    cells = (f"{c:02}.{r:02},plains" for c in range(1, columns + 1) for r in range(1, rows + 1))
    return "\n".join(["hex,terrain", *cells])


def workbook(*sheets):
    book = Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def wxx(columns, orientation="COLUMNS", extra="", numbering="", prolog=""):
    """Each column is a list of terrain indexes, with a star if GM-only and an i if icy."""
    tiles = "".join(
        "<tilerow>\n"
        + "".join(
            f"{tile[0]}\t1\t{int('i' in tile)}\t{int('*' in tile)}\t0\tZ\n" for tile in column
        )
        + "</tilerow>"
        for column in columns
    )
    xml = (
        f"<?xml version='1.1' encoding='utf-16'?>{prolog}<map hexOrientation='{orientation}'>"
        f"<gridandnumbering {numbering}/><terrainmap>Blank\t1\tClassic/Hills Forest Mixed\t0\t"
        f"Water Sea\t2\tCrystal Spires\t3\tFlat Farmland\t4</terrainmap>"
        f"<tiles viewLevel='WORLD'>{tiles}</tiles>"
        f"{extra}</map>"
    )
    return gzip.compress(xml.encode("utf-16"))
