from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from demesne_rules.engine.audience import court
from demesne_rules.maps.editing import EditHexes
from demesne_rules.realm.land.grid import Place, Side, read_place
from demesne_rules.realm.land.hexes import Hex, share_out
from demesne_rules.realm.land.places import place_name
from tests.harness.realm import CARROW
from tests.harness.riches import vassalage

places = st.builds(Place, st.integers(-150, 150), st.integers(-150, 150))


@pytest.mark.parametrize(
    ("label", "neighbours"),
    [("0303", "0202 0203 0302 0304 0402 0403"), ("0403", "0303 0304 0402 0404 0503 0504")],
)
def test_odd_columns_stand_higher(label, neighbours):
    assert sorted(place.id for place in read_place(label).neighbours()) == neighbours.split()


@pytest.mark.parametrize("typed", ["0101", "101", "01.01", " 1, 1 "])
def test_a_hex_as_people_type_it(typed):
    assert read_place(typed).id == "0101"


@given(places)
def test_every_hex_has_six_neighbours_that_agree(place):
    assert read_place(place.id) == place
    assert len(place.within(2)) == 19
    assert [place in other.neighbours() for other in place.neighbours()] == [True] * 6


@given(st.lists(st.integers(0, 10_000), min_size=1, max_size=20), st.data())
def test_sharing_loses_nobody_and_empties_no_hex_below_zero(people, data):
    amount = data.draw(st.integers(-sum(people), 10_000))
    shares = share_out(amount, people)

    assert sum(shares) == amount
    assert all(had + share >= 0 for had, share in zip(people, shares, strict=True))


@given(places, places, st.sampled_from([1, -1]))
def test_a_line_is_unbroken_and_as_short_as_can_be(start, end, lean):
    line = start.line_to(end, lean)

    assert (line[0], line[-1], len(line)) == (start, end, start.steps_to(end) + 1)
    assert all(there in here.neighbours() for here, there in pairwise(line))


@given(places, st.sampled_from(Side))
def test_a_step_back_returns(place, side):
    assert place.steps_to(place.beyond(side)) == 1
    assert place.beyond(side).beyond(side.opposite) == place


def test_a_hex_goes_by_its_number_while_its_region_s_seat_is_hidden():
    realm = vassalage(("liege",))
    realm.give(EditHexes(hexes="0202", cells={"hidden": "yes"}))
    view = realm.world.seen_by(court(CARROW))
    assert place_name(view, view.get(Hex, "0203")) == "hex 0203"
