import pytest

from demesne_rules.engine.audience import DM, EVERYONE, court
from demesne_rules.engine.refusal import Refusal
from demesne_rules.realm.military.battles import Battle
from demesne_rules.realm.signals import DisasterStruck
from demesne_rules.systems.liege.dm.refereeing import RuleOnRegion
from demesne_rules.systems.liege.seasons.plague import (
    Plague,
    PlagueContained,
    PlagueReported,
    PlagueStruck,
)
from demesne_rules.systems.liege.seasons.population import PeopleCounted
from demesne_rules.systems.liege.seasons.quarantine import Quarantine, QuarantinesKept
from tests.harness.realm import ASHFORD
from tests.harness.shires import CARROW, Shires, land, overhear

ROW = (
    land("0101", "The Downs", "Ashford", 3000),
    land("0102", "The Vale", "Carrow", 1400),
    land("0103", "The Chase", "Carrow", 2800),
)


def markers(realm):
    return {plague.region: plague.markers for plague in realm.world.all(Plague)}


def outbreak(dice, hexes=ROW, **settings):
    """Winter has come, and the plague with it to the first region."""
    realm = Shires(dice, hexes, **settings)
    dice.script("liege.plague", 6)
    dice.always |= {
        "liege.weather": 4,
        "liege.harvest": 4,
        "liege.population": 4,
        "liege.revolt": 10,
    }
    realm.advance("season")
    return realm


def test_the_worked_chain_is_rolled_a_turn_after_the_outbreak(dice):
    dice.script("liege.plague_spread", 6, 3, 2)
    realm = outbreak(dice)
    assert markers(realm) == {"0101": 1}
    (struck,) = realm.fact(PlagueStruck, EVERYONE).infections
    assert (struck.region.name, struck.holder, struck.plague.markers) == ("The Downs", ASHFORD, 1)
    assert "unless you /quarantine" in realm.told()

    realm.advance("week")
    assert markers(realm) == {"0101": 2, "0102": 1}
    assert "The Vale: 1 marker (2% of its people will die in fall)" in realm.told(court(CARROW))
    assert not dice.unused()


def test_without_the_delay_it_spreads_at_once_and_on_from_the_neighbour(dice):
    dice.script("liege.plague_spread", 6, 1, 6, 1, 1)
    dice.script("liege.plague_neighbour", 1, 2)
    realm = outbreak(dice, plague_delay=False)
    assert markers(realm) == {"0101": 2, "0102": 2, "0103": 1}
    assert "/quarantine" not in realm.told()


def test_with_no_peopled_neighbour_nothing_spreads_and_a_chain_stops_at_100_rolls(dice):
    dice.always["liege.plague_spread"] = 6
    realm = outbreak(dice, (ROW[0], land("0102")), plague_delay=False)
    assert markers(realm) == {"0101": 101}
    realm.advance("season", 3)
    assert (realm.people(), markers(realm)) == (0, {})


def test_markers_kill_then_abate_by_a_d6_and_old_ones_do_not_roll(dice):
    dice.script("liege.plague_spread", 1)
    realm = outbreak(dice)
    realm.advance("week")
    assert realm.fact(PlagueContained, EVERYONE)
    realm.give(RuleOnRegion(region="0101", plague=5))
    dice.always["liege.plague_spread"] = 6
    dice.script("liege.abatement", 3, 2)

    realm.advance("season", 3)
    assert (realm.people(), realm.unrest(), markers(realm)) == (2700, 10, {"0101": 2})
    realm.advance("season", 4)
    assert (realm.people(), markers(realm)) == (2592, {})


@pytest.mark.parametrize(("counts", "unrest"), [(True, 2), (False, 0)])
def test_plague_s_unrest_is_a_setting(dice, counts, unrest):
    dice.script("liege.plague_spread", 1)
    realm = outbreak(dice, plague_unrest=counts)
    realm.advance("season", 3)
    assert (realm.people(), realm.unrest()) == (2940, unrest)


