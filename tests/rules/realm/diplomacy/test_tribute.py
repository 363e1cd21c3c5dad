"""Sums at sealing, tribute, an ally's call and a broken marriage (rulers' ruling 11)."""

import pytest

from demesne_rules.campaign.views.forecast import forecast
from demesne_rules.engine.audience import EVERYONE, court
from demesne_rules.realm.desk.stances import SetStance
from demesne_rules.realm.diplomacy.alliances import AllyAnswered, CallToDefend
from demesne_rules.realm.diplomacy.demands import ProposeTribute, StopTribute
from demesne_rules.realm.diplomacy.peace import OfferPeace
from demesne_rules.realm.diplomacy.relations import are_allies, are_enemies
from demesne_rules.realm.diplomacy.tribute import SumNotPaid, Tribute
from demesne_rules.realm.diplomacy.war_and_peace import act_of_war, end_war
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.money.payments import Pay, Withdraw
from demesne_rules.systems.dominion.confidence.checks import MarriageMourned
from demesne_rules.systems.liege.pacts.offers import EndPact, ProposePact
from demesne_rules.systems.liege.pacts.pacts import Pact, seal_pacts, send_retinues
from tests.harness.realm import ASHFORD, CARROW, CROWN, Realm


def neighbours(*systems):
    names = ("Ashford", "Carrow", "Crown")
    realm = Realm(
        systems=("liege", *systems),
        hexes=[
            {"hex": f"0{n}01", "terrain": "plains", "domain": name, "families": 100}
            for n, name in enumerate(names, start=1)
        ],
        domains=[{"name": name, "treasury": 1000, "confidence": 250} for name in names],
    )

    def seat_players(game):
        for user, domain in enumerate(game.all(Domain), start=1):
            game.put(domain.with_(players=(user,)))

    realm.arrange(seat_players)
    return realm


def demand(realm, **terms):
    realm.give(ProposeTribute(domain="Ashford", to="Carrow", they_pay=True, **terms))


def pact(realm, kind, partner="Carrow", at_once=True, **terms):
    realm.give(ProposePact(domain="Ashford", partner=partner, kind=kind, at_once=at_once, **terms))
    realm.answer("accept")


def test_the_books_pay_a_sum_and_then_tribute_for_its_term():
    realm = neighbours()
    demand(realm, coin="300", tribute="100", months=2)
    realm.answer("agree")
    assert (realm.gold(), realm.gold(CARROW)) == (1300, 700)
    assert "Tribute to Ashford: 100 gp a month (2 months to go)" in realm.sheet(CARROW)
    assert forecast(realm.world, realm.world.get(Domain, CARROW))
    realm.advance(times=2)
    assert (realm.gold(), realm.gold(CARROW)) == (1500, 500)
    assert not realm.world.all(Tribute)


def test_what_cannot_be_paid_stays_owed_until_it_can():
    realm = neighbours()
    demand(realm, tribute="1200", months=1)
    realm.answer("agree")
    realm.advance()
    assert (realm.gold(CARROW), realm.world.all(Tribute)[0].overdue) == (0, 200_00)
    realm.give(Pay(domain="Crown", to="Carrow", amount="500"))
    realm.advance()
    assert (realm.gold(), realm.gold(CARROW), realm.world.all(Tribute)) == (2200, 300, [])


def test_tribute_is_not_demanded_twice_and_ends_with_a_word_or_a_war():
    realm = neighbours()
    for end in (
        lambda: realm.give(StopTribute(domain="Carrow", partner="Ashford")),
        lambda: realm.arrange(lambda game: act_of_war(game, ASHFORD, CARROW)),
    ):
        demand(realm, tribute="10")
        realm.answer("agree")
        again = ProposeTribute(domain="Ashford", to="Carrow", they_pay=True, coin="5")
        realm.refuses(again, "already pays")
        end()
        assert not realm.world.all(Tribute)


def test_a_peace_is_not_bought_with_coin_that_has_gone():
    realm = neighbours()
    realm.arrange(lambda game: act_of_war(game, ASHFORD, CARROW))
    realm.refuses(OfferPeace(domain="Ashford", coin="1001"), "you can spend 1,000 gp")
    realm.give(OfferPeace(domain="Ashford", coin="1000"))
    realm.give(Withdraw(domain="Ashford", amount="1"))
    realm.answer("accept")
    assert realm.fact(SumNotPaid)
    assert are_enemies(realm.world, ASHFORD, CARROW)
    realm.give(OfferPeace(domain="Ashford", coin="999"))
    realm.answer("accept")
    assert realm.gold(CARROW) == 1999
    assert not are_enemies(realm.world, ASHFORD, CARROW)


def test_no_standing_order_signs_coin_away():
    realm = neighbours()
    realm.give(SetStance(domain="Carrow", decision="pacts", answer="accept"))
    terms = {"coin": "1000", "they_pay": True, "at_once": True}
    realm.give(ProposePact(domain="Ashford", partner="Carrow", **terms))
    realm.advance("week", times=2)
    assert (realm.gold(CARROW), realm.matters, realm.world.all(Pact)) == (1000, [], [])


def test_a_dowry_is_paid_at_the_wedding_and_its_tribute_ends_with_the_marriage():
    realm = neighbours()
    pact(realm, "marriage", at_once=False, coin="400", tribute="10")
    assert realm.gold() == 1000
    realm.arrange(send_retinues)
    realm.arrange(seal_pacts)
    assert (realm.gold(), realm.gold(CARROW)) == (600, 1400)
    realm.refuses(StopTribute(domain="Ashford", partner="Carrow"), "a term of your marriage")
    realm.give(EndPact(domain="Ashford"))
    assert not realm.world.all(Tribute)


@pytest.mark.parametrize("by_war", [False, True])
def test_the_breaker_of_a_marriage_loses_ten_confidence(by_war):
    realm = neighbours("dominion")
    pact(realm, "marriage")
    if by_war:
        realm.arrange(lambda game: act_of_war(game, CARROW, ASHFORD))
    else:
        realm.give(EndPact(domain="Carrow"))
    (change,) = realm.fact(MarriageMourned, court(CARROW)).changes
    assert (change.before, change.after) == (250, 240)
    assert not realm.facts(MarriageMourned)


@pytest.mark.parametrize("answer", ["join", "refuse"])
def test_an_ally_is_called_to_a_war_of_defence(answer):
    realm = neighbours()
    pact(realm, "alliance")
    realm.arrange(lambda game: act_of_war(game, CROWN, ASHFORD))
    assert isinstance(realm.matters[0].question, CallToDefend)
    realm.answer(answer)
    joined = answer == "join"
    assert realm.fact(AllyAnswered, EVERYONE).joined is joined
    assert are_enemies(realm.world, CARROW, CROWN) is joined
    assert are_allies(realm.world, ASHFORD, CARROW) is joined


def test_nobody_is_called_to_an_attack_or_to_a_war_that_is_over():
    realm = neighbours()
    pact(realm, "alliance")
    realm.arrange(lambda game: act_of_war(game, ASHFORD, CROWN))
    assert not realm.matters
    realm.arrange(lambda game: end_war(game, ASHFORD, CROWN))
    realm.arrange(lambda game: act_of_war(game, CROWN, ASHFORD))
    realm.arrange(lambda game: end_war(game, ASHFORD, CROWN))
    assert not realm.matters
