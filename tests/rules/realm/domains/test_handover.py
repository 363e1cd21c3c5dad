"""What a departing player leaves pending."""

import pytest

from demesne_rules.campaign.calling import CallEvent
from demesne_rules.engine.audience import REFEREE
from demesne_rules.realm.desk.stances import SetStance
from demesne_rules.realm.desk.standing import orders_of
from demesne_rules.realm.domains.corulers import HandOver, Leave
from demesne_rules.realm.domains.domains import domain_id
from demesne_rules.realm.military.field.marching import Move
from demesne_rules.systems.dominion.vassals.fealty import OfferFealty
from demesne_rules.systems.liege.foraging.recruit import Recruit
from demesne_rules.systems.mandate.actions.consent import Consent
from tests.harness.realm import ASHFORD
from tests.harness.shires import Shires
from tests.rules.systems.mandate.scenes import CITY, TOWN, Nations

PARTINGS = [HandOver(domain="Ashford"), Leave(domain="Ashford", user=1, leaver="Maud")]


@pytest.fixture
def busy():
    realm = Shires(systems=("liege", "dominion", "encounters"))
    realm.give(CallEvent(event="Raid", domain="Ashford"))
    realm.answer("approve")
    realm.answer("other", "Ambush them.")
    realm.order(Move(to="0103"))
    realm.order(Recruit())
    realm.order(OfferFealty(liege="Carrow"))
    realm.order(SetStance(decision="visitors", answer="accept"))
    return realm


@pytest.mark.parametrize("order", PARTINGS, ids=lambda order: order.tag)
def test_the_warning_lists_what_is_pending_and_confirming_keeps_it(busy, order):
    warning, matters = busy.warning(order, REFEREE), busy.matters
    for line in ("to deal with", "Put to Carrow", "visitors: accept", "to hex 0103", "mustering"):
        assert line in warning
    busy.give(order)
    assert (busy.matters, busy.force().route[-1]) == (matters, "0103")


@pytest.mark.parametrize("order", PARTINGS, ids=lambda order: order.tag)
def test_dropping_calls_off_every_order_but_not_the_raid(busy, order):
    busy.give(order.alternative())
    assert [matter.title(busy.world) for matter in busy.matters] == ["Raid on Ashford"]
    assert (busy.force().route, orders_of(busy.world, ASHFORD).stances) == ((), {})
    assert "Your request" not in busy.sheet()


def test_a_nation_s_consent_is_dropped_with_its_orders():
    realm = Nations()
    given = Consent(domain=domain_id(CITY), doer=domain_id(TOWN), action="Make Peace")
    realm.arrange(lambda game: game.put(given))
    realm.give(HandOver(domain=CITY, drop_pending=True))
    assert not realm.world.all(Consent)
