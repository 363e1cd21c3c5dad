"""Revolts, debts, lost land and changes of rule in the middle of a game."""

import pytest

from demesne_rules.campaign.configuration import Configure, SwitchSystem
from demesne_rules.engine.audience import REFEREE
from demesne_rules.engine.refusal import Refusal
from demesne_rules.maps.editing import EditHexes
from demesne_rules.realm.domains.asking import Found
from demesne_rules.realm.domains.corulers import Leave
from demesne_rules.realm.domains.domains import Domain, domain_id
from demesne_rules.realm.land.hexes import families_of
from demesne_rules.realm.money.treasury import move_cash
from demesne_rules.realm.projects.ending import CancelProject
from demesne_rules.systems.holdings.building.orders import BuildFort, BuildRoad, BuildSettlement
from demesne_rules.systems.holdings.dm.refereeing import RuleOnFort
from demesne_rules.systems.holdings.forts.entrusting import Entrust
from demesne_rules.systems.holdings.forts.maintenance import Maintain
from demesne_rules.systems.holdings.forts.manning import Levy, PostGarrison
from demesne_rules.systems.holdings.forts.retirement import Retire
from demesne_rules.systems.holdings.settlements.requisition import AskRetiree, Requisition
from demesne_rules.systems.holdings.settlements.trading import EndTrade, OfferTrade
from tests.harness.realm import ASHFORD
from tests.harness.shires import CARROW, PLAYERS
from tests.rules.systems.holdings.marches import CLUE, EXHAUSTION, EXPIRATION, HOME, Marches, fort

WESTMARK = domain_id("Westmark")


def two_regions(dice=None, **settings):
    land = {
        HOME: {"region": "The Downs", "people": 500, "hamlets": 2},
        "0706": {"region": "The Vale", "people": 50, "hamlets": 1},
    }
    return Marches(dice, [fort("stone tower", 20)], None, land, ["liege"], 9, **settings)


def rebels(realm, number, label=HOME):
    realm.change(realm.region(label), rebels=number)


@pytest.mark.parametrize("order", [BuildFort(), BuildRoad(), BuildSettlement(hex=HOME)])
def test_nothing_is_begun_in_a_region_in_revolt(order):
    realm = two_regions()
    rebels(realm, 50)
    realm.refusal(order, "0707 while its region is in revolt")


def test_the_default_site_is_in_a_region_at_peace():
    realm = two_regions()
    rebels(realm, 50)
    assert realm.quote(BuildSettlement()).projects[0].hex == "0706"


@pytest.mark.parametrize("steady", [0, 1])
def test_clocks_stand_still_during_a_revolt(dice, steady):
    realm = two_regions(dice, steady_spans=steady)
    for label in (HOME, "0706"):
        realm.order(BuildSettlement(hex=label))
    rebels(realm, 50)
    realm.work(2)
    assert "Hamlet in hex 0707: clock 0 of 1 (halted: its region is in revolt)" in realm.sheet()
    assert realm.xp() == 2600

    rebels(realm, 0)
    realm.work(1)
    assert realm.xp() == 4600


def test_a_full_clock_waits_for_the_end_of_a_revolt(dice):
    realm = two_regions(dice)
    realm.order(BuildSettlement(hex=HOME))
    realm.span(EXPIRATION)
    realm.answer("approve")
    realm.work(1)
    rebels(realm, 50)
    realm.give(RuleOnFort(hex=HOME, end_crisis=True))
    assert realm.xp() == 0

    rebels(realm, 0)
    realm.span(CLUE)
    assert realm.xp() == 2000


def test_settlements_in_revolt_pay_no_tax_in_kind():
    realm = two_regions()
    rebels(realm, 50)
    realm.refusal(Requisition(what="rope", value="21"), "is 20 gp a Span")
    rebels(realm, 10, "0706")
    realm.refusal(Requisition(what="porters", value="1", kind="services"), "in revolt")


@pytest.mark.parametrize(("automatic", "hexes", "gold"), [(True, 19, 100), (False, 7, 600)])
def test_the_standing_order_pays_arrears_once_there_is_coin(dice, automatic, hexes, gold):
    realm = Marches(dice, [fort("stone tower", mounted=True)], size=9, treasury=0)
    realm.order(Maintain(automatic=automatic))
    realm.span(EXHAUSTION)
    realm.arrange(lambda game: move_cash(game, ASHFORD, 60_000, "Deposit"))
    for _ in range(5):
        realm.span(CLUE)
    assert (len(realm.held()), realm.gold()) == (hexes, gold)


