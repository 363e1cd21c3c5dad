"""Wages where no dominion statement carries them."""

import pytest

from demesne_rules.campaign.forecast import play_ahead
from demesne_rules.engine.audience import DM
from demesne_rules.realm.military.hiring import Hire
from demesne_rules.realm.money.treasury import move_cash
from demesne_rules.systems.holdings.forts.maintenance import Maintain
from demesne_rules.systems.holdings.forts.manning import Levy
from tests.harness.realm import ASHFORD
from tests.harness.shires import Shires
from tests.rules.systems.holdings.marches import HOME, Marches


@pytest.mark.parametrize("system", ["holdings", "liege", "encounters"])
@pytest.mark.parametrize(("length", "times"), [("week", 12), ("month", 3), ("season", 1)])
def test_hired_troops_are_paid_monthly_under_any_rules(system, length, times):
    realm = Shires(systems=(system,))
    realm.order(Hire(count=10))
    assert "Wages: 20 gp a month (from next month)" in realm.told()
    realm.advance(length, times)
    paid = [(line.week, line.amount) for line in realm.ledger if line.why == "Troops' wages"]
    assert paid == [(7, -2000), (11, -2000)]


def test_a_levy_that_cannot_be_paid_is_owed_until_there_is_coin(dice):
    dice.always["holdings.hazard"] = 12
    realm = Marches(dice, land={HOME: {"people": 500}}, size=7, treasury=130)
    realm.order(Maintain(automatic=False))
    realm.order(Levy(count=50))
    assert [month.short for month in play_ahead(realm.world, ASHFORD)[:2]] == [False, True]
    realm.advance(times=2)
    assert "Troops' wages: −30 gp (of 100 gp due)" in realm.told()
    assert "Ashford cannot pay its wages" in realm.told(DM)
    assert "Wages owed: 70 gp" in realm.sheet()

    realm.arrange(lambda game: move_cash(game, ASHFORD, 20_000, "Deposit"))
    realm.advance()
    assert realm.gold() == 200 - 100 - 70
    assert "Wages owed" not in realm.sheet()
