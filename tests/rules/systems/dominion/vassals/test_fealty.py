"""Oaths, gifts of land and war."""

import pytest

from demesne_rules.engine.audience import EVERYONE, court
from demesne_rules.realm.desk.answers import Answer
from demesne_rules.realm.diplomacy.offers import OfferDeclined
from demesne_rules.realm.domains.domains import domain_id
from demesne_rules.realm.military.forces import forces_of
from demesne_rules.systems.dominion.economy.peasant_army import Muster
from demesne_rules.systems.dominion.vassals.fealty import OfferFealty, Renounce
from demesne_rules.systems.dominion.vassals.grants import GrantLand
from demesne_rules.systems.dominion.vassals.war import CallToArms, StandDown
from tests.harness.realm import ASHFORD, CARROW, barony, kingdom

FREE = {"overlord": None}


@pytest.mark.parametrize(
    ("offer", "asked"),
    [
        (OfferFealty(domain="Ashford", liege="Carrow"), CARROW),
        (OfferFealty(domain="Carrow", vassal="Ashford"), ASHFORD),
    ],
)
def test_an_oath_needs_both_sides_and_counts_from_next_month(offer, asked):
    realm = kingdom(ashford=FREE, systems=("dominion", "liege"))
    realm.give(offer)
    realm.refuses(offer, "already waiting")
    assert realm.matters[0].audience == court(asked)
    assert "independent" in realm.sheet()
    realm.answer("agree")
    assert "the Baron of Ashford kneels to the Count of Carrow" in realm.told(EVERYONE)
    realm.advance(times=2)
    assert realm.gold() == 2160 + 1680


def test_silence_refuses_an_oath():
    realm = kingdom(ashford=FREE)
    realm.give(OfferFealty(domain="Carrow", vassal="Ashford"))
    realm.advance(times=2)
    assert realm.fact(OfferDeclined, court(CARROW)).offer.domain == ASHFORD


def test_oaths_that_are_not_allowed():
    realm = kingdom()
    realm.refuses(OfferFealty(domain="Crown", liege="Ashford"), "cannot run in a circle")
    realm.refuses(OfferFealty(domain="Ashford", liege="Crown"), "must renounce that oath first")
    realm.refuses(OfferFealty(domain="Ashford"), "Name either")
    kingdom(ashford=FREE).refuses(
        OfferFealty(domain="Crown", liege="Ashford"), "King cannot swear to a Baron"
    )


def test_crossed_offers_cannot_make_a_circle():
    realm = kingdom(ashford=FREE, carrow=FREE | {"title": "baron"})
    realm.give(OfferFealty(domain="Ashford", liege="Carrow"))
    realm.give(OfferFealty(domain="Carrow", liege="Ashford"))
    realm.answer("agree")
    realm.refuses(Answer(matter=realm.matters[0].id, option="agree"), "circle")


def test_two_rulers_can_change_places_within_a_month():
    realm = kingdom(carrow=FREE | {"title": "baron"}, systems=("dominion", "liege"))
    realm.give(Renounce(domain="Ashford"))
    realm.give(OfferFealty(domain="Carrow", liege="Ashford"))
    realm.answer("agree")
    realm.advance()
    assert realm.gold() == 1680
    realm.advance()
    assert "Salt tax from Carrow: +4,200 gp" in realm.told()


def test_a_liege_releases_only_their_own_vassal():
    realm = kingdom()
    realm.refuses(Renounce(domain="Crown", vassal="Ashford"), "not your vassal")
    realm.give(Renounce(domain="Carrow", vassal="Ashford"))
    realm.refuses(Renounce(domain="Ashford"), "sworn to nobody")


