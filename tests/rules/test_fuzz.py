"""Any file gives a result or a Refusal. Each example is a sound file that has been damaged."""

import csv
import gzip
import io
import re
import zipfile
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from demesne_rules.campaign.house_rules.files import read_house_rules
from demesne_rules.campaign.map_files import read_map
from demesne_rules.campaign.scenario import Scenario
from demesne_rules.campaign.setup import Begin
from demesne_rules.campaign.simulation import simulate
from demesne_rules.engine.refusal import Refusal
from tests.harness.fuzz import FUZZ
from tests.harness.maps import SHEET, workbook, wxx

TEXT_MAPPER = """include gnomeyland.txt
0101 light-green fir-forest "Elm Wood" 30
0102 mountain town name="Åby"
02.01 swamp
-01-01 water
010101 hills
0101-0102-0201 road
0102-0201 river
"""
HOUSE_RULES = """[dominion]
tithe = "1/8"
standard_income = 8.5
events_a_year = "1d4+1"
natural.Comet.remove = true
[dominion.unnatural."Witch hunt"]
chance = 20
kind = "bad"
news = ["Pyres are built in {region}."]
[[encounters.creatures]]
name = "ogre"
cr = "1/2"
terrains = ["hills"]
[encounters.spells]
5 = ["Scrying"]
[liege.weather.rows]
drought.span = [3, 6]
average = { span = [7, 8], next = "2d6" }
[holdings.levels.2]
needs = [2, "village"]
"""
SCENARIO = """name = "The Marches"
systems = ["dominion", "encounters", "holdings", "liege", "mandate"]
hexes = [
  { hex = "0101", terrain = "hills", domain = "Ashford", families = 600, resources = ["animal"] },
  { hex = "0201", terrain = "plains", domain = "Carrow", people = 900, road = "NW", hamlets = 2 },
]
[settings.dominion]
events = "raw"
steward_wage = 90
[settings.campaign]
hex_miles = 24
[[domains]]
name = "Ashford"
overlord = "Carrow"
confidence = 250
treasury = 1000
household = 20
[[domains]]
name = "Carrow"
title = "count"
forts = [{ kind = "manorhouse", hex = "0201", garrison = 20 }]
[[orders]]
week = 1
domain = "Carrow"
order = "tax"
rate = 2
[house_rules.dominion]
tithe = "1/8"
"""
SHAPES = (
    "<features><feature type='Town' isGMOnly='false'><location viewLevel='WORLD' x='375' y='300'/>"
    "<label>Åby</label></feature></features>"
    "<shapes><shape tags='road'><p x='150' y='150'/><p x='375' y='300'/></shape></shapes>"
)
WXX = gzip.decompress(
    wxx([["0", "2*"], ["1", "3"]], extra=SHAPES, numbering="numberFirstCol='1' numberFirstRow='1'")
).decode("utf-16")
with zipfile.ZipFile(io.BytesIO(workbook(csv.reader(SHEET.splitlines())))) as book:
    XLSX_PARTS = {name: book.read(name).decode() for name in book.namelist()}

AWKWARD = [
    *("", "0", "-1", "1.5", "1e309", "nan", "inf", "-inf", "9" * 9, "9" * 18, "9" * 5000, "٣", "²"),
    *(
        "0x" + "f" * 5000,
        "1/0",
        "true",
        "1979-05-27",
        "07:32:00",
        "[]",
        "{}",
        "[[1]]",
        '{ a = "b" }',
    ),
    *(
        '""',
        '" "',
        '"x"',
        '"\\u0000"',
        "\0",
        "\r",
        "\n",
        "\t",
        "\ufeff",
        "İ",
        "ß",
        "ﷺ" * 20,
        "x" * 3000,
    ),
    *(
        "{0}",
        "self",
        "tag",
        "map",
        "key",
        "remove",
        "rows",
        "Ashford",
        "water",
        "0101",
        "9999.9999",
    ),
    *("[" * 600, "a." * 600, "&#0;", "&#xD800;", "A1048577", "XFD1", "ROWS"),
]
TOKEN = re.compile(r'"[^"\n]*"|\w+|.', re.DOTALL)


@st.composite
def damaged(draw, text):
    """With words replaced, by awkward ones or by others of its own, or with spans cut or moved."""
    pattern = draw(st.sampled_from([TOKEN, re.compile(r"\w+|.", re.DOTALL)]))
    tokens = pattern.findall(text)
    words = [at for at, token in enumerate(tokens) if len(token) > 1 or token.isalnum()]
    anywhere = st.integers(0, len(tokens) - 1)
    for _ in range(draw(st.integers(1, 3))):
        own = anywhere.map(lambda at: "".join(tokens[at : at + draw(st.sampled_from([1, 1, 12]))]))
        new = draw(st.sampled_from(AWKWARD) | own | st.text(max_size=4))
        tokens[draw(st.sampled_from(words) | st.sampled_from(words) | anywhere)] = new
    return "".join(tokens)


@st.composite
def corrupted(draw, files):
    """Now and then with bytes overwritten, or cut short."""
    data = draw(files)
    if not data or draw(st.integers(0, 5)) < 5:
        return data
    at, junk = draw(st.integers(0, len(data) - 1)), draw(st.binary(max_size=4))
    return data[:at] + (junk and junk + data[at + len(junk) :])


def saved(text):
    encodings = st.sampled_from(["utf-8", "utf-8", "utf-8-sig", "utf-16", "cp1252"])
    return st.builds(str.encode, damaged(text), encodings, st.just("replace"))


@st.composite
def workbooks(draw):
    part = draw(st.just("xl/worksheets/sheet1.xml") | st.sampled_from(sorted(XLSX_PARTS)))
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, text in (XLSX_PARTS | {part: draw(damaged(XLSX_PARTS[part]))}).items():
            archive.writestr(zipfile.ZipInfo(name), text)
    return file.getvalue()


FILES = {
    "map.csv": saved(SHEET),
    "map.xlsx": workbooks(),
    "map.txt": saved(TEXT_MAPPER),
    "map.wxx": damaged(WXX).map(lambda xml: gzip.compress(xml.encode("utf-16"), mtime=0)),
    "scenario.toml": saved(SCENARIO),
    "house-rules.toml": saved(HOUSE_RULES),
}


def play(name, data):
    """Read the file, and start a campaign from it."""
    if name == "house-rules.toml":
        scenario = Scenario(name="Fuzz", house_rules=read_house_rules(data))
    elif not isinstance(scenario := read_map(name, data), Scenario):
        scenario = Scenario(name="Fuzz").on_land(scenario.plots)
    # The journal keeps the order as JSON.
    assert Begin(scenario=scenario).model_dump_json()
    return simulate(scenario, 1, [1])


@pytest.mark.parametrize("name", FILES)
@settings(max_examples=25 * FUZZ, suppress_health_check=list(HealthCheck))
@given(st.data())
def test_a_damaged_file_gives_a_result_or_a_refusal(name, data):
    file = data.draw(corrupted(FILES[name]))
    with suppress(Refusal):
        assert len(play(name, file).runs) == 1


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("map.csv", SHEET),
        ("map.txt", TEXT_MAPPER),
        ("scenario.toml", SCENARIO),
        ("house-rules.toml", HOUSE_RULES),
    ],
    ids=lambda value: value[:16],
)
def test_the_files_are_sound_before_they_are_damaged(name, text):
    assert play(name, text.encode()).refusals == []
