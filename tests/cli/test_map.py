import json
from pathlib import Path

import pytest
from PIL import Image
from typer.testing import CliRunner

from demesne_bot.cli.main import app
from tests.harness.maps import SHEET, wxx


def demesne(*arguments):
    return CliRunner().invoke(app, arguments, catch_exceptions=False)


def hexes(*arguments):
    printed = json.loads(demesne("map", *arguments, "--json").stdout)
    return {hex_["hex"]: hex_ for hex_ in printed["hexes"]}


@pytest.fixture(autouse=True)
def _files(_no_host_settings):
    Path("realm").mkdir()
    Path("realm/land.csv").write_text(SHEET, "utf-8")
    Path("realm/s.toml").write_text(
        'name = "S"\nsystems = []\nmap = "land.csv"\n[[domains]]\nname = "Carrow"\ntreasury = 50'
    )


def test_json_gives_each_hex_with_its_neighbours_on_the_map():
    found = hexes("realm/land.csv")

    assert (found["0101"]["terrain"], found["0101"]["people"]) == ("hills", 6000)
    assert found["0101"]["neighbours"] == ["0102", "0201"]
    assert found["0201"]["neighbours"] == ["0101", "0102", "0202"]
    assert set(found) - set(hexes("realm/land.csv", "--players")) == {"0909"}


@pytest.mark.parametrize("orientation", ["COLUMNS", "ROWS"])
def test_worldographer_s_first_hex_touches_two_others(orientation):
    Path("m.wxx").write_bytes(wxx([["0"] * 3] * 3, orientation))

    assert hexes("m.wxx")["0101"]["neighbours"] == ["0102", "0201"]


def test_json_gives_forts_and_keeps_notes_from_players():
    Path("key.csv").write_text("hex,terrain,notes\n0101,hills with tower,a ghost\n0102,hills,")

    assert [(h["fort"], h["notes"]) for h in hexes("key.csv").values()] == [
        ("stone tower", "a ghost"),
        (None, None),
    ]
    assert "ghost" not in demesne("map", "key.csv", "--json", "--players").output


def test_a_picture_and_a_summary():
    result = demesne("map", "realm/land.csv", "-o", "out.png")

    assert "Hexes: 5 (1 hidden from players)" in result.stdout
    with Image.open("out.png") as image:
        assert image.format == "PNG"


def test_a_scenario_s_map_is_found_beside_it():
    (run,) = json.loads(demesne("simulate", "realm/s.toml", "--json").stdout)["runs"]

    assert hexes("realm/s.toml") == hexes("realm/land.csv")
    assert (run["domains"]["Carrow"]["treasury"], run["domains"]["Ashford"]["people"]) == (50, 6175)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["absent.csv"], "Cannot read absent.csv"),
        (["realm/land.csv", "-o", "realm/land.csv"], "must end in .png"),
        (["realm/land.csv", "-o", "absent/out.png"], "Cannot write"),
        (["loop.toml"], "must be a map file"),
        (["realm/land.csv", "--centre", "Ashford"], "Add -o map.png"),
    ],
)
def test_a_refusal_is_one_plain_message(arguments, cause):
    Path("loop.toml").write_text('name = "S"\nmap = "loop.toml"')
    result = demesne("map", *arguments)

    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr
