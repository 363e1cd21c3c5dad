from demesne_rules.campaign.decide import decide
from demesne_rules.campaign.turn import Advance
from demesne_rules.campaign.views.preview import preview_of
from demesne_rules.engine.audience import REFEREE
from demesne_rules.realm.military.hiring import Hire
from demesne_rules.systems.dominion.confidence.score import set_score
from tests.harness.realm import ASHFORD, barony, plain


def previewed(realm):
    return plain(preview_of(realm.world, decide(realm.world, Advance(), REFEREE, realm.dice)))


def test_the_year_s_reset_hides_neither_the_fall_nor_the_band(dice):
    dice.always["dominion.slump"] = 1
    realm = barony("dominion", dice=dice, confidence=295)
    realm.advance(times=11)
    realm.arrange(lambda game: set_score(game, ASHFORD, 220, "A bad year"))
    said = previewed(realm)
    assert "confidence 220 → 198 → 295" in said
    assert "Confidence band, Ashford: E, Steady → H, Defiant" in said


def test_wages_that_would_go_unpaid_are_shown():
    realm = barony("liege", treasury=100)
    realm.give(Hire(count=50))
    realm.advance()
    assert "Wages owed, Ashford: 0 gp → 100 gp" in previewed(realm)
