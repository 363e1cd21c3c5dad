import pytest

from demesne_rules.core.audience import DM, EVERYONE
from demesne_rules.core.troops.battles import Battle
from demesne_rules.dominion.refereeing import JudgeConfidence
from demesne_rules.liege.oversight import RuleOnRegion
from demesne_rules.liege.revolts import Suppress
from demesne_rules.summoning import CallEvent
from tests.harness.shires import Shires, land, one_region


def test_there_is_no_second_revolt(dice):
    realm = one_region(dice)
    realm.give(RuleOnRegion(region="0101", unrest=30, rebels=10))
    realm.advance("season", 4)
    assert "Revolt: still under way" in realm.told()
    assert realm.region("0101").rebels == 10


@pytest.mark.parametrize(("score", "rebels"), [(250, 300), (190, 1500)])
def test_militia_and_a_revolt_are_one_record_of_the_larger_number(score, rebels):
    realm = Shires(systems=("liege", "dominion"))
    realm.give(RuleOnRegion(region="0101", rebels=300))
    fall = score - 250
    realm.give(
        JudgeConfidence(domain="Ashford", reason="X", points=fall, past_caps=True, check=True)
    )
    assert realm.region("0101").rebels == rebels


@pytest.mark.parametrize(
    ("others", "withheld"),
    [((), "recruits"), (("dominion", "encounters"), "income, projects or recruits")],
)
def test_a_revolt_names_only_what_the_rules_in_play_would_give(others, withheld):
    realm = Shires(systems=("liege", *others))
    realm.give(CallEvent(event="Revolt", domain="Ashford"))
    realm.settle("Revolt in")
    assert f"It gives no {withheld} until" in realm.told()


def test_a_revolt_out_of_season_brings_a_confidence_check():
    realm = Shires(systems=("liege", "dominion"))
    realm.give(CallEvent(event="Revolt", domain="Ashford"))
    realm.settle("Revolt in")
    assert "Confidence check in Ashford: a revolt" in realm.told()


def test_a_failed_suppression_still_costs_troops(dice):
    realm = one_region(dice)
    realm.give(RuleOnRegion(region="0101", rebels=100))
    realm.order(Suppress())
    realm.settle("Suppressing", "veto", losses="5")
    assert "hold out" in realm.told()
    assert (realm.force().troops, realm.region("0101").rebels) == (15, 100)
    realm.order(Suppress())
    realm.settle("Suppressing")
    assert realm.region("0101").rebels == 0


@pytest.mark.parametrize("option", ["approve", "veto"])
def test_a_suppression_whose_land_is_lost_meanwhile_does_nothing(option):
    realm = Shires()
    realm.give(RuleOnRegion(region="0101", unrest=4, rebels=50))
    realm.order(Suppress())
    realm.give(Battle(winner="Carrow", loser="Ashford", loser_losses=20, land="0101"))
    assert "Either answer closes this" in realm.prompt()
    realm.settle("Suppressing", option)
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
