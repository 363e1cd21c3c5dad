"""The year's check and a fall revolt's read the closing score, whenever they are approved."""

import pytest

from demesne_rules.campaign.succession import Succession
from demesne_rules.realm.desk.answers import Answer
from demesne_rules.realm.land.hexes import Region
from demesne_rules.systems.dominion.confidence.checks import (
    ConfidenceCheck,
    ConfidenceChecked,
    ScoreReset,
)
from demesne_rules.systems.dominion.confidence.score import Confidence, set_score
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


def waiting_check(dice, **settings):
    """A year that began at 280 has closed on 195, and the new one has brought 10."""
    settings = {
        "approval": {"confidence_check": "ask"},
        "dominion": settings | {"monthly_checks": False},
    }
    realm = barony("dominion", dice=dice, confidence=280, settings=settings)
    realm.advance("season", 3)
    realm.advance("month", 2)
    realm.arrange(lambda game: set_score(game, ASHFORD, 195, "Misrule"))
    realm.advance()
    realm.give(JudgeConfidence(domain="Ashford", reason="Alms", points=10))
    return realm


@pytest.mark.parametrize(("reset", "score"), [(True, 290), (False, 205)])
def test_a_waiting_check_reads_the_closing_score_and_keeps_the_new_year_s(dice, reset, score):
    realm = waiting_check(dice, yearly_reset=reset)
    assert realm.matters[0].title(realm.world) == "Ashford: Year-end confidence check for year 1"
    assert "Score checked: 195" in realm.prompt()
    realm.answer("approve")
    checked = realm.fact(ConfidenceChecked)
    assert (checked.score, checked.new.id) == (195, "H")
    assert realm.world.get(Confidence, ASHFORD).score == score


def test_a_dropped_check_still_resets_the_score(dice):
    realm = waiting_check(dice)
    realm.answer("veto")
    assert realm.fact(ScoreReset).changes[0].after == 290


def test_a_waiting_check_leaves_a_new_ruler_alone(dice):
    realm = waiting_check(dice)
    dice.script("dominion.reacts", 100)
    realm.give(Succession(domain="Ashford", abilities=60))
    before = realm.world.get(Confidence, ASHFORD)
    realm.answer("approve")
    assert realm.world.get(Confidence, ASHFORD) == before


def test_the_sheet_says_why_the_band_is_not_the_score_s(dice):
    sheet = in_revolt(dice).sheet()
    assert f"{CLOSING} it holds until the next check, though 280 falls in E, Steady)" in sheet
    assert "A new year: +100" in sheet
