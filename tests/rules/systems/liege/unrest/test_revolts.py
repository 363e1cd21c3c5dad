import pytest

from demesne_rules.campaign.calling import CallEvent
from demesne_rules.campaign.configuration import Configure
from demesne_rules.engine.audience import DM, EVERYONE
from demesne_rules.realm.desk.answers import Answer
from demesne_rules.realm.incidents.uprisings import Suppress
from demesne_rules.realm.military.battles import Battle
from demesne_rules.systems.dominion.dm.refereeing import JudgeConfidence
from demesne_rules.systems.dominion.economy.income import assess, income_of
from demesne_rules.systems.liege.dm.refereeing import RuleOnRegion
from demesne_rules.systems.liege.seasons.population import PeopleCounted
from demesne_rules.systems.liege.unrest.revolts import (
    NobodyRose,
    RebelsWentHome,
    RevoltEnded,
    RevoltsReported,
    Rising,
    UnclaimedLandRose,
)
from demesne_rules.systems.liege.unrest.suppression import SuppressionCalledOff, SuppressionFailed
from tests.harness.realm import ASHFORD, barony, plain
from tests.harness.shires import Shires, land, one_region


def a_year_in_revolt(dice, d10, policy="automatic"):
    """3,000 people, whose number and unrest of 6 the year leaves alone, with 10 rebels."""
    realm = one_region(dice)
    realm.give(Configure(setting="approval.revolts", value=policy))
    realm.give(RuleOnRegion(region="0101", unrest=6, rebels=10))
    dice.script("liege.weather", 3, 4)
    dice.script("liege.harvest", 3, 4)
    dice.script("liege.population", 3, 4)
    dice.script("liege.revolt", d10)
    dice.always["liege.rebels"] = 9
    realm.advance("season", 4)
    return realm


@pytest.mark.parametrize("policy", ["automatic", "ask"])
def test_a_revolt_ends_at_a_fall_that_raises_no_new_one_and_the_unrest_stays(dice, policy):
    realm = a_year_in_revolt(dice, 7, policy)
    assert (realm.region("0101").rebels, realm.unrest()) == (0, 6)
    assert realm.fact(RebelsWentHome).region == "The Downs"
    assert realm.fact(RevoltEnded, EVERYONE).region == "The Downs"


def test_a_new_revolt_takes_the_place_of_the_old(dice):
    realm = a_year_in_revolt(dice, 6)
    assert (realm.region("0101").rebels, realm.unrest()) == (270, 6)
    assert not realm.facts(RebelsWentHome)


@pytest.mark.parametrize(
    ("option", "edits", "rebels"),
    [("approve", {}, 270), ("veto", {}, 0), ("approve", {"changes": "none"}, 0)],
)
def test_an_old_revolt_lasts_until_the_dm_rules_on_the_new(dice, option, edits, rebels):
    realm = a_year_in_revolt(dice, 6, "ask")
    assert realm.region("0101").rebels == 10
    realm.settle("Revolt in", option, **edits)
    assert (realm.region("0101").rebels, realm.unrest()) == (rebels, 6)


def test_a_revolt_ends_where_nobody_is_left():
    realm = Shires()
    realm.change(realm.region("0102"), rebels=10)
    realm.advance("season", 4)
    assert realm.region("0102").rebels == 0


def test_a_region_in_revolt_gives_exactly_half_its_income():
    realm = barony("dominion", "liege", families=601)
    realm.give(RuleOnRegion(region="0101", rebels=59))
    realm.arrange(lambda game: assess(game, ASHFORD))
    assert income_of(realm.world, ASHFORD) == (3005_00, 901_50, 300_50)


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
    ("others", "gives"),
    [
        ((), "no recruits"),
        (("dominion", "encounters"), "half its income and no projects or recruits"),
    ],
)
def test_a_revolt_names_only_what_the_rules_in_play_would_give(others, gives):
    realm = Shires(systems=("liege", *others))
    realm.give(CallEvent(event="Revolt", domain="Ashford"))
    realm.settle("Revolt in")
    assert f"It gives {gives} until" in realm.told()


