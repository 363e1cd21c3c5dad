"""Gaining a domain, sharing it and leaving it."""

from demesne_rules.engine.audience import DM, EVERYONE, Actor, court, player
from demesne_rules.engine.matters import RequestDeclined, RequestLapsed
from demesne_rules.realm.desk.answers import Amend
from demesne_rules.realm.domains.asking import Found
from demesne_rules.realm.domains.corulers import (
    HandedOver,
    HandOver,
    Invite,
    Invited,
    Join,
    Leave,
    RulerJoined,
    RulerSteppedDown,
    RuleTakenUp,
)
from demesne_rules.realm.domains.domains import domain_id
from demesne_rules.realm.domains.petitions import CourtOpened, DomainFounded, RulerAcceded
from tests.harness.realm import ASHFORD, Realm, barony

MAUD, HUGH = Actor(1), Actor(2)


def ruled():
    realm = barony("dominion")
    realm.give(Found(name="Ashford", ruler="Maud"), MAUD)
    realm.answer("approve")
    return realm


def test_everyone_hears_who_takes_over_a_domain():
    realm = ruled()
    assert realm.fact(RulerAcceded, EVERYONE).ruler == "Maud"
    assert realm.facts(CourtOpened)


def test_a_founding_in_hidden_land_does_not_say_where():
    hexes = [
        {"hex": "0101", "terrain": "hills"},
        {"hex": "0505", "terrain": "swamp", "hidden": True},
    ]
    realm = Realm(systems=(), hexes=hexes)
    realm.give(Found(name="Elm", hex="0101"), MAUD)
    realm.answer("approve")
    assert realm.fact(DomainFounded, EVERYONE) == DomainFounded(
        domain_id("Elm", 1), "hills", place="0101"
    )

    realm = Realm(systems=(), hexes=hexes)
    realm.give(Found(name="Elm", hex="0101"), MAUD)
    realm.give(Amend(matter=realm.matters[0].id, values={"hex": "0505"}))
    realm.answer("approve")
    assert realm.fact(DomainFounded, EVERYONE) == DomainFounded(domain_id("Elm", 1), None)


def test_the_asker_hears_of_a_request_that_is_declined_or_lapses():
    realm = barony()
    realm.give(Found(name="Ashford"), MAUD)
    realm.answer("veto")
    assert realm.fact(RequestDeclined, player(1)).subject == "to rule Ashford"

    realm.give(Found(name="Ashford"), MAUD)
    realm.advance("week", 3)
    assert realm.fact(RequestLapsed, player(1)).subject == "to rule Ashford"


def test_only_the_last_ruler_s_leaving_is_public():
    realm = ruled()
    realm.give(Invite(user=2, guest="Hugh"), MAUD)
    assert realm.fact(Invited, player(2)).domain == ASHFORD
    realm.give(Join(), HUGH)
    assert realm.fact(RulerJoined).guest == "Hugh"

    realm.give(Leave(user=1, leaver="Maud"), MAUD)
    assert {news.audience for news in realm.notices} == {court(ASHFORD), DM}
    realm.give(Leave(user=2, leaver="Hugh"), HUGH)
    assert realm.fact(RulerSteppedDown, EVERYONE).is_last


def test_a_domain_handed_over_greets_its_new_player():
    realm = ruled()
    realm.give(HandOver(domain="Ashford", user=2, heir="Hugh"))
    assert realm.fact(HandedOver, EVERYONE).heir == "Hugh"
    assert realm.facts(RuleTakenUp)
