from itertools import count

import pytest

from demesne_bot.cogs.options import matching


def names(*given):
    return [choice.name for choice in matching(*given)]


def test_it_stops_at_25_different_names():
    assert names((f"Fort {n // 2}" for n in count()), "fort") == [f"Fort {n}" for n in range(25)]


@pytest.mark.parametrize("typed", ["eowyns rest", "REST éow", "Éowyn\u2019s-rest"])
def test_all_the_words_must_be_in_one_name(typed):
    many = ["Eowyns", "Rest"] * 150
    assert names([*many, "Éowyn's Rest", *many], typed) == ["Éowyn's Rest"]
