import pytest

from demesne_rules.engine.audience import player
from demesne_rules.realm.domains.corulers import Invite, Join, Leave
from demesne_rules.realm.domains.domains import Domain, domain_id
from demesne_rules.realm.land.grid import read_place
from demesne_rules.realm.land.hexes import Settlement
from demesne_rules.systems.holdings.building.orders import BuildSettlement
from demesne_rules.systems.holdings.forts.entrusting import Entrust
from demesne_rules.systems.holdings.forts.manning import Levy
from demesne_rules.systems.holdings.forts.retirement import Retire
from demesne_rules.systems.holdings.settlements.requisition import (
    AskRetiree,
    Requisition,
    Requisitioned,
)
from tests.harness.realm import ASHFORD
from tests.harness.shires import CARROW, PLAYERS
from tests.rules.systems.holdings.marches import HOME, LOCALITY, Marches, fort

LAND = [place.id for place in read_place(HOME).within(2)]


@pytest.mark.parametrize(
    ("level", "count", "kind", "land", "people", "labor", "odds"),
    [
        (1, 1, "hamlet", "wilderness", 50, "2,000", [1]),
        (2, 1, "village", "wilderness", 500, "15,000", [1]),
        (3, 3, "village", "wilderness", 3000, "50,000", [2, 1]),
        (4, 1, "town", "borderlands", 15_000, "150,000", [2, 1]),
        (5, 3, "town", "borderlands", 50_000, "500,000", [3, 2, 1]),
        (6, 9, "town", "borderlands", 150_000, "2,000,000", [3, 2, 1]),
        (7, 2, "city", "civilized", 500_000, "4,000,000", [4, 3, 2, 1]),
        (8, 6, "city", "civilized", 1_500_000, "12,000,000", [4, 3, 2, 1]),
        (9, 1, "metropolis", "civilized", 4_500_000, "25,000,000", [5, 4, 3, 2, 1]),
    ],
)
def test_each_development_level(dice, level, count, kind, land, people, labor, odds):
    realm = Marches(dice, [fort("stone tower", mounted=True)], size=9)
    realm.alter(*LAND[1:count], settlement=Settlement(kind))
    assert realm.level() < level
    realm.alter(LAND[0], settlement=Settlement(kind))

    assert (realm.level(), realm.people()) == (level, people)
    for words in (f"D{level}, {land}", f"Labor free: {labor} gp", "living costs: none"):
        assert words in realm.sheet()
    for rarity, chance in enumerate(odds, 1):
        for face, result in ((chance, "provides"), (chance + 1, "cannot find")):
            dice.script("holdings.requisition", face)
            assert result in realm.order(Requisition(what="rope", value="1", rarity=rarity)).summary
    if len(odds) < 5:
        realm.refusal(Requisition(what="rope", value="1", rarity=len(odds) + 1), "takes a D")


def test_d0_gives_nothing():
    realm = Marches()
    assert "D0, wilderness" in realm.sheet()
    assert "living costs" not in realm.sheet()
    realm.refusal(Requisition(what="rope", value="1"), "takes a D1 domain, and Ashford is D0")


def towns(dice=None, **more):
    land = {HOME: {"settlement": "city", "hamlets": 2, "people": 1000}}
    land |= {"0706": {"settlement": "town"}, "0708": {"settlement": "town"}}
    return Marches(dice, [fort("stone tower")], land=land, **more)


def test_a_larger_settlement_counts_as_a_smaller_and_people_are_topped_up_only_once():
    realm = towns()
    assert (realm.level(), realm.people()) == (5, 1000)
    realm.alter("0706", settlement=None)
    assert realm.level() == 4
    realm.alter("0706", settlement=Settlement.TOWN)
    assert (realm.level(), realm.people()) == (5, 1000)


@pytest.mark.parametrize(("rarity", "most"), [(1, "3,540"), (2, "3,500"), (3, "3,500")])
def test_goods_stop_at_a_tenth_of_what_that_class_and_higher_produce(rarity, most):
    realm = towns()
    realm.refusal(Requisition(what="silk", value=f"{most} gp 1 cp", rarity=rarity), f"is {most} gp")
    assert "silk" in realm.order(Requisition(what="silk", value=most, rarity=rarity)).summary


@pytest.mark.parametrize(("turn", "tries"), [("week", 1), ("month", 4), ("season", 12)])
def test_each_rarity_has_one_try_a_span(turn, tries):
    realm, order = towns(), Requisition(what="rope", value="1", turn=turn)
    for _ in range(tries):
        realm.order(order)
    realm.refusal(order, "has had its one try")
    realm.order(order.with_(rarity=2))
    realm.advance(turn)
    realm.order(order)
    assert realm.fact(Requisitioned).tries_left == tries - 1


