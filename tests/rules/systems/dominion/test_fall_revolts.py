"""A fall revolt's check reads the closing score, whenever it is approved."""

import pytest

from demesne_rules.realm.desk.answers import Answer
from demesne_rules.realm.land.hexes import Region
from demesne_rules.systems.dominion.confidence.checks import ConfidenceCheck
from demesne_rules.systems.dominion.confidence.score import Confidence, set_score
from demesne_rules.systems.dominion.confidence.succession import Succession
from demesne_rules.systems.dominion.dm.refereeing import JudgeConfidence
from demesne_rules.systems.liege.unrest.revolts import Rising
from demesne_rules.systems.liege.unrest.unrest import countryside
from tests.harness.realm import ASHFORD, barony

CLOSING = "Band: H, Defiant (set by last year's closing score of 180;"


def in_revolt(dice, closing=180, **approval):
    """A year that began at 280, Steady, has just ended with a certain revolt."""
    settings = {"approval": {"revolts": "ask"} | approval}
    realm = barony("dominion", "liege", dice=dice, confidence=280, settings=settings)
    realm.advance("season", 3)
    realm.advance("month", 2)

    def sour(game):
        game.put(countryside(game, game.all(Region)[0]).with_(unrest=30))
        set_score(game, ASHFORD, closing, "Misrule")

    realm.arrange(sour)
    dice.always["liege.population"] = 4
    realm.advance()
    return realm


def approve(realm, kind):
    matter = next(each for each in realm.matters if isinstance(each.question, kind))
    realm.give(Answer(matter=matter.id, option="approve"))


@pytest.mark.parametrize("months", [0, 1])
def test_approving_it_does_not_lift_a_defiant_domain(dice, months):
    realm = in_revolt(dice)
    realm.advance("month", months)
    approve(realm, Rising)
    assert "Score checked: 180 (as last year closed)" in realm.told()
    assert f"Confidence: 280 (base 280)\n{CLOSING}" in realm.sheet()
    assert realm.world.all(Region)[0].rebels == realm.people() // 5 * 5 // 2


@pytest.mark.parametrize("kinds", [(Rising, ConfidenceCheck), (ConfidenceCheck, Rising)])
def test_the_order_of_approval_makes_no_difference(dice, kinds):
    realm = in_revolt(dice, confidence_check="ask")
    for kind in kinds:
        approve(realm, kind)
        assert CLOSING in realm.sheet()


def test_the_year_s_slump_stands_and_is_not_rolled_again(dice):
    dice.always["dominion.slump"] = 1
    realm = in_revolt(dice, closing=229)
    approve(realm, Rising)
    assert "G, Unsteady (set by last year's closing score of 207;" in realm.sheet()


def test_a_new_ruler_is_not_judged_by_the_old_one_s_year(dice):
    realm = in_revolt(dice)
    dice.script("dominion.reacts", 100)
    dice.script("dominion.confidence", 35)
    realm.give(Succession(domain="Ashford", abilities=60))
    approve(realm, Rising)
    assert "F, Average (set by the ruler's starting score of 245;" in realm.sheet()


def test_without_a_closing_score_on_record_the_band_stands(dice):
    realm = in_revolt(dice)
    realm.arrange(lambda g: g.put(g.get(Confidence, ASHFORD).with_(closing=None, set_by=None)))
    approve(realm, Rising)
    assert "Band: H, Defiant (set at the last check;" in realm.sheet()


def test_any_other_check_reads_the_score_of_the_day(dice):
    realm = in_revolt(dice)
    realm.give(JudgeConfidence(domain="Ashford", reason="An omen", check=True))
    assert "E, Steady (set by a score of 280 at the last check;" in realm.sheet()
