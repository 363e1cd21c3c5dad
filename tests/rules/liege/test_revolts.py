import pytest

from demesne_rules.core.audience import DM, EVERYONE
from demesne_rules.core.troops.battles import Battle
from demesne_rules.liege.oversight import RuleOnRegion
from demesne_rules.liege.revolts import Suppress
from tests.harness.shires import Shires, land, one_region


def test_there_is_no_second_revolt(dice):
    realm = one_region(dice)
    realm.give(RuleOnRegion(region="0101", unrest=30, rebels=10))
    realm.advance("season", 4)
    assert "Revolt: still under way" in realm.told()
    assert realm.region("0101").rebels == 10


@pytest.mark.parametrize(("militia", "rebels"), [(100, 300), (500, 500)])
def test_militia_and_a_revolt_are_one_record_of_the_larger_number(dice, militia, rebels):
    realm = one_region(dice)
    realm.give(RuleOnRegion(region="0101", unrest=30))
    realm.change(realm.region("0101"), rebels=militia)
    dice.always |= {
        "liege.weather": 4,
        "liege.harvest": 4,
        "liege.population": 4,
        "liege.rebels": 10,
    }
    realm.advance("season", 4)
    assert realm.region("0101").rebels == rebels


def test_militia_can_be_suppressed_and_a_failure_still_costs_troops(dice):
    realm = one_region(dice)
    realm.change(realm.region("0101"), rebels=100)
    realm.order(Suppress())
    realm.settle("Suppressing", "veto", losses="5")
    assert "hold out" in realm.told()
    assert (realm.force().troops, realm.region("0101").rebels) == (15, 100)
    realm.order(Suppress())
    realm.settle("Suppressing")
    assert realm.region("0101").rebels == 0


def test_a_suppression_whose_land_is_lost_meanwhile_does_nothing():
    realm = Shires()
    realm.give(RuleOnRegion(region="0101", unrest=4, rebels=50))
    realm.order(Suppress())
    realm.give(Battle(winner="Carrow", loser="Ashford", loser_losses=20, land="0101"))
    realm.settle("Suppressing")
    assert "stand down" in realm.told()
    assert (realm.unrest(), realm.region("0101").rebels) == (4, 50)


def test_a_rising_in_unclaimed_land_is_the_dm_s_news(dice):
    realm = Shires(
        dice, [land("0101", "The Downs", "Ashford", 3000), land("0102", "Wold", people=900)]
    )
    realm.give(RuleOnRegion(region="Wold", unrest=30))
    realm.advance("season", 4)
    assert "Risings in unclaimed land" in realm.told(DM)
    assert "Wold" not in realm.told(EVERYONE)