def test_a_revolt_out_of_season_brings_a_confidence_check():
    realm = Shires(systems=("liege", "dominion"))
    realm.give(CallEvent(event="Revolt", domain="Ashford"))
    realm.settle("Revolt in")
    assert "Confidence check in Ashford: a revolt" in realm.told()


def test_a_failed_suppression_still_costs_troops(dice):
    realm = one_region(dice)
    realm.give(RuleOnRegion(region="0101", rebels=100))
    realm.order(Suppress(plan="Offer a pardon."))
    realm.settle("Suppressing", "veto", losses="5")
    assert realm.fact(SuppressionFailed).fallen == 5
    assert (realm.force().troops, realm.region("0101").rebels) == (15, 100)
    realm.order(Suppress(plan="Offer a pardon."))
    realm.settle("Suppressing")
    assert realm.region("0101").rebels == 0


@pytest.mark.parametrize("option", ["approve", "veto"])
def test_a_suppression_whose_land_is_lost_meanwhile_does_nothing(option):
    realm = Shires()
    realm.give(RuleOnRegion(region="0101", unrest=4, rebels=50))
    realm.order(Suppress(plan="Offer a pardon."))
    realm.give(Battle(winner="Carrow", loser="Ashford", loser_losses=20, land="0101"))
    assert "Either answer closes this" in realm.prompt()
    realm.settle("Suppressing", option)
    assert realm.fact(SuppressionCalledOff)
    assert (realm.unrest(), realm.region("0101").rebels) == (4, 50)


def test_a_rising_in_unclaimed_land_is_the_dm_s_news(dice):
    realm = Shires(
        dice, [land("0101", "The Downs", "Ashford", 3000), land("0102", "Wold", people=900)]
    )
    realm.give(RuleOnRegion(region="Wold", unrest=30))
    realm.advance("season", 4)
    assert [region.name for region in realm.fact(UnclaimedLandRose, DM).regions] == ["Wold"]
    assert "Wold" not in realm.announced()
    assert "in Wold" not in realm.told(EVERYONE)


@pytest.mark.parametrize(
    ("policy", "kind"), [("automatic", PeopleCounted), ("ask", RevoltsReported)]
)
def test_a_revolt_is_told_with_the_militia_that_joins_it(dice, policy, kind):
    settings = {"approval": {"revolts": policy}}
    realm = barony("dominion", "liege", dice=dice, confidence=180, settings=settings)
    dice.always |= {"liege.weather": 4, "liege.harvest": 4, "liege.population": 4}
    dice.always |= {"liege.plague": 1, "liege.revolt": 1, "liege.rebels": 10}
    realm.advance("season", 3)
    realm.give(RuleOnRegion(region="0101", unrest=1))
    realm.advance("season")
    if policy == "ask":
        matter = next(m for m in realm.matters if isinstance(m.question, Rising))
        realm.give(Answer(matter=matter.id, option="approve"))

    rebels = f"{realm.people() // 2:,} rebels"
    (report,) = (news.report for news in realm.notices if isinstance(news.fact, kind))
    assert f"in revolt, with {rebels}" in realm.sheet()
    assert f": {rebels} (" in plain(report)
    assert f"{realm.people() // 10} rose first" in plain(report)
    assert report.result.startswith(f"{rebels} in The Downs")


def test_a_revolt_that_is_approved_too_late_raises_nobody():
    realm = Shires()
    realm.give(CallEvent(event="Revolt", domain="Ashford"))
    realm.give(RuleOnRegion(region="0101", rebels=7))
    realm.settle("Revolt in")
    assert (realm.fact(NobodyRose, DM).region, realm.region("0101").rebels) == ("The Downs", 7)