def test_services_come_out_of_the_labor_for_their_span(dice):
    realm = Marches(dice, land={HOME: {"hamlets": 1}})
    realm.refusal(Requisition(what="porters", value="2001", kind="services"), "2,000 gp a Span")
    dice.script("holdings.requisition", 1)
    realm.order(Requisition(what="porters", value="500", kind="services"))
    quote = realm.quote(BuildSettlement())
    assert (quote.total - quote.price, quote.laborers) == (150_00, 5)
    realm.advance("week")
    assert "Outside labor: none needed" in realm.warning(BuildSettlement())


def test_a_tenth_of_the_people_can_be_levied():
    realm = towns(treasury=500)
    realm.order(Levy(count=60))
    realm.refusal(Levy(count=41), "leaves 40 more")
    assert (realm.gold(), realm.people(), realm.penalty()) == (380, 1000, 0)


def two_forts(dice=None, **more):
    land = {"0303": {"hamlets": 1, "people": 500}, HOME: {"people": 1000}}
    realm = Marches(dice, [fort(), fort("stone tower", 20, "0303")], land=land, **more)
    realm.order(BuildSettlement(hex="0304"))
    return realm


def test_an_entrusted_fort_becomes_a_vassal_with_its_land_garrison_and_work(dice):
    realm, vassal = two_forts(dice), domain_id("Westmark")
    realm.order(Entrust(fort="0303", to="Westmark"))
    realm.settle("would entrust")

    assert realm.world.get(Domain, vassal).overlord == ASHFORD
    assert (len(realm.territory(vassal)), realm.people(vassal), realm.held()) == (7, 500, {HOME})
    assert "Trades with: Westmark" in realm.sheet()
    realm.span(LOCALITY, LOCALITY)
    assert (realm.xp(vassal), realm.xp()) == (2000, 0)
    realm.refusal(Entrust(to="Westmark"), "only fort")


def test_a_fort_goes_to_a_standing_vassal_at_once_and_never_to_a_stranger():
    realm = two_forts(carrow=[fort(hex="1111")])
    realm.refusal(Entrust(fort="0303", to="Carrow"), "not your vassal")
    realm.change(realm.world.get(Domain, CARROW), overlord=ASHFORD)
    realm.order(Entrust(fort="0303", to="Carrow"))
    assert len(realm.territory(CARROW)) == 8


def test_a_retired_character_s_domain_is_frozen_and_may_do_favours(dice):
    realm, retreat = two_forts(dice), domain_id("Brand's Hold")
    realm.refusal(Retire(characters="Brand", level=4, fort="0303"), "level 5")
    realm.refusal(Retire(characters="Brand, Ysolt", level=5, fort="0303"), "one retired character")
    realm.order(Retire(characters="Brand", level=5, fort="0303"))
    realm.settle("Brand would retire")
    dice.always["holdings.hazard"] = 9
    realm.advance("month")
    assert "clock 0 of 1 (frozen)" in realm.sheet(retreat)
    realm.refuses(BuildSettlement(domain="Brand's Hold"), "ruled in retirement")

    realm.order(AskRetiree(retreat="Brand's Hold", what="a mule", value="8"))
    dice.script("holdings.requisition", 1)
    realm.settle("a favour")
    assert realm.fact(Requisitioned, player(1)).found


def test_a_whole_domain_supports_one_retiree_a_fort():
    realm = two_forts()
    realm.refusal(Retire(characters="A, B, C", level=5, whole=True), "has 2 forts for 3")
    realm.order(Retire(characters="Brand, Ysolt", level=6, whole=True))
    realm.settle("would retire")
    assert realm.world.get(Domain, ASHFORD).players == ()
    assert "Ruled in retirement by: Brand and Ysolt" in realm.sheet()
    realm.refuses(Retire(characters="C", level=5, whole=True), "has 2 forts for 3")


def test_a_co_ruler_must_accept_or_be_approved_and_only_a_dm_removes_one():
    realm, guest = Marches(), PLAYERS[CARROW]
    realm.refuses(Join(), "Nobody has invited you", guest)
    realm.order(Invite(user=2, guest="Bea"))
    realm.order(Invite(user=3, guest="Cai"))
    realm.refuses(BuildSettlement(domain="Ashford"), "You do not rule", guest)
    realm.give(Join(), guest)
    realm.settle("Cai is invited")
    assert realm.world.get(Domain, ASHFORD).players == (1, 2, 3)

    realm.refuses(Leave(user=1, leaver="Ann"), "Only a DM", guest)
    realm.give(Leave(user=2, leaver="Bea"), guest)
    realm.give(Leave(user=3, leaver="Cai"))
    realm.order(Invite(user=4, guest="Dot"))
    realm.order(Leave(user=1, leaver="Ann"))
    assert (realm.world.get(Domain, ASHFORD).players, realm.matters) == ((), [])