def test_work_on_lost_land_cannot_be_cancelled_for_a_refund():
    realm = Marches(forts=[fort("stone tower")], carrow=[fort(hex="0101")], size=9, treasury=2600)
    realm.order(BuildSettlement(hex="0706"))
    realm.give(EditHexes(hexes="0706", cells={"domain": "Carrow"}))
    assert "Returned: 0 gp (Carrow has taken the site)" in realm.warning(CancelProject())
    realm.order(CancelProject())
    assert (realm.gold(), realm.projects()) == (0, [])


def test_a_retirement_is_over_for_good_once_a_player_takes_the_domain_over():
    realm, heir = Marches(size=7), PLAYERS[CARROW]
    realm.order(Retire(characters="Brand", level=5))
    realm.settle("would retire")
    realm.order(AskRetiree(retreat="Ashford", what="a mule", value="8"))
    assert "Ruled in retirement by: Brand" in realm.sheet()
    realm.give(Found(name="Ashford"), heir)
    realm.settle("A ruler for Ashford")
    with pytest.raises(Refusal, match="A player rules Ashford now"):
        realm.settle("a favour")
    realm.give(Leave(user=heir.user, leaver="Bea"), heir)

    assert realm.world.get(Domain, ASHFORD).players == ()
    assert "Ruled in retirement" not in realm.sheet()


def test_a_longer_span_does_not_leave_old_services_on_the_labor(dice):
    realm = Marches(dice, land={HOME: {"hamlets": 1}}, size=7)
    dice.always["holdings.hazard"] = 12
    realm.advance("season")
    dice.script("holdings.requisition", 1)
    realm.order(Requisition(what="porters", value="500", kind="services"))
    realm.give(Configure(setting="holdings.span_weeks", value="4"))
    assert "Labor free: 1,500 gp" in realm.sheet()
    realm.advance("month")
    assert "Labor free: 2,000 gp" in realm.sheet()


def test_entrusted_levies_are_counted_among_their_new_ruler_s_people():
    realm = Marches(forts=[fort(), fort(hex="0303")], land={HOME: {"people": 1000}}, size=7)
    realm.order(Levy(count=100, fort="0303"))
    order = Entrust(fort="0303", to="Westmark")
    assert "Levies: 100" in realm.warning(order)
    realm.order(order)
    realm.settle("would entrust")
    assert (realm.people(), realm.people(WESTMARK)) == (900, 100)


def test_entrusted_land_keeps_its_old_rights():
    land = {"0304": {"domain": "Ashford", "families": 100}}
    realm = Marches(forts=[fort(), fort("manorhouse", hex="0303")], land=land, size=7)
    for on in (False, True):
        realm.give(SwitchSystem(system="holdings", on=on))
    realm.order(Entrust(fort="0303", to="Westmark"))
    realm.settle("would entrust")
    assert families_of(realm.world, WESTMARK) == 100


def test_entrusting_does_not_save_undefended_land(dice):
    forts = [fort(), fort("manorhouse", hex="0303", mounted=True)]
    realm = Marches(dice, forts, size=7)
    realm.order(PostGarrison(fort=HOME, count=1))
    realm.order(Entrust(fort="0303", to="Westmark"))
    realm.settle("would entrust")
    assert len(realm.held(WESTMARK)) == 7
    realm.advance("month", 2)
    assert realm.held(WESTMARK) == {"0303"}


def test_a_trade_agreement_can_be_ended_after_holdings_is_switched_off():
    realm = Marches(carrow=[fort(hex="0101")], size=7)
    realm.order(OfferTrade(partner="Carrow"))
    realm.settle("offers Carrow trade", "agree")
    realm.give(SwitchSystem(system="holdings", on=False))
    assert "Trade routes: 1" in realm.sheet()
    realm.order(EndTrade(partner="Carrow"))
    assert "Trade routes" not in realm.sheet()


def test_the_dm_is_asked_before_a_fort_takes_a_hex_from_its_holder():
    realm = Marches(carrow=[fort(hex="0101")], size=7)
    order = RuleOnFort(hex=HOME, holder="Carrow")
    assert "Take hex 0707 from its holder, for Carrow?" in realm.warning(order, REFEREE)
    realm.give(order)
    assert realm.fort().domain == CARROW
