import csv
import gzip
import io
import re
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook
from openpyxl.chart import BarChart

from demesne_rules.campaign.map_files import read_map
from demesne_rules.engine.refusal import Refusal
from tests.harness.maps import SHEET, block, workbook, wxx

ROWS = list(csv.reader(io.StringIO(SHEET)))


def plots(data, name="map.csv"):
    data = data.encode() if isinstance(data, str) else data
    return {plot.hex: plot for plot in read_map(name, data).plots}


def separated(delimiter):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(ROWS)
    return text.getvalue()


def test_a_row_is_read_in_full():
    plot = plots(SHEET)["0101"]

    assert plot[1:7] == ("hills", "Château Noir", "The Downs", "Ashford", "borderlands", 6000)
    assert [resource.kind for resource in plot.resources] == ["animal", "vegetable"]
    assert plot[8:12] == ("town", (), False, False)
    assert plots(SHEET)["0102"].resources[0].kind == "mineral"


SAVED_AS = {
    "semicolons": separated(";"),
    "tabs in UTF-16": separated("\t").encode("utf-16"),
    "BOM": SHEET.encode("utf-8-sig"),
    "Windows": SHEET.replace("\n", "\r\n").encode("cp1252"),
    "title and gaps": "My map, by me\n\n" + SHEET.replace("\n0", "\n,,,\n\n0") + "Total,,,,,,4235",
    "case": SHEET.replace("hex,terrain", "Hex #,TERRAIN").replace("hills", "Forested Hills"),
    "spaces": SHEET.replace(",Ashford,", ",  Ashford ,").replace(',"animal', ', "animal'),
    "lost zero": SHEET.replace("\n0", "\n"),
    "dotted": SHEET.replace("0101", "01.01").replace("0201", '"2,1"'),
    "thousands": SHEET.replace("1200", '"1,200"').replace("3000", "3\u00a0000"),
    "scientific": SHEET.replace("1200", "1.20E+03"),
    "workbook": workbook([["Notes"]], [["My map"], [], *ROWS]),
    "numbers": workbook([[int(c) if c.isdigit() else c for c in row] for row in ROWS]),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_sheet_as_people_save_it(form):
    assert plots(SAVED_AS[form]) == plots(SHEET)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Café", "cp1252"), ("Великий Новгород", "cp1251"), ("龍の王国", "utf-8"), ("Łódź", "utf-16")],
)
def test_names_in_any_script(name, encoding):
    assert plots(f"hex,terrain,name\n0101,hills,{name}\n".encode(encoding))["0101"].name == name


@pytest.mark.parametrize(
    ("good", "bad", "cause"),
    [
        ("1200", "1.200", r"Row 2, column G \(families\): “1.200”"),
        ("1200", "-5", r"Row 2, column G"),
        ("0102", "101", r"Row 3, column A \(hex\): 0101 is already in row 2"),
        ("0102", "A7", r"Row 3, column A \(hex\): “A7” is not a hex"),
        ("0102", '"1,203"', "looks like an amount"),
        ("0102,forest", "1.03,forest\n1.1,forest", "Row 4.*may have lost a final zero"),
        ("Chase,Ashford", "Chase,Ashford.", "Row 3, column E.*use one spelling"),
        (",,,yes\n", ",,,maybe\n", r"Row 6, column L \(hidden\)"),
        ("1200", "12OO", "Row 2, column G"),
        ("0102,forest", ",forest", "Row 3, column A.*required"),
        (",,,yes\n", ",,,yes\n```", "Row 7 is a Markdown code fence"),
        (",,,yes\n", ",,,yes,7\n", "Row 6 has more cells than the header"),
        ("Müllerwald", '"Müllerwald', "quotation mark"),
        (",hidden", ",Terrain", "columns B and L each give the terrain"),
        ("hex,", "thing,", "no header row"),
    ],
)
def test_a_fault_is_reported_with_its_place(good, bad, cause):
    with pytest.raises(Refusal, match=cause):
        plots(SHEET.replace(good, bad))


@pytest.mark.parametrize("name", ["s.toml", "s"])
def test_a_scenario_with_old_mac_line_ends_is_told_so(name):
    with pytest.raises(Refusal, match="lines end in CR alone"):
        read_map(name, b'name = "S"\rhexes = []\r')


def test_a_road_s_exits_are_sides_or_neighbours():
    sheet = "hex,terrain,road,river\n0303,hills,North-East s,0302 203\n0304,hills,north,N"
    first, second = plots(sheet).values()

    assert (first.road, first.river) == (("NE", "S"), ("N", "SW"))
    assert (second.road, second.river) == (("N",), False)


TEXT_MAPPER = """# A comment
include secrets.txt
forest attributes fill="green"
<g id="x"></g>
0101 dark-green fir-forest village “Zürich” 20
0102 light-green forest-hill cliff1 name="High Cross"
0201 blue
0301 grey swamp obelisk
-01-01 sand
100.100 mountains city
010101 water
0101-0301 road
0102-0101-0100 river
0101-0102 border
"""


def test_text_mapper():
    survey = read_map("m.txt", TEXT_MAPPER.encode())

    assert {p.hex: (p.terrain, p.name, p.settlement) for p in survey.plots} == {
        "0101": ("forest", "Zürich", "village"),
        "0102": ("hills", "High Cross", ""),
        "0201": ("water", "", ""),
        "0301": ("swamp", "", ""),
        "-1.-1": ("desert", "", ""),
        "100.100": ("mountains", "", "city"),
    }
    assert [p.road for p in survey.plots[:4]] == [("SE",), False, ("NE", "NW"), ("SW",)]
    assert survey.plots[0].river == ("N", "S")
    assert set(survey.unknown) == {"obelisk", "border"}
    assert "1 include line" in survey.notes[0]


