import pytest

from demesne_rules.engine.words.text import counted, with_article


@pytest.mark.parametrize(
    "phrase", ["a university", "an hour", "an Earl", "a one-eyed ogre", "an heir", "a barracks"]
)
def test_the_article_goes_by_sound_and_leaves_the_noun_as_it_was(phrase):
    assert with_article(phrase.partition(" ")[2]) == phrase


def test_a_count_takes_the_english_plural_unless_the_game_has_its_own():
    assert counted(1, "hex") == "1 hex"
    assert counted(1200, "more person") == "1,200 more people"
    assert [counted(2, noun) for noun in ("die", "Spy", "dire wolf", "Metropolis")] == [
        "2 dice",
        "2 Spies",
        "2 dire wolves",
        "2 Metropolises",
    ]
    assert counted(20, "light foot", "light foot") == "20 light foot"
