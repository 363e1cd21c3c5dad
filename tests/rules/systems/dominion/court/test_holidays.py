import pytest

from demesne_rules.engine.audience import court
from demesne_rules.engine.matters import waiting
from demesne_rules.engine.refusal import Refusal
from demesne_rules.systems.dominion.court.holidays import (
    DeclareHoliday,
    ExpectedHoliday,
    HolidayHeld,
)
from tests.harness.realm import ASHFORD, CARROW, barony, kingdom

FEAST = DeclareHoliday(name="Feast")


@pytest.mark.parametrize(
    ("title", "cost"),
    [
        *((title, 3000) for title in ("baron", "viscount", "count", "marquis")),
        *((title, 6000) for title in ("duke", "archduke", "prince", "king", "emperor")),
    ],
)
def test_the_cost_goes_by_title(title, cost):
    realm = barony("dominion", title=title, treasury=2000)
    realm.give(FEAST)
    assert realm.fact(HolidayHeld).cost == cost * 100


def test_services_pay_before_cash():
    realm = barony("dominion", title="duke", treasury=1200)
    realm.give(FEAST)
    assert (realm.services(), realm.gold()) == (0, 600)


def test_only_half_the_opening_treasury_can_be_spent():
    with pytest.raises(Refusal, match=r"costs 6,000 gp and you can spend 5,999\.50 gp"):
        barony("dominion", title="duke", treasury=1199).give(FEAST)


def cheer(realm):
    change = realm.fact(HolidayHeld).changes[-1]
    return change.before, change.after


def test_one_holiday_a_season_counts():
    realm = barony("dominion", "liege")
    realm.give(FEAST)
    realm.advance()
    realm.give(FEAST)
    assert cheer(realm) == (255, 255)
    realm.advance("season")
    realm.give(FEAST)
    assert cheer(realm) == (255, 260)


CORONATION = DeclareHoliday(domain="Carrow", name="Coronation Day")


def crowned(month=6):
    """Carrow is King over Ashford, and under an Emperor who has no people."""
    return kingdom(
        settings={"dominion": {"kings_month": month, "most_families": 600}},
        carrow={"title": "king", "treasury": 100_000},
        crown={"title": "emperor"},
    )


def expected(realm):
    return {each.domain: each.cost / 100 for each in waiting(realm.world, ExpectedHoliday)}


def test_the_king_s_holiday_binds_his_own_land():
    realm = barony("dominion", title="king", settings={"dominion": {"kings_month": 2}})
    realm.advance()
    assert expected(realm) == {ASHFORD: realm.people() // 5 * 10}


def test_a_king_declares_it_once_a_year_in_place_of_month_six():
    realm = crowned()
    realm.give(CORONATION)
    assert realm.fact(HolidayHeld, court(CARROW)).cost == 30_000_00
    assert expected(realm) == {ASHFORD: 6000}
    realm.answer("skip")
    realm.refuses(CORONATION.with_(kings=True), "has had this year's")
    realm.advance()
    realm.give(CORONATION)
    realm.advance(times=4)
    assert expected(realm) == {}
    realm.advance(times=12)
    assert expected(realm) == {ASHFORD: 6000, CARROW: 30_000}
    realm.refuses(CORONATION.with_(kings=True), "has had this year's")


def test_a_king_can_keep_a_holiday_to_himself_and_nobody_else_can_bind_vassals():
    realm = crowned(month=0)
    realm.give(CORONATION.with_(kings=False))
    assert expected(realm) == {}
    realm.advance()
    realm.give(CORONATION.with_(kings=True))
    assert expected(realm) == {ASHFORD: 6000}
    kingdom().refuses(CORONATION.with_(kings=True), "Only a King or an Emperor")
