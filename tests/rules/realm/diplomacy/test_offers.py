"""Every kind of offer is proposed, declined and taken back in the same way."""

import pytest

from demesne_rules.engine.audience import court
from demesne_rules.realm.desk.stances import SetStance
from demesne_rules.realm.diplomacy.offers import (
    Offer,
    OfferDeclined,
    OfferMade,
    OfferWithdrawn,
    WithdrawOffer,
)
from demesne_rules.systems.dominion.vassals.fealty import OfferFealty
from demesne_rules.systems.holdings.settlements.trading import OfferTrade
from demesne_rules.systems.liege.pacts.offers import ProposePact
from tests.harness.realm import ASHFORD
from tests.harness.shires import CARROW, Shires

each_offer = pytest.mark.parametrize(
    ("system", "order", "custom", "yes"),
    [
        ("dominion", OfferFealty(liege="Carrow"), "oaths of fealty", "agree"),
        ("holdings", OfferTrade(partner="Carrow"), "offers of trade", "agree"),
        ("liege", ProposePact(partner="Carrow"), "pacts", "accept"),
    ],
)


@each_offer
def test_it_is_made_once_and_only_its_sender_takes_it_back(system, order, custom, yes):
    realm = Shires(systems=(system,))
    realm.order(order)
    offer = realm.fact(OfferMade).offer
    realm.refuses(order.with_(domain="Ashford"), "already waiting")
    realm.refuses(WithdrawOffer(domain="Carrow", to="Ashford"), "No offer of yours")
    realm.unasked(WithdrawOffer(to="Carrow"))
    assert realm.fact(OfferWithdrawn, court(CARROW)) == OfferWithdrawn(ASHFORD, offer)
    assert not realm.matters


@each_offer
@pytest.mark.parametrize("ordered", [False, True])
def test_silence_is_a_no_unless_a_standing_order_says_yes(system, order, custom, yes, ordered):
    realm = Shires(systems=(system,))
    if ordered:
        realm.order(SetStance(decision=custom, answer=yes), CARROW)
    realm.order(order)
    realm.advance("week", 2)
    assert not any(isinstance(matter.question, Offer) for matter in realm.matters)
    assert len(realm.facts(OfferDeclined)) == (0 if ordered else 1)


def test_one_of_several_is_named_by_its_words():
    realm = Shires()
    for kind in ("alliance", "marriage"):
        realm.order(ProposePact(partner="Carrow", kind=kind))
    for words in ("", "peace"):
        order = WithdrawOffer(domain="Ashford", to="Carrow", offer=words)
        realm.refuses(order, "Name an alliance or a marriage")
    realm.order(WithdrawOffer(to="Carrow", offer="Marriage"))
    assert [matter.question.pact.kind for matter in realm.matters] == ["alliance"]
