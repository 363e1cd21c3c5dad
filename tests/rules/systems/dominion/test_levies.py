"""Levies cut the income of every month in which they stand at all."""

import pytest

from demesne_rules.campaign.forecast import play_ahead
from demesne_rules.engine.audience import court
from demesne_rules.engine.ledger import net_changes
from demesne_rules.realm.military.levies import LevyCalled
from demesne_rules.realm.military.regrouping import Disband, Split
from demesne_rules.systems.dominion.court.holidays import DeclareHoliday
from demesne_rules.systems.dominion.economy.income import income_of
from demesne_rules.systems.dominion.economy.peasant_army import Muster
from demesne_rules.systems.dominion.vassals.war import CallToArms
from demesne_rules.systems.liege.foraging.recruit import Recruit
from tests.harness.realm import ASHFORD, CARROW, barony, kingdom

STILL = {"dominion": {"most_families": 600}}
SEND_HOME = Disband(force="Peasant army")


def at_war(**domain):
    realm = barony("dominion", settings=STILL, **domain)
    realm.give(CallToArms())
    return realm


@pytest.mark.parametrize("weeks", [0, 3])
def test_peasants_sent_home_within_the_month_still_cost_its_income(weeks):
    realm = at_war()
    realm.give(Muster())
    assert net_changes(realm.fact(LevyCalled).changes)[ASHFORD] == {"services": (5400_00, 4860_00)}
    realm.advance("week", weeks)
    realm.give(SEND_HOME)
    realm.advance()
    for line in ("Standard: +5,400 gp", "Resources: +1,620 gp", "Tax: +540 gp", "Unspent: −4,860"):
        assert line in realm.told()
    assert realm.xp() == 2160
    realm.advance()
    assert "Standard: +6,000 gp" in realm.told()


def test_the_month_pays_for_the_most_who_stood_at_once():
    realm = at_war()
    realm.give(Muster(peasants=150))
    realm.give(Split(force="Peasant army", name="Van"))
    realm.give(SEND_HOME)
    realm.give(Muster(peasants=30))
    assert income_of(realm.world, ASHFORD).standard == 5700_00


def test_services_spent_before_the_muster_are_made_up_in_coin():
    realm = at_war(title="duke", treasury=1200)
    realm.give(DeclareHoliday(name="Feast"))
    realm.give(Muster())
    assert realm.fact(LevyCalled).terms[0].overspent == 540_00
    realm.advance()
    for line in ("overspent: −540 gp", "Made up in coin: +540 gp", "Spent or lost: −5,400 gp"):
        assert line in realm.told()
    assert realm.gold() == 600 + 2160 - 216 - 540 - 600


def test_a_liege_s_share_falls_with_the_vassal_s_income():
    realm = kingdom()
    realm.give(CallToArms(domain="Ashford"))
    before = realm.services(CARROW)
    realm.give(Muster(domain="Ashford"))
    assert before - realm.services(CARROW) == 120 * 0.7
    realm.advance()
    assert "Salt tax from Ashford: +1,080 gp" in realm.told(court(CARROW))
    assert "Spent or lost" not in realm.told(court(CARROW))


@pytest.mark.parametrize("week", [0, 1])
def test_recruits_count_from_the_month_in_which_they_take_the_field(week):
    """107 of 3,000 people, four weeks after the order."""
    realm = barony("dominion", "liege", settings=STILL)
    realm.advance("week", week)
    realm.give(Recruit())
    foreseen = [month.cash / 100 for month in play_ahead(realm.world, ASHFORD)]
    for standard, cash in zip((6000, 5786), foreseen, strict=False):
        realm.advance()
        assert f"Standard: +{standard:,} gp" in realm.told()
        assert realm.gold() == cash
