"""Whatever could be typed or written in a file for the first release is still accepted."""

import gzip

import pytest

from demesne_rules.campaign.house_rules.files import read_house_rules
from demesne_rules.campaign.scenario import OrderEntry
from demesne_rules.engine.tables.moved import MOVED
from demesne_rules.realm.projects.ending import CancelProject
from tests.harness.names import names
from tests.harness.saga import FIXTURES


def released(file):
    return gzip.decompress((FIXTURES / "1-full" / file).read_bytes())


def as_moved(name):
    for key, place in MOVED.items():
        old = f"house rule {'.'.join(key)}"
        if name == old or name.startswith(f"{old}."):
            return f"house rule {'.'.join(place)}{name.removeprefix(old)}"
    return name


async def test_no_name_has_gone_and_no_command_needs_a_new_option():
    old, new = set(released("names.txt.gz").decode().splitlines()), await names()
    assert sorted(set(map(as_moved, old)) - new) == []
    required = (name for name in new - old if name.endswith(" is required"))
    assert [name for name in required if name.rsplit(" ", 3)[0] in old] == []


def test_the_released_tables_are_accepted_as_house_rules():
    assert read_house_rules(released("tables.toml.gz"))


@pytest.mark.parametrize("tag", ["cancel-project", "holdings-cancel"])
def test_a_scenario_cancels_a_project_by_either_name(tag):
    entry = OrderEntry(week=2, order=tag, domain="Ashford", project="mill")
    assert entry.build() == CancelProject(domain="Ashford", project="mill")
