"""Wages fall due at each month's end, under any rules."""

import pytest

from demesne_rules.campaign.forecast import play_ahead
from demesne_rules.engine.audience import DM
from demesne_rules.realm.military.hiring import Hire, TroopsHired
from demesne_rules.realm.military.regrouping import Disband, Dismissal
from demesne_rules.realm.military.wages import WagesMissed, WagesPaid
from demesne_rules.realm.money.treasury import move_cash
from demesne_rules.systems.dominion.vassals.war import CallToArms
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
    assert realm.fact(TroopsHired).wages == 20_00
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
    paid = realm.fact(WagesPaid)
    assert ([change.amount for change in paid.changes], paid.owed) == ([-30_00], 70_00)
    assert realm.fact(WagesMissed, DM).domain == ASHFORD
    assert "Wages owed: 70 gp" in realm.sheet()

    realm.arrange(lambda game: move_cash(game, ASHFORD, 20_000, "Deposit"))
    realm.advance()
    assert realm.gold() == 200 - 100 - 70
    assert "Wages owed" not in realm.sheet()


@pytest.mark.parametrize("system", ["liege", "dominion"])
@pytest.mark.parametrize(("weeks", "due"), [(3, 0), (4, 0), (5, 20_00), (7, 20_00)])
def test_troops_who_served_part_of_a_month_are_paid_for_it_once(system, weeks, due):
    """The first month is paid in advance, and at week 4 they have served none of the second."""
    realm = Shires(systems=(system,))
    realm.order(Hire(count=10, name="Ravens"))
    realm.advance("week", weeks)
    realm.order(Disband(force="Ravens"))
    assert realm.fact(Dismissal).back_pay == due
    realm.advance(times=2)
    assert sum(line.amount for line in realm.ledger if line.why == "Troops' wages") == -due


def test_the_dismissed_are_quoted_and_paid_at_war_rates():
    realm = Shires(systems=("dominion",))
    realm.order(CallToArms())
    realm.order(Hire(count=10, name="Ravens"))
    assert realm.fact(TroopsHired).wages == 40_00
    realm.advance("week", 5)
    realm.order(Disband(force="Ravens", count=4))
    assert realm.fact(Dismissal).back_pay == 16_00
    realm.advance()
    assert [line.amount for line in realm.ledger if line.why == "Troops' wages"] == [-40_00]