def test_a_bad_text_mapper_line_is_named():
    with pytest.raises(Refusal, match="Line 7: “02O1” is not a hex"):
        plots(TEXT_MAPPER.replace("0201", "02O1"), "m.txt")


def feature(kind, x, y, label, secret="false"):
    return (
        f"<feature type='{kind}' isGMOnly='{secret}'><location viewLevel='WORLD' x='{x}' y='{y}'/>"
        f"<label><location/>{label}</label></feature>"
    )


def test_worldographer():
    town = feature("Classic/Settlement Town", 375, 600, "Åby")
    lair = feature("Settlement City", 150, 150, "Secret lair", "true")
    road = "<shape tags='road'><p x='150' y='150'/><p x='375' y='300'/></shape>"
    extra = f"<features>{town}{lair}</features><shapes>{road}</shapes>"
    survey = read_map("m.wxx", wxx([["0", "2*"], ["1", "3"]], extra=extra))

    assert {p.hex: (p.terrain, p.name, p.settlement, p.road, p.hidden) for p in survey.plots} == {
        "0101": ("hills", "", "", ("SE",), False),
        "0102": ("water", "", "", False, True),
        "0201": (None, "", "", ("NW",), False),
        "0202": (None, "Åby", "town", False, False),
    }
    assert survey.unknown == ("Crystal Spires",)
    assert "Skipped 1 GM-only feature." in survey.notes


def test_worldographer_in_rows_exchanges_the_axes():
    extra = f"<features>{feature('Village', 600, 375, 'Mid')}</features>"
    survey = read_map("m.wxx", wxx([["0", "0"], ["2", "2"], ["1", "1"]], "ROWS", extra))

    assert survey.pointy
    assert [p.hex for p in survey.plots if p.terrain == "water"] == ["0102", "0202"]
    assert [p.hex for p in survey.plots if p.name] == ["0202"]


def test_worldographer_keeps_numbers_that_fit_the_grid():
    assert list(plots(wxx([["0"]], numbering="numberFirstCol='5' numberFirstRow='8'"))) == ["0508"]


def zipped(size):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as zip_:
        zip_.writestr("xl/workbook.xml", bytes(size))
    return file.getvalue()


def one_sheet_thrice():
    source = zipfile.ZipFile(io.BytesIO(workbook(ROWS, [], [])))
    with zipfile.ZipFile(file := io.BytesIO(), "w") as zip_:
        for name in source.namelist():
            zip_.writestr(name, re.sub(rb"sheet\d\.xml", b"sheet1.xml", source.read(name)))
    return file.getvalue()


def test_a_chart_on_a_sheet_of_its_own_is_passed_over():
    book = load_workbook(io.BytesIO(workbook(ROWS)))
    book.create_chartsheet(index=0).add_chart(BarChart())
    book.save(file := io.BytesIO())

    assert plots(file.getvalue()) == plots(SHEET)


ENTITY = "<!DOCTYPE map [<!ENTITY e SYSTEM 'secrets.txt'>]>"
REFUSED = {
    "large": (lambda: bytes(10 * 2**20 + 1), "at most 10 MiB"),
    "gzip": (lambda: gzip.compress(bytes(2**20)) * 65, "64 MiB when it is unpacked"),
    "zip": (lambda: zipped(65 * 2**20), "64 MiB when it is unpacked"),
    "rows": (lambda: block(201, 200), "at most 40,000 hexes"),
    "tiles": (lambda: wxx([["0"] * 200] * 201), "at most 40,000 hexes"),
    "paths": (lambda: "0101 hills\n" + "1.1-9999.1-" * 11 + "1.1 road", "at most 200,000 hexes"),
    "words": (lambda: "0101 hills" + "\n" * 600_000, "at most 600,000 words"),
    "sides": (lambda: "hex,terrain,road\n0101,hills," + "S " * 100, "at most six"),
    "attributes": (lambda: wxx([["0"]], extra="=" * 1_800_000), "1,800,000 XML attributes"),
    "sheets": (lambda: workbook(*[[]] * 101), "at most 100 sheets"),
    "shared part": (one_sheet_thrice, "several of its sheets are the same one"),
    "entity": (lambda: wxx([["0"]], extra="&e;", prolog=ENTITY), "not a Worldographer map"),
    "cut short": (lambda: wxx([["0"]])[:60], "not a Worldographer map"),
    "other zip": (lambda: zipped(10), "not an XLSX workbook"),
    "picture": (lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\xff\xfe", "not text|no hexes"),
    "empty": (lambda: b" \n", "empty"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_file_past_a_limit_or_damaged_is_refused(case):
    make, cause = REFUSED[case]
    with pytest.raises(Refusal, match=cause):
        plots(make(), "map")


@given(st.sampled_from([SHEET, TEXT_MAPPER]), st.integers(0, 300), st.text(max_size=8))
def test_a_mangled_file_is_read_or_refused(text, at, junk):
    try:
        survey = read_map("map", (text[:at] + junk + text[at + 3 :]).encode())
    except Refusal:
        return
    assert survey.plots


def test_a_guessed_encoding_is_reported():
    assert "save it as UTF-8" in read_map("m.csv", SAVED_AS["Windows"]).notes[0]
    assert read_map("m.csv", SAVED_AS["BOM"]).notes == ()


@pytest.mark.parametrize(("cells", "notes"), [("E2:E3", 1), ("H5:I5", 0)])
def test_cells_merged_down_a_column_are_reported(cells, notes):
    book = load_workbook(io.BytesIO(workbook(ROWS)))
    book.active.merge_cells(cells)
    book.save(file := io.BytesIO())

    assert len(read_map("m.xlsx", file.getvalue()).notes) == notes
