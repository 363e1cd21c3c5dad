"""Text Mapper and Worldographer files are read as those programs draw them."""

import pytest

from demesne_rules.campaign.map_files import read_map
from demesne_rules.campaign.map_import import import_of
from demesne_rules.engine.refusal import Refusal
from demesne_rules.maps.views.marks import marks_on
from demesne_rules.realm.land.marks import FORT
from tests.harness.maps import wxx
from tests.harness.realm import Realm

GRASS = "".join(f"0{column}0{row} grass\n" for column in range(1, 6) for row in range(1, 6))
FARMS = [["4"] * 4] * 4


def read(text):
    return read_map("map.txt", text.encode())


def with_road(survey):
    return " ".join(plot.hex for plot in survey.plots if plot.road is not False)


@pytest.mark.parametrize(
    ("path", "hexes"),
    [
        ("0103-0503", "0103 0203 0303 0403 0503"),
        ("0101-0504", "0101 0201 0302 0402 0503 0504"),
        ("0504-0101", "0101 0102 0202 0303 0403 0504"),
    ],
)
def test_text_mapper_steps_to_the_nearest_numbers(path, hexes):
    survey = read(f"{GRASS}{path} road")

    assert (with_road(survey), survey.notes) == (hexes, ())


def test_a_path_that_leaves_the_map_gets_a_note():
    assert read(f"{GRASS}0504-0507 river").notes == (
        "Rivers leave the map, and are not drawn in 2 hexes off it: 0506, 0507.",
    )


@pytest.mark.parametrize(
    ("words", "reading"),
    [
        ("dust bushes", ("plains", "", None)),
        ("sand", ("desert", "", None)),
        ("sand desert", ("desert", "", None)),
        ("water_sea mountains_se", ("water", "", None)),
        ("green trees_n", ("forest", "", None)),
        ("grass capital_hamlet", ("plains", "hamlet", None)),
        ("grass capital", ("plains", "city", None)),
        ("hill large-castle town", ("hills", "town", "major castle")),
        ("hill watchtower", ("hills", "", "stone tower")),
        ("hill ruined-keep", ("hills", "", None)),
    ],
)
def test_the_telling_word_wins(words, reading):
    (plot,) = read(f"0101 {words}").plots

    assert (plot.terrain, plot.settlement, plot.fort) == reading


@pytest.mark.parametrize("systems", [(), ["holdings"]])
def test_a_fort_is_marked_once_under_any_rules(systems):
    realm = Realm(systems=systems)
    realm.give(import_of(read("0101 hill keep\n0102 hill")))

    assert [mark[:2] for mark in marks_on(realm.world)] == [("0101", FORT)]


def test_a_word_that_is_half_known_is_reported():
    assert read("0101 glass-hills trees_nw cliff2").unknown == ("glass-hills",)


def test_a_hex_line_that_is_passed_over_is_counted():
    (note,) = read("0101 hill\nO102 hill\n# 0103 hill").notes

    assert "1 line with something before the hex number" in note


def test_a_horizontal_map_has_its_axes_exchanged():
    survey = read("option horizontal\n0301 hill")

    assert (survey.pointy, survey.plots[0].hex) == (True, "0103")


def shape(points, columns=FARMS, orientation="COLUMNS"):
    extra = f"<shapes><shape tags='road'>{points}</shape></shapes>"
    return read_map("m.wxx", wxx(columns, orientation, extra))


def test_worldographer_s_curves_are_followed():
    # From the centre of 0101 to that of 0301. Half way it is at (375, 600), the centre of 0202.
    bend = "<p type='m' x='150' y='150'/><p type='c' x='600' y='150' {}/>"

    assert with_road(shape(bend.format("cx1='150' cy1='750' cx2='600' cy2='750'"))) == (
        "0101 0102 0202 0301 0302"
    )
    with pytest.raises(Refusal, match="at most 200,000 hexes"):
        shape(bend.format("cx1='1e12' cy1='0' cx2='0' cy2='0'"))


def test_a_move_within_a_shape_draws_nothing():
    line = "<p type='m' x='{0}' y='150'/><p x='{0}' y='{1}'/>"
    survey = shape(line.format(150, 450) + line.format(600, -150))

    assert with_road(survey) == "0101 0102 0301"
    assert "1 hex off it: 0300" in survey.notes[-1]


def test_ice_makes_open_land_tundra():
    survey = read_map("m.wxx", wxx([["4i", "4", "0i", "2i"]]))

    assert [plot.terrain for plot in survey.plots] == ["tundra", "plains", "hills", "water"]
    assert "keep their terrain: 0103, 0104" in survey.notes[-1]


def test_a_fort_stands_beside_a_town():
    features = "".join(
        f"<feature type='Classic/{kind}'><location viewLevel='WORLD' x='150' y='150'/>"
        f"<label>{name}</label></feature>"
        for kind, name in (("Military Castle", "Grim"), ("Settlement Town", "Elm"))
    )
    survey = read_map("m.wxx", wxx([["4"]], extra=f"<features>{features}</features>"))
    (plot,) = survey.plots

    assert (plot.fort, plot.settlement, plot.name) == ("minor castle", "town", "Elm")
    assert survey.unknown == ()
