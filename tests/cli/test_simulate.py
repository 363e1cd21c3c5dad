"""The spread of many runs, house rules on the command line, and the examples in their manual."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest
from PIL import Image, ImageColor
from typer.testing import CliRunner

from demesne_bot.cli.main import app
from demesne_bot.cli.parallel import run_all
from demesne_bot.render.pictures.comparison import COLOURS
from demesne_rules.campaign.scenario import read_scenario
from demesne_rules.campaign.simulation import Spread
from tests.cli.test_tools import SCENARIO, demesne, simulated

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs/house-rules.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"```(\w+)\n(.*?)```", MANUAL, re.DOTALL)
CHANCY = SCENARIO.replace('["dominion"]', '["dominion", "encounters"]').replace("= false", "= true")


def refused(*arguments):
    result = CliRunner().invoke(app, ["simulate", *arguments], catch_exceptions=False)
    assert result.exit_code == 1
    return result.stderr


def test_a_spread_is_made_of_values_that_came_up():
    assert Spread.of(range(100, 0, -1)) == (1, 10, 50, 90, 100)
    assert Spread.of([5, 9, 7]) == (5, 5, 7, 9, 9)
    assert Spread.of([4]) == (4, 4, 4, 4, 4)


def test_the_table_gives_the_spread_of_the_runs():
    options = ("--months", "2", "--runs", "3")
    runs = json.loads(simulated(CHANCY, *options, "--json").stdout)["runs"]
    least, median, most = sorted(run["domains"]["Ashford"]["people"] for run in runs)

    result = simulated(CHANCY, *options)

    row = next(line for line in result.stdout.splitlines() if "Ashford" in line)
    assert least < most
    assert re.findall(r"\d[\d,]*", row) == [f"{n:,}" for n in (least, least, median, most, most)]
    assert result.stderr == ""


def test_two_cores_give_the_same_results_as_one():
    options = ("--months", "2", "--runs", "5", "--json", "--jobs")

    assert simulated(CHANCY, *options, "2").stdout == simulated(CHANCY, *options, "1").stdout


def test_a_file_of_house_rules_replaces_the_scenario_s():
    def treasury(*options):
        scenario = SCENARIO + '[house_rules.dominion]\nsalt_tax = 0\ntithe = "1/4"'
        (run,) = json.loads(simulated(scenario, "--months", "1", "--json", *options).stdout)["runs"]
        return run["domains"]["Ashford"]["treasury"]

    Path("rules.toml").write_text("dominion.tithe = 0")

    # Of 2,400 gp, the church takes a quarter; or the liege takes the printed fifth.
    assert (treasury(), treasury("--house-rules", "rules.toml")) == (1800, 1920)


def test_a_chart_is_drawn_even_of_nothing():
    simulated('name = "Empty"', "--months", "0", "--chart", "a.png", "--history", "b.png")

    assert Image.open("a.png").format == Image.open("b.png").format == "PNG"


def test_the_history_is_the_first_run_s_month_by_month():
    results = run_all(read_scenario(CHANCY.encode()), 2, range(1, 3), jobs=1)

    months, end = results.history["Ashford"], results.runs[0]["Ashford"]
    assert [month.week for month in months] == [0, 4, 8]
    assert months[-1] == (8, end.treasury, end.people, 1)


def test_the_history_is_drawn_with_a_colour_for_each_domain():
    marches = str(ROOT / "rules/demesne_rules/scenarios/marches.toml")

    demesne("simulate", marches, "--months", "2", "--history", "run.png")

    drawn = {colour for _, colour in Image.open("run.png").getcolors(2**24)}
    assert [ImageColor.getrgb(each) in drawn for each in COLOURS[:4]] == [True, True, True, False]


def test_a_chart_s_name_is_checked_before_the_runs():
    assert "must end in .png" in refused("gone.toml", "--chart", "chart.jpg")
    assert "there is no folder" in refused("gone.toml", "--chart", "nowhere/chart.png")
    assert "must end in .png" in refused("gone.toml", "--history", "chart.jpg")
    assert "different files" in refused("gone.toml", "--history", "a.png", "--chart", "a.png")


@pytest.mark.parametrize("number", [n for n, (kind, _) in enumerate(BLOCKS) if kind == "toml"])
def test_each_file_in_the_manual_does_what_it_says(number):
    example, (kind, printed) = BLOCKS[number][1], BLOCKS[number + 1]
    Path("s.toml").write_text(CHANCY)
    Path("example.toml").write_text(example, encoding="utf-8")
    is_scenario = example.startswith("name")
    files = ["example.toml"] if is_scenario else ["s.toml", "--house-rules", "example.toml"]

    if kind == "text":
        assert refused(*files) == printed
    else:
        assert "with house rules" in demesne("simulate", *files, "--months", "1").stdout


def test_the_manual_s_command_draws_its_chart():
    (command,) = [block for kind, block in BLOCKS if kind == "sh"]
    shutil.copy(ROOT / "rules/demesne_rules/scenarios/marches.toml", ".")
    Path("house-rules.toml").write_text(BLOCKS[0][1])

    result = demesne(*shlex.split(command)[1:], "--runs", "2")

    assert "Median" in result.stdout
    colours = {colour for _, colour in Image.open("spread.png").getcolors(2**24)}
    assert {(0x00, 0x72, 0xB2), (0xD5, 0x5E, 0x00), (0x00, 0x9E, 0x73)} <= colours
