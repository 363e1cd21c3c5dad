import pytest

from demesne_rules.engine.matters import Stage
from demesne_rules.realm.incidents.rulings import Pending
from demesne_rules.realm.incidents.threats import ThreatClosed, ThreatRuled
from demesne_rules.systems.holdings.building.orders import BuildRoad, BuildSettlement
from demesne_rules.systems.holdings.dm.refereeing import RuleOnFort
from demesne_rules.systems.holdings.forts.forts import crisis_at
from demesne_rules.systems.holdings.hazards.crises import CrisisEnded
from tests.rules.systems.holdings.marches import (
    EXPIRATION,
    HOME,
    Marches,
)


def in_crisis(dice, **settings):
    realm = Marches(dice, **settings)
    realm.order(BuildSettlement())
    realm.span(EXPIRATION)
    realm.span(EXPIRATION)
    assert (len(realm.matters), crisis_at(realm.world, realm.fort()), realm.told()) == (1, None, "")
    realm.answer("approve")
    return realm


def test_a_crisis_stops_settlements_but_not_roads_until_the_dm_closes_it(dice):
    realm = in_crisis(dice)
    realm.refusal(BuildSettlement(), "must wait until the crisis at Wooden Fort")
    realm.order(BuildRoad())
    realm.work(1)
    assert (realm.hex().road, realm.hex().hamlets) == (True, 0)

    realm.answer("orders", "Hang the miller.")
    realm.settle("Hang the miller", "veto")
    assert (realm.matters[0].stage, realm.hex().hamlets) == (Stage.DECISION, 0)
    realm.answer("in-person")
    realm.answer("approve")
    assert realm.fact(ThreatRuled).won
    assert (crisis_at(realm.world, realm.fort()), realm.hex().hamlets) == (None, 1)


@pytest.mark.parametrize(("spans", "open_"), [(0, True), (3, False)])
def test_a_crisis_expires_only_if_the_setting_says_so(dice, spans, open_):
    realm = in_crisis(dice, crisis_spans=spans)
    realm.advance("week", 8)
    assert (bool(crisis_at(realm.world, realm.fort())), bool(realm.matters)) == (open_, open_)
    assert [fact.blew_over for fact in realm.facts(CrisisEnded)] == ([] if open_ else [True])


def test_the_dm_can_close_a_crisis_outright(dice):
    realm = in_crisis(dice)
    realm.answer("in-person")
    realm.give(RuleOnFort(hex=HOME, end_crisis=True))
    assert not realm.fact(CrisisEnded).blew_over
    assert not realm.world.all(Pending)
    assert (crisis_at(realm.world, realm.fort()), realm.matters) == (None, [])


def test_a_crisis_whose_fort_is_gone_is_closed(dice):
    realm = in_crisis(dice)
    realm.give(RuleOnFort(hex=HOME, kind="none"))
    assert "has been lost" in realm.prompt()
    realm.advance("week", 2)
    assert realm.fact(ThreatClosed).place == HOME
    assert not realm.matters
