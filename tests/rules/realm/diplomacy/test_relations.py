"""War and alliance are one relation, whichever system made them."""

import pytest

from demesne_rules.campaign.configuration import SwitchSystem
from demesne_rules.engine.audience import EVERYONE, court
from demesne_rules.realm.desk.answers import Answer
from demesne_rules.realm.diplomacy.conquest import Surrender
from demesne_rules.realm.diplomacy.peace import OfferPeace
from demesne_rules.realm.diplomacy.relations import (
    Footing,
    footing_of,
    friends_of,
    is_at_war,
    spared_by,
)
from demesne_rules.realm.diplomacy.treaties import treaties_of
from demesne_rules.realm.diplomacy.war_and_peace import AllianceEnded, WarEndedTreaties, start_war
from demesne_rules.realm.domains.domains import Domain, Estate, domain_id
from demesne_rules.realm.military.hiring import Hire
from demesne_rules.systems.dominion.vassals.war import CallToArms, StandDown, StoodDown
from demesne_rules.systems.liege.pacts.offers import EndPact, ProposePact
from demesne_rules.systems.mandate.nations.nations import Nation
from tests.harness.realm import ASHFORD
from tests.harness.shires import CARROW, Shires
from tests.rules.systems.mandate.scenes import CITY, NATION, TOWN, Nations

OURS, THEIRS = domain_id(NATION), domain_id(CITY)
BARE_WAR = [7, 7, 7, 1, 1, 1]
"""Three successes, against 3 + 2 − 2."""
BARE_BREACH = [7, 7, 7, 7, 1, 1]
"""Four, against 3 + 3 − 2."""


@pytest.fixture
def w():
    w = Nations()
    switch(w, "liege", on=True)
    return w


def switch(realm, system, *, on):
    realm.give(SwitchSystem(system=system, on=on))


def seal(w, kind):
    w.give(ProposePact(domain=NATION, partner=CITY, kind=kind, at_once=True))
    w.give(Answer(matter=w.matters[-1].id, option="accept"))


def footing(w):
    return footing_of(w.world, OURS, THEIRS)


def test_a_declared_war_ends_every_pact_and_the_free_passage(w):
    for kind in ("alliance", "marriage", "trade agreement"):
        seal(w, kind)
    assert THEIRS in friends_of(w.world, OURS)
    assert "War will end your alliance with Generic City" in w.preview(NATION, "Declare War", CITY)
    w.do(NATION, "Declare War", CITY, BARE_WAR)
    assert footing(w) is Footing.WAR
    assert treaties_of(w.world, OURS) == []
    assert THEIRS not in friends_of(w.world, OURS) | spared_by(w.world, OURS)
    fact = w.fact(WarEndedTreaties, court(THEIRS))
    assert [(c.domain, c.before, c.after) for c in fact.changes] == [(THEIRS, 1, 0)]
    assert w.world.get(Estate, OURS).trade_routes == 0
    assert not w.facts(WarEndedTreaties, EVERYONE)
    assert "At war with: Generic City" in w.sheet(OURS)
    assert "Generic City: war" in w.page(NATION)
    assert "sealed" not in w.sheet(OURS)
    w.refuses(ProposePact(domain=CITY, partner=NATION), "make peace first")


def test_an_offer_that_a_war_has_overtaken_can_only_be_declined(w):
    w.give(ProposePact(domain=NATION, partner=CITY, at_once=True))
    w.relate(NATION, CITY, "war")
    w.refuses(Answer(matter=w.matters[0].id, option="accept"), "at war")
    w.answer("decline")
    assert footing(w) is Footing.WAR


def test_a_war_ends_the_pacts_of_a_system_that_is_switched_off(w):
    seal(w, "alliance")
    switch(w, "liege", on=False)
    w.relate(NATION, CITY, "war")
    assert treaties_of(w.world, OURS) == []


def test_a_sealed_alliance_is_the_nations_too_and_they_can_tear_it_up(w):
    seal(w, "alliance")
    w.cannot(CITY, "Spread Propaganda", NATION, "is your ally")
    assert "Genericia: alliance" in w.page(CITY)
    w.do(NATION, "Violate Treaty", CITY, BARE_BREACH)
    assert (footing(w), treaties_of(w.world, OURS)) == (Footing.PEACE, [])
    assert w.fact(AllianceEnded, EVERYONE).sides == (OURS, THEIRS)


