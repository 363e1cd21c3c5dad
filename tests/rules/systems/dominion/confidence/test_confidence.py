import pytest

from demesne_rules.realm.domains.domains import Domain
from demesne_rules.systems.dominion.confidence.checks import ConfidenceChecked, check_now
from demesne_rules.systems.dominion.confidence.score import Confidence, adjust, set_score
from tests.harness.realm import ASHFORD, barony


def standing(realm):
    confidence = realm.world.get(Confidence, ASHFORD)
    return confidence.score, confidence.band


def items(realm, *points):
    for each in points:
        realm.arrange(lambda game, each=each: adjust(game, ASHFORD, each, "An item"))


def test_the_base_is_d100_plus_150_plus_the_ability_scores(dice):
    dice.script("dominion.confidence", 47)
    dice.script("dominion.ability_scores", *[4] * 14, *[3] * 4)
    assert standing(barony("dominion", dice=dice, confidence=None)) == (265, "F")


def test_an_item_is_capped_at_10_and_a_month_at_50():
    realm = barony("dominion", confidence=300)
    items(realm, -25)
    assert standing(realm) == (290, "D")
    items(realm, *[-10] * 6)
    assert standing(realm) == (250, "D")
    realm.advance()
    items(realm, -10)
    assert standing(realm) == (240, "D")


@pytest.mark.parametrize(
    ("score", "die", "after"), [(229, 1, (207, "G")), (221, 1, (199, "H")), (221, 2, (221, "G"))]
)
def test_an_unsteady_domain_may_slump(dice, score, die, after):
    realm = barony("dominion", dice=dice, confidence=score)
    dice.script("dominion.slump", die)
    realm.arrange(lambda game: check_now(game, ASHFORD, "Check"))
    assert standing(realm) == after


def test_an_ideal_domain_has_a_floor_and_a_bonus():
    realm = barony("dominion", confidence=450)
    items(realm, *[-10] * 5)
    realm.advance()
    items(realm, -10)
    assert standing(realm) == (400, "A")
    realm.arrange(lambda game: check_now(game, ASHFORD, "Check"))
    assert standing(realm) == (425, "B")


@pytest.mark.parametrize(
    ("score", "after"),
    [(150, (150, "H")), (104, (99, "J")), (99, (89, "J")), (49, (29, "K")), (5, (1, "K"))],
)
def test_a_troubled_domain_loses_monthly_and_is_checked(score, after):
    realm = barony("dominion", confidence=score)
    realm.advance()
    assert standing(realm) == after
    assert realm.fact(ConfidenceChecked).score == after[0]


@pytest.mark.parametrize(("reset", "after"), [(True, (265, "E")), (False, (275, "E"))])
def test_the_year_checks_the_closing_score_and_then_resets(reset, after):
    realm = barony("dominion", confidence=265, settings={"dominion": {"yearly_reset": reset}})
    items(realm, 10)
    realm.advance("season", 4)
    assert standing(realm) == after


def test_a_turbulent_domain_s_ceiling_beats_the_reset():
    realm = barony("dominion")
    realm.arrange(lambda game: game.put(game.get(Domain, ASHFORD).with_(players=(1,))))
    realm.arrange(lambda game: set_score(game, ASHFORD, 40, "Ruin"))
    realm.advance("season", 4)
    assert standing(realm) == (99, "K")


def test_the_ideal_floor_holds_nothing_up_after_the_reset():
    realm = barony("dominion")
    realm.arrange(lambda game: set_score(game, ASHFORD, 460, "Glory"))
    realm.advance("season", 4)
    items(realm, -10)
    assert standing(realm) == (240, "A")