def test_growth_is_set_against_the_plague_s_unrest(dice):
    dice.script("liege.plague_spread", 1)
    realm = outbreak(dice)
    dice.script("liege.population", 4, 5)
    realm.advance("season", 3)
    (change,) = realm.fact(PeopleCounted).regions[0].unrest
    assert (change.before, change.after, change.why) == (0, 1, "Growth −1, plague +2")


def test_a_quarantine_stops_the_spread_and_costs_1_unrest_a_year_while_the_plague_lasts(dice):
    realm = outbreak(dice, plague_unrest=False)
    assert "The Downs: +1 unrest" in realm.warning(Quarantine())
    realm.order(Quarantine())
    assert realm.unrest() == 1
    with pytest.raises(Refusal, match="already under quarantine"):
        realm.order(Quarantine())
    dice.script("liege.plague_spread", 6, 6, 1)
    dice.script("liege.abatement", 1, 6)

    realm.advance("season")
    assert markers(realm) == {"0101": 3}
    realm.advance("season", 3)
    assert [(c.before, c.after) for c in realm.fact(QuarantinesKept).changes] == [(1, 2)]
    realm.advance("season", 4)
    assert (realm.unrest(), markers(realm)) == (2, {})
    assert "quarantine" not in realm.sheet()


@pytest.mark.parametrize(
    "ending", [Quarantine(domain="Ashford", lift=True), Battle(loser="Ashford", land="0101")]
)
def test_a_quarantine_that_is_lifted_or_overrun_holds_nothing_in(dice, ending):
    realm = outbreak(dice)
    realm.order(Quarantine())
    realm.give(ending)
    dice.script("liege.plague_spread", 6, 1, 1)
    realm.advance("week")
    assert markers(realm) == {"0101": 2, "0102": 1}


def test_a_quarantine_takes_a_plague_and_a_secure_hold(dice):
    realm = outbreak(dice)
    with pytest.raises(Refusal, match="No region of Carrow has the plague"):
        realm.order(Quarantine(), CARROW)
    realm.give(RuleOnRegion(region="0101", rebels=10))
    with pytest.raises(Refusal, match="is not: it is in revolt"):
        realm.order(Quarantine())


def test_plague_and_revolt_in_hidden_land_are_not_published(dice):
    realm = Shires(dice, ROW)
    realm.alter("0101", hidden=True)
    dice.script("liege.plague", 6)
    dice.always |= {"liege.plague_spread": 1, "liege.revolt": 1, "liege.population": 1}
    realm.advance("season", 4)
    assert realm.fact(PlagueReported).is_outbreak
    assert realm.fact(PeopleCounted).regions[0].revolt.rebels
    assert realm.fact(PlagueStruck, DM).hidden
    assert "Downs" not in realm.told(EVERYONE)
    assert not realm.facts(PlagueContained, EVERYONE)


def test_each_domain_hears_of_one_disaster(dice, monkeypatch):
    heard = overhear(monkeypatch, DisasterStruck)
    realm = Shires(dice, ROW)
    dice.script("liege.plague", 1, 6, 6)
    realm.advance("season")
    assert heard == [(CARROW, "Plague")]
    dice.script("liege.plague_spread", 6, 1, 1, 6, 1, 1)
    dice.script("liege.plague_neighbour", 1, 1)
    realm.advance("week")
    assert heard == [(CARROW, "Plague"), (ASHFORD, "Plague")]


def test_a_quarantine_that_would_hold_nothing_in_says_so_and_lifting_one_does_not_ask(dice):
    dice.always["liege.plague_spread"] = 1
    realm = outbreak(dice)
    assert "gain you nothing" not in realm.warning(Quarantine())
    realm.advance("week")
    assert "already spread as far as it will" in realm.warning(Quarantine())
    realm.order(Quarantine())
    realm.unasked(Quarantine(lift=True))


def test_a_quarantine_s_warning_knows_of_no_hidden_neighbour(dice):
    alone, beside = outbreak(dice, ROW[:1]), outbreak(dice)
    beside.alter("0102", hidden=True)
    assert "nobody lives next door" in alone.warning(Quarantine())
    assert beside.warning(Quarantine()) == alone.warning(Quarantine())
