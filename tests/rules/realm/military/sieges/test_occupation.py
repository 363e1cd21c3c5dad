import pytest

from demesne_rules.realm.land.hexes import FortKind, hexes_of
from demesne_rules.realm.military.forces import forces_of, reform
from demesne_rules.realm.military.sieges.occupation import LandTaken, Occupation
from demesne_rules.realm.military.sieges.plunder import Plunder
from demesne_rules.systems.holdings.forts.forts import Fort, Holding
from demesne_rules.systems.holdings.settlements.development import governed_land
from tests.harness.realm import ASHFORD
from tests.harness.shires import CARROW, PLAYERS, land
from tests.harness.sieges import Front


def test_a_seat_held_for_a_week_at_war_takes_the_region():
    front = Front(at="0103")
    front.advance("week")
    assert front.holder("0103") == CARROW
    front.at_war().advance("week")
    assert front.fact(LandTaken).hexes == ["0103", "0203"]
    assert front.people() == 4500
    assert not front.world.all(Occupation)


def test_nothing_is_taken_from_another_hex_or_from_under_a_defender():
    for front in (Front(at="0203"), Front(at="0104")):
        front.at_war().advance("week", 2)
        assert len(hexes_of(front.world, CARROW)) == 3


def test_manned_walls_hold_out_when_their_region_falls():
    front = Front(at="0103").at_war()
    front.alter("0203", fort=FortKind.STONE_TOWER)
    front.place("0203", CARROW)
    front.advance("week")
    assert (front.holder("0103"), front.holder("0203")) == (ASHFORD, CARROW)


def test_a_fort_carries_the_territory_that_it_guards():
    hexes = (
        land("0101", "The Downs", "Ashford", 3000),
        land("0103", "The Vale", "Carrow", 1000),
        land("0104", "The Chase", "Carrow", 2800) | {"fort": "stone tower"},
        land("0105", "The Weald", "Carrow", 1000),
        land("0109", "The Moor", "Carrow", 900) | {"fort": "wooden fort"},
    )
    front = Front(systems=("holdings",), hexes=hexes).at_war()

    def unman(game):
        for force in forces_of(game, CARROW):
            if force.hex == "0104":
                reform(game, force.with_(units=()), "Gone")

    front.arrange(unman)
    people = front.people() + front.people(CARROW)
    front.advance("week")
    assert [hex_.id for hex_ in hexes_of(front.world, CARROW)] == ["0109"]
    assert front.world.get(Fort, "0104").domain == ASHFORD
    assert {"0103", "0104", "0105"} <= set(front.world.get(Holding, ASHFORD).territory)
    assert len(governed_land(front.world, ASHFORD)) == 4
    assert front.people() + front.people(CARROW) == people


@pytest.mark.parametrize(("systems", "gold"), [(("dominion", "liege"), 1200), (("liege",), 900)])
def test_plunder_is_a_months_cash_income_for_two_unrest(systems, gold):
    """300 families yield 2 gp and 1 gp from resources, and under dominion 1 gp in tax."""
    front = Front(at="0103", systems=systems).at_war()
    front.refuses(Plunder(), "land that you took", PLAYERS[ASHFORD])
    front.advance("week")
    before = front.gold()
    assert "2 unrest" in front.warning(Plunder())
    front.order(Plunder())
    assert (front.gold() - before, front.unrest("0103")) == (gold, 2)
    front.refuses(Plunder(), "bare until", PLAYERS[ASHFORD])


def test_the_time_for_plunder_passes():
    front = Front(at="0103").at_war()
    front.advance("week", 2)
    front.refuses(Plunder(), "land that you took", PLAYERS[ASHFORD])