def test_a_region_given_to_a_vassal_pays_once_that_month():
    realm = kingdom(systems=("dominion", "liege"))
    realm.refuses(GrantLand(domain="Ashford", region="Hex 0101", to="Carrow"), "must keep a seat")
    realm.give(GrantLand(domain="Carrow", region="hex 0201", to="Ashford"))
    assert (realm.people(), realm.people(CARROW)) == (18_000, 0)
    realm.advance()
    assert (realm.xp(), realm.xp(CARROW)) == (2400, 21_000)
    realm.advance()
    assert (realm.xp(), realm.xp(CARROW)) == (25_800, 21_000)


def test_a_count_makes_a_new_baron_and_a_viscount_cannot():
    grant = GrantLand(domain="Carrow", region="Hex 0201", to="Elm")
    kingdom(carrow={"title": "viscount"}).refuses(grant, "takes a Count or higher")
    realm = kingdom(systems=("dominion", "liege"))
    realm.give(grant)
    realm.answer("approve")
    assert "Baron (sworn to Carrow)" in realm.sheet(domain_id("Elm"))
    realm.advance()
    assert (realm.xp(domain_id("Elm")), realm.gold(domain_id("Elm"))) == (0, 1000)
    realm.advance()
    assert realm.xp(domain_id("Elm")) > 0


@pytest.mark.parametrize(("household", "news"), [(20, "answers"), (19, "refuses")])
def test_a_silent_vassal_answers_a_call_if_able(household, news):
    realm = kingdom(ashford={"household": household})
    realm.refuses(CallToArms(domain="Carrow"), "Say how many")
    realm.give(CallToArms(domain="Carrow", troops=20))
    realm.advance(times=2)
    assert f"Ashford {news} the Call to Arms" in realm.told(court(CARROW))
    assert ("At war" in realm.sheet()) == (news == "answers")


def test_a_liege_can_go_to_war_alone():
    realm = kingdom()
    realm.give(CallToArms(domain="Carrow", troops=0))
    assert not realm.matters
    assert "At war" in realm.sheet(CARROW)


def test_a_region_is_granted_by_the_number_of_a_hex_of_one_s_own():
    realm = kingdom()
    realm.refuses(GrantLand(domain="Carrow", region="0301", to="Ashford"), "no region of yours")
    realm.give(GrantLand(domain="Carrow", region="201", to="Ashford"))
    assert realm.people() == 18_000


def test_a_peasant_army_is_a_tenth_at_most_and_cuts_all_three_incomes():
    realm = barony("dominion", families=600, settings={"dominion": {"most_families": 600}})
    realm.refuses(Muster(), "only in war")
    realm.give(CallToArms())
    realm.refuses(Muster(peasants=301), "leaves 300 more")
    realm.give(Muster())
    realm.refuses(Muster(), "leaves 0 more")
    realm.advance()
    realm.advance()
    for line in ("Standard: +5,400 gp", "Resources: +1,620 gp", "Tax: +540 gp", "wages: −600 gp"):
        assert line in realm.told()
    assert realm.people() == 3000

    realm.refuses(StandDown(), "/force disband")
    realm.arrange(lambda game: game.remove(forces_of(game, ASHFORD)[-1]))
    realm.give(StandDown())
    assert "At war" not in realm.sheet()


def test_with_liege_there_is_one_way_to_raise_levies():
    barony("dominion", "liege").refuses(Muster(), "/recruit")


@pytest.mark.parametrize("order", [StandDown(domain="Carrow"), Renounce(domain="Ashford")])
def test_a_call_ends_with_the_war_or_the_oath(order):
    realm = kingdom()
    realm.give(CallToArms(domain="Carrow", troops=5))
    realm.give(order)
    assert not realm.matters


def test_the_dm_s_vassals_stand_down_with_their_liege():
    realm = kingdom()
    realm.give(CallToArms(domain="Carrow", troops=5))
    realm.answer("answer")
    realm.give(StandDown(domain="Carrow"))
    assert "At war" not in realm.sheet()


def test_a_turbulent_domain_s_peasants_will_not_muster():
    realm = barony("dominion", confidence=49)
    realm.give(CallToArms())
    realm.refuses(Muster(), "in arms against you")
