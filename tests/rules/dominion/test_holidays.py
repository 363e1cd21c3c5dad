import pytest

from demesne_rules.core.refusal import Refusal
from demesne_rules.dominion.holidays import DeclareHoliday
from tests.harness.realm import barony

FEAST = DeclareHoliday(name="Feast")


@pytest.mark.parametrize(
    ("title", "cost"),
    [
        *((title, "3,000") for title in ("baron", "viscount", "count", "marquis")),
        *((title, "6,000") for title in ("duke", "archduke", "prince", "king", "emperor")),
    ],
)
def test_the_cost_goes_by_title(title, cost):
    realm = barony("dominion", title=title, treasury=2000)
    realm.give(FEAST)
    assert f"Cost: {cost} gp" in realm.told()


def test_services_pay_before_cash():
    realm = barony("dominion", title="duke", treasury=1200)
    realm.give(FEAST)
    assert (realm.services(), realm.gold()) == (0, 600)


def test_only_half_the_opening_treasury_can_be_spent():
    with pytest.raises(Refusal, match=r"costs 6,000 gp and you can spend 5,999\.50 gp"):
        barony("dominion", title="duke", treasury=1199).give(FEAST)


def test_one_holiday_a_season_counts():
    realm = barony("dominion", "liege")
    realm.give(FEAST)
    realm.advance()
    realm.give(FEAST)
    assert "Confidence: 255 (only a season's first" in realm.told()
    realm.advance("season")
    realm.give(FEAST)
    assert "Confidence: 255 → 260" in realm.told()
