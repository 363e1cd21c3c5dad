import pytest

from demesne_rules.engine.words.text import Spellings, alike
from demesne_rules.systems.holdings.forts.forts import only_fit


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ashford", "Ash\u200bford"),
        ("Ashford", "ashford\u00ad\ufe0f"),
        ("Ashford", "Ashford \u3164"),
        ("Ashford", "\u0410shf\u043erd"),
        ("Ashford", "Ashf\u03bfrd\U000e0041"),
        ("Ashford", "\U0001d400shford"),
        ("Barrow", "\u0412arrow"),
        ("Carlow", "CarIow"),
        ("Old Keep", "0ld\u2800Keep"),
        ("Noël", "No\u0451l"),
        ("Kings’ Rest", "Kings' Rest"),
    ],
)
def test_names_that_look_the_same(one, other):
    assert alike(one, other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Mail", "Mall"),
        ("Ian", "Lan"),
        ("Horne", "Home"),
        ("Levy 1", "Levy 11"),
        ("Köln", "Koln"),
        ("Москва", "Moskva"),
        ("東京", "京都"),
        ("はし", "ばし"),
        ("कल", "काल"),
        ("Inn 👩\u200d🚀", "Inn 👩\u200d🍳"),
    ],
)
def test_names_that_a_reader_can_tell_apart(one, other):
    assert not alike(one, other)


def test_two_names_already_in_use_keep_their_own_spellings():
    names = Spellings(["Ashford", "Ash\u200bford", "Carrow"])
    typed = ["Ashford", "Ash\u200bford", "C\u0430rrow", "Dun", "Du\u200dn"]
    assert list(map(names.adopt, typed)) == ["Ashford", "Ash\u200bford", "Carrow", "Dun", "Dun"]


def test_a_fort_is_not_picked_over_one_whose_name_looks_the_same():
    names = ["Ashford (0101)", "\u0410shford (0202)"]
    assert [only_fit(names, text) for text in ("Ashford", "0202")] == [None, names[1]]
