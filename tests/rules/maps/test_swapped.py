"""A map whose even columns are the higher keeps its own numbers."""

import re
from pathlib import Path

import pytest

import demesne_rules
from demesne_rules.engine.refusal import Refusal
from demesne_rules.maps.editing import EditWay
from demesne_rules.maps.formats.export import as_csv
from demesne_rules.realm.land.grid import SIDES, Place, SwappedPlace
from demesne_rules.realm.land.hexes import Hex, hexes_near
from demesne_rules.realm.military.field.routes import quickest_route
from tests.harness.realm import Realm
from tests.rules.maps.test_importing import edit, land, order, warning

GRASS = "".join(f"0{column}0{row} grass\n" for column in (1, 2, 3) for row in (1, 2, 3))
SWAPPED = f"option swap-even-odd\n{GRASS}"


def touching(realm, key):
    return {hex_.id for hex_ in hexes_near(realm.world, realm.world.get(Hex, key), 1)} - {key}


@pytest.fixture
def realm():
    realm = Realm(systems=())
    realm.give(order(f"{SWAPPED}0101-0202 river"))
    return realm


@pytest.mark.parametrize("column", [-1, 0, 1, 2])
def test_it_is_the_usual_grid_one_column_along(column):
    def along(places):
        return [(place.column + 1, place.row) for place in places]

    here, usual = SwappedPlace(column, 3), Place(column + 1, 3)

    assert along(here.within(2)) == usual.within(2)
    assert along(map(here.beyond, SIDES)) == list(map(usual.beyond, SIDES))
    assert along(here.line_to(Place(7, 1))) == usual.line_to(Place(8, 1))


def test_paths_and_marches_follow_it(realm):
    realm.give(EditWay(way="road", through="0101 0202"))
    corner, middle = (realm.world.get(Hex, key) for key in ("0101", "0202"))

    assert touching(realm, "0101") == {"0102", "0201", "0202"}
    assert (corner.road_sides, corner.river_sides) == (("SE",), ("SE",))
    assert quickest_route(realm.world, "0101", middle, set()) == ("0202",)


def test_new_hexes_and_the_export_keep_it(realm):
    edit(realm, "0401", terrain="hills")
    fresh = Realm(systems=())
    fresh.give(order(as_csv(realm.world)))

    assert touching(fresh, "0401") == {"0301"}
    assert land(fresh) == land(realm)


def test_a_file_on_the_other_grid_says_so_and_changes_every_hex(realm):
    assert "every hex gets other neighbours" in warning(realm, order("0101 grass"))
    realm.give(order("0101 grass"))

    assert not any(hex_.swapped for hex_ in realm.world.all(Hex))
    with pytest.raises(Refusal, match="says both"):
        Realm(systems=()).give(order("hex,terrain,swapped\n0101,hills,yes\n0102,hills,no"))


def test_no_rule_measures_from_a_bare_hex_number():
    """It would be on the usual grid whatever the map's is. Use `grid_place(world, number)`."""
    bare = re.compile(r"(= |, )read_place\([\w.]+\)$|read_place\([\w.]+\)\.(?!id|column|row)", re.M)
    root = Path(demesne_rules.__file__).parent
    rules = (path for path in root.rglob("*.py") if path.parent.name != "land")
    # Generated land has no world yet, and is always on the usual grid.
    rules = (path for path in rules if path != root / "campaign" / "generated.py")

    assert [path.name for path in rules if bare.search(path.read_text("utf-8"))] == []
