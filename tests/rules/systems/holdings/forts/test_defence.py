"""Forts that defend nothing, and the warning that comes before land is lost."""

import pytest

from demesne_rules.realm.military.regrouping import Disband
from demesne_rules.realm.money.treasury import move_cash
from demesne_rules.systems.holdings.building.orders import BuildFort, BuildRoad, BuildSettlement
from demesne_rules.systems.holdings.forts.maintenance import Maintain
from tests.harness.realm import ASHFORD
from tests.rules.systems.holdings.marches import EXHAUSTION, HOME, Marches, fort

RIM = "0705"
TURNS = pytest.mark.parametrize("length", ["week", "month", "season"])
BUILDS = [BuildFort(), BuildRoad(), BuildSettlement(), BuildSettlement(hex=HOME)]


def deposit(realm, gold):
    realm.arrange(lambda game: move_cash(game, ASHFORD, gold * 100, "Deposit"))


@pytest.mark.parametrize("order", [*BUILDS, BuildRoad(hex="0706"), BuildFort(hex="0706")])
def test_nothing_is_begun_under_a_fort_below_its_least_garrison(order):
    realm = Marches(forts=[fort("stone tower", 19)], size=9)
    realm.refusal(order, "has 19 of the 20 troops that it needs. Post more with /fort garrison")


def test_an_empty_fort_s_hex_can_be_settled_if_another_fort_defends_it():
    realm = Marches(forts=[fort(garrison=0), fort("stone tower", hex="0706")], size=9)
    assert realm.quote(BuildSettlement(hex=HOME)).projects[0].kind == "hamlet"


def test_a_wooden_fort_with_an_unpaid_exhaustion_defends_nothing_but_keeps_its_hex(dice):
    realm = Marches(dice, size=7, treasury=0)
    realm.span(EXHAUSTION)
    assert "0 → −1 (below 0 it defends nothing)" in realm.told()
    for order in BUILDS:
        realm.refusal(order, "worn below 0 Influence")
    dice.always["holdings.hazard"] = 12
    realm.advance("season", 2)
    assert (realm.held(), realm.territory()) == ({HOME}, set())

    deposit(realm, 50)
    realm.order(Maintain())
    assert (realm.territory(), realm.gold()) == ({HOME}, 0)


def worn_tower(dice, length):
    """It pays all that it has for a Village on its rim, and is exhausted in the first week."""
    land = {RIM: {"hamlets": 3}}
    realm = Marches(dice, [fort("stone tower", mounted=True)], land=land, size=9, treasury=12_400)
    realm.order(BuildSettlement(hex=RIM))
    dice.script("holdings.hazard", EXHAUSTION + 3)
    dice.always["holdings.hazard"] = 12
    realm.advance(length)
    return realm


@pytest.mark.parametrize(
    ("length", "when", "turns"),
    [
        ("week", "lost in 4 weeks", 4),
        ("month", "lost when turn 2 ends", 1),
        ("season", "lost when turn 2 ends", 1),
    ],
)
def test_the_warning_gives_the_time_that_is_left_when_it_is_read(dice, length, when, turns):
    realm = worn_tower(dice, length)
    assert f"({when})\nAt stake: Village in hex {RIM}" in realm.told()
    assert when in realm.sheet()
    realm.advance(length, turns - 1)
    assert (len(realm.held()), len(realm.projects())) == (19, 1)
    realm.advance(length)
    assert (len(realm.held()), realm.projects()) == (7, [])


@TURNS
def test_maintenance_that_can_be_paid_is_paid_before_land_lapses(dice, length):
    realm = worn_tower(dice, length)
    while "lost when turn" not in realm.sheet():
        realm.advance(length)
    deposit(realm, 500)
    realm.advance(length)
    assert (len(realm.territory()), len(realm.projects()), realm.gold()) == (19, 1, 0)


@pytest.mark.parametrize("length", ["month", "season"])
def test_land_exposed_by_an_order_outlasts_the_rest_of_that_turn(dice, length):
    dice.always["holdings.hazard"] = 12
    realm = Marches(dice, [fort("stone tower")], size=9)
    realm.order(Disband(count=1))
    assert "lost in 4 weeks, but not before turn 2 ends" in realm.sheet()
    realm.advance(length)
    assert len(realm.held()) == 7
    realm.advance(length)
    assert realm.held() == {HOME}
