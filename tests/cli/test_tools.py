import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from demesne_bot.cli.main import app

SCENARIO = """
name = "The Marches"
systems = ["dominion"]

[[hexes]]
hex = "0101"
terrain = "hills"
domain = "Ashford"
families = 600
resources = ["animal", "vegetable"]

[[hexes]]
hex = "0201"
terrain = "plains"
domain = "Carrow"
families = 3000
resources = ["mineral"]

[settings.dominion]
events = "manual"
random_growth = false
steward = false

[[domains]]
name = "Ashford"
overlord = "Carrow"
confidence = 250

[[domains]]
name = "Carrow"
title = "count"
confidence = 250

[[orders]]
week = 1
domain = "Carrow"
order = "declare-holiday"
name = "Harvest Home"
"""


def demesne(*arguments):
    result = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result


def simulated(scenario, *options):
    Path("s.toml").write_text(scenario)
    return demesne("simulate", "s.toml", *options)


def test_simulate_prints_each_domain_s_figures():
    (run,) = json.loads(simulated(SCENARIO, "--months", "1", "--json").stdout)["runs"]

    assert run["domains"] == {
        "Ashford": {"people": 3030, "treasury": 1680.0, "xp": 2400, "confidence": 250},
        "Carrow": {"people": 15_150, "treasury": 11_232.0, "xp": 12_000, "confidence": 255},
    }
    assert "1,680 gp" in simulated(SCENARIO, "--months", "1").stdout


def test_simulate_tallies_every_row_in_the_rulebook_s_order():
    scenario = SCENARIO.replace('["dominion"]', '["dominion", "liege", "encounters"]')
    data = json.loads(simulated(scenario, "--months", "12", "--runs", "3", "--json").stdout)

    assert len(data["runs"]) == 3
    harvests = data["tallies"]["liege.harvest"]
    assert list(harvests) == ["famine", "poor", "average", "good", "bountiful"]
    assert sum(harvests.values()) == 6
    assert sum(data["tallies"]["encounters.civilized"].values()) > 0


def test_simulate_reports_an_order_that_was_refused():
    result = simulated(
        SCENARIO.replace('domain = "Carrow"\norder', 'domain = "Elm"\norder'), "--json"
    )
    assert "week 1, declare-holiday: There is no domain called “Elm”" in result.stderr


def test_simulate_names_a_file_that_it_cannot_read():
    result = CliRunner().invoke(app, ["simulate", "gone.toml"])
    assert (result.exit_code, result.stderr) == (
        1,
        "Cannot read gone.toml: No such file or directory.\n",
    )


@pytest.fixture
def listed():
    return json.loads(demesne("commands", "--json").stdout)


async def test_commands_prints_what_is_synced(listed, server):
    systems = "dominion, liege, holdings, encounters, mandate"
    await server.dm.slash(server.hall, "campaign setup", systems=systems)
    last = {r.path: r.json for r in server.env.http_requests if r.path.endswith("/commands")}
    synced = [command for commands in last.values() for command in commands]
    assert sorted(listed, key=str) == sorted(synced, key=str)


def test_commands_prints_a_table():
    assert "/declare-holiday" in demesne("commands").stdout
    assert not list(Path().iterdir())


def test_the_demo_plays_a_year_and_leaves_the_user_s_database_alone(monkeypatch):
    monkeypatch.setenv("DEMESNE_DATABASE", "mine.db")
    Path("config.toml").write_text("this is not even TOML")

    output = demesne("demo").stdout

    for part in (
        "#court-dunmere",
        "Winter's weather",
        "Year-end confidence check",
        "Year 2 begins",
        "[Open some to read, edit or drop ▾]",
        "DM clicks [Approve all]",
        "So far",
    ):
        assert part in output
    assert "#court-carrow" not in output
    assert "<@" not in output
    assert [path.name for path in Path().iterdir()] == ["config.toml"]


@pytest.mark.usefixtures("no_workers")
def test_the_full_demo_prints_every_month_of_every_court():
    output = demesne("demo", "--full", "--seed", "2").stdout

    for domain in ("Ashford", "Carrow", "Dunmere"):
        assert output.count(f"Statement of {domain} for") >= 12
