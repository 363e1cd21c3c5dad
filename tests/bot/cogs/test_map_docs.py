"""The examples in docs/maps.md and docs/formats.md."""

import re
from pathlib import Path

import pytest

from demesne_bot.render.pictures.atlas import draw_map
from demesne_rules.campaign.map_files import read_map
from demesne_rules.campaign.map_import import import_of
from demesne_rules.campaign.scenario import read_scenario
from demesne_rules.campaign.simulation import simulate
from demesne_rules.realm.land.marks import MARKS
from demesne_rules.realm.system import REALM
from tests.harness.providing import provide
from tests.harness.realm import Realm

DOCS = Path(__file__).parents[3] / "docs"


def example(page, language):
    return re.search(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.S)[1]


def imported(language):
    realm = Realm(systems=())
    realm.give(import_of(read_map("map", example("formats.md", language).encode())))
    return realm.world


@pytest.mark.parametrize(
    ("language", "shown"),
    [("csv", "Ashford Keep in 0101"), ("text", "forest 1, mountains 1"), ("toml", "Carrow (1 hex")],
)
def test_each_format_s_example_imports(language, shown):
    assert shown in draw_map(imported(language)).alt


def test_the_scenario_is_simulated():
    (run,) = simulate(read_scenario(example("formats.md", "toml").encode()), 1, [1]).runs

    assert set(run) == {"Ashford", "Carrow"}


def test_the_example_marks_are_drawn(monkeypatch):
    exec(example("maps.md", "python"), names := {})
    provide(monkeypatch, REALM, MARKS(names["crowd_marks"]))

    assert "Marks: Crowded in 0201." in draw_map(imported("toml")).alt