def test_notice_on_a_sealed_alliance_ends_it_a_turn_later(w):
    seal(w, "alliance")
    w.do(NATION, "Cancel Treaty", CITY, BARE_BREACH)
    assert footing(w) is Footing.ALLIANCE
    w.recover(NATION)
    assert (footing(w), treaties_of(w.world, OURS)) == (Footing.PEACE, [])


def test_sealing_lifts_the_term_of_an_alliance(w):
    w.relate(NATION, CITY, "alliance")
    seal(w, "alliance")
    w.recover(NATION, times=6)
    assert footing(w) is Footing.ALLIANCE
    w.give(EndPact(domain=CITY))
    assert footing(w) is Footing.PEACE


def test_the_nations_alliance_opens_borders_and_stays_secret(w):
    w.relate(NATION, CITY, "alliance")
    assert THEIRS in friends_of(w.world.seen_by(court(OURS)), OURS)
    for outsider in (EVERYONE, court(domain_id(TOWN))):
        view = w.world.seen_by(outsider)
        assert (footing_of(view, OURS, THEIRS), treaties_of(view, OURS)) == (Footing.PEACE, [])
    w.recover(NATION, times=5)
    assert not w.facts(AllianceEnded, EVERYONE)
    assert THEIRS not in friends_of(w.world, OURS)


def test_a_war_is_public_but_a_pact_made_during_it_is_not(w):
    w.relate(NATION, CITY, "war")
    w.relate(NATION, CITY, "pact")
    view = w.world.seen_by(EVERYONE)
    assert (footing_of(view, OURS, THEIRS), treaties_of(view, OURS)) == (Footing.WAR, [])


def test_a_timed_alliance_rests_while_the_nations_are_switched_off(w):
    w.relate(NATION, CITY, Footing.ALLIANCE)
    before = treaties_of(w.world, OURS)
    switch(w, "mandate", on=False)
    assert footing(w) is Footing.PEACE
    switch(w, "mandate", on=True)
    assert (footing(w), treaties_of(w.world, OURS)) == (Footing.ALLIANCE, before)


def test_a_war_of_nations_goes_on_without_them_and_ends_by_the_same_peace(w):
    w.relate(NATION, CITY, Footing.WAR)
    switch(w, "mandate", on=False)
    assert footing(w) is Footing.WAR
    w.give(OfferPeace(domain=NATION))
    w.decide("offers peace", "accept")
    switch(w, "mandate", on=True)
    assert footing(w) is Footing.PEACE


def test_a_nation_that_is_annexed_falls(w):
    w.relate(NATION, CITY, Footing.WAR)
    w.give(Surrender(domain=CITY))
    w.decide("The fate of", "annex")
    assert w.world.find(Nation, THEIRS) is None
    w.advance("season")


def test_a_named_war_doubles_wages_and_outlasts_standing_down():
    realm = Shires(systems=("dominion",))
    realm.order(CallToArms())
    assert (is_at_war(realm.world, ASHFORD), is_at_war(realm.world, CARROW)) == (True, False)
    realm.arrange(lambda game: start_war(game, ASHFORD, CARROW))
    realm.order(StandDown())
    assert realm.fact(StoodDown).enemies == [CARROW]
    realm.refuses(StandDown(domain="Carrow"), "war with Ashford ends only with a peace")
    realm.order(Hire(arm="heavy foot", count=10), CARROW)
    realm.advance(times=2)
    wages = [c.amount for c in realm.ledger if c.domain == CARROW and "wages" in c.why.lower()]
    assert wages[-1] == -10 * 3_00 * 2


def test_a_liege_and_vassal_at_war_are_no_friends():
    realm = Shires()
    realm.change(realm.world.get(Domain, ASHFORD), overlord=CARROW)
    assert friends_of(realm.world, ASHFORD) == {ASHFORD, CARROW}
    realm.arrange(lambda game: start_war(game, ASHFORD, CARROW))
    assert friends_of(realm.world, ASHFORD) == {ASHFORD}
