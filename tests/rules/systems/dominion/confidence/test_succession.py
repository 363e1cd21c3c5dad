import pytest

from demesne_rules.campaign.succession import Succession
from demesne_rules.systems.dominion.confidence.succession import PeopleReacted
from demesne_rules.systems.dominion.dm.refereeing import JudgeConfidence
from demesne_rules.systems.dominion.vassals.lordship import Government
from tests.harness.realm import ASHFORD, barony

TABLE = {
    (1, 99): "VVVU", (100, 150): "VVUU", (151, 199): "VUUA", (200, 230): "UUAA",
    (231, 270): "UAAA", (271, 300): "AAAA", (301, 350): "AAAF", (351, 400): "AAFF",
    (401, 450): "AFFF", (451, 500): "FFFF",
}  # fmt: skip
CHECK = JudgeConfidence(domain="Ashford", reason="An omen", check=True)


def succeeded(dice, score, d20=None, alignment="lawful", d100=35):
    """The successor's base is 150 + d100 + 60."""
    realm = barony("dominion", dice=dice, confidence=score)
    realm.arrange(lambda game: game.put(Government(domain=ASHFORD, alignment=alignment)))
    dice.script("dominion.reaction", *([d20] if d20 else []))
    dice.script("dominion.confidence", d100)
    realm.give(Succession(domain="Ashford", abilities=60))
    assert not dice.unused()
    return realm


@pytest.mark.parametrize(("edges", "letters"), TABLE.items())
def test_the_removal_table_at_every_edge(dice, edges, letters):
    for score in edges:
        rolls = (1, 5, 6, 10, 11, 15, 16, 20)
        found = "".join(succeeded(dice, score, d20).fact(PeopleReacted).reaction for d20 in rolls)
        assert found == "".join(letter * 2 for letter in letters)


def test_the_old_ruler_s_alignment_decides_whether_they_react(dice):
    assert succeeded(dice, 50, alignment="chaotic").fact(PeopleReacted).reaction is None
    dice.script("dominion.reacts", 51)
    assert succeeded(dice, 50, alignment="neutral").fact(PeopleReacted).reaction is None
    dice.script("dominion.reacts", 50)
    assert succeeded(dice, 50, 1, alignment="neutral").fact(PeopleReacted).reaction == "V"


@pytest.mark.parametrize(("score", "d20", "d100", "band"), [(265, 5, 75, "F"), (440, 20, 45, "E")])
def test_an_unfavorable_or_favorable_reaction_counts_at_the_next_check_only(
    dice, score, d20, d100, band
):
    realm = succeeded(dice, score, d20, d100=d100)
    realm.give(CHECK)
    assert f"Band: {band}" in realm.sheet()
    realm.give(CHECK)
    assert f"Band: {'E' if band == 'F' else 'F'}" in realm.sheet()


def test_a_violent_reaction_makes_the_domain_turbulent(dice):
    sheet = succeeded(dice, 150, 10).sheet()
    assert "Confidence: 49 (base 245)\nBand: K" in sheet
    assert "Peasant militia: 2,850 (in the field" in sheet


def test_a_new_ruler_lifts_the_turbulent_ceiling(dice):
    realm = succeeded(dice, 20, alignment="chaotic")
    assert "Confidence: 245 (base 245)\nBand: F" in realm.sheet()
