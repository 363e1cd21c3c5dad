"""A statement's first line, which is all that the inbox shows of it."""

from demesne_rules.realm.military.forces import Arm, Unit, raise_force
from demesne_rules.systems.dominion.court.holidays import DeclareHoliday
from tests.harness.realm import ASHFORD, barony


def news(realm):
    realm.advance()
    return realm.told().splitlines()[1]


def test_it_leads_with_the_treasury_and_confidence():
    realm = barony("dominion", treasury=1000)
    realm.give(DeclareHoliday(name="Harvest Home"))
    assert news(realm) == (
        "Your Lordship, the treasury rose by 2,160 gp to 3,160 gp. Confidence rose by 5 to 255."
    )
    assert news(realm).endswith("Confidence stays at 255.")


def test_it_leads_with_what_has_gone_wrong():
    realm = barony("dominion", confidence=40, treasury=50)
    horse = Unit(arm=Arm.LIGHT_HORSE, count=8, wages_from=0)
    realm.arrange(lambda game: raise_force(game, ASHFORD, "Riders", horse))
    assert news(realm) == (
        "Your Lordship, the treasury fell by 50 gp to 0 gp. Wages of 30 gp are unpaid. "
        "Confidence fell by 20 to 20. Nobody will pay unless you /collect by force."
    )
