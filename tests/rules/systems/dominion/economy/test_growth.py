import pytest

from tests.harness.realm import barony


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (1, 1),
        (100, 125),
        (101, 121),
        (200, 240),
        (201, 231),
        (300, 345),
        (301, 331),
        (400, 440),
        (401, 421),
        (500, 525),
        (501, 506),
    ],
)
def test_monthly_growth(before, after):
    realm = barony("dominion", families=before)
    realm.advance()
    assert realm.people() == after * 5


@pytest.mark.parametrize(
    ("families", "size", "gain", "after"), [(600, 7, 2, 613), (600, 7, 1, 599), (10, 7, 1, 11)]
)
def test_chance_adds_or_takes_families_but_never_more_than_a_tenth(
    dice, families, size, gain, after
):
    realm = barony(
        "dominion", dice=dice, families=families, settings={"dominion": {"random_growth": True}}
    )
    dice.script("dominion.chance_families", size)
    dice.script("dominion.chance_gain", gain)
    realm.advance()
    assert realm.people() == after * 5


@pytest.mark.parametrize(("before", "after"), [(500, 525), (501, 501)])
def test_with_liege_the_table_only_brings_settlers(before, after):
    realm = barony(
        "dominion", "liege", families=before, settings={"dominion": {"random_growth": True}}
    )
    realm.advance()
    assert realm.people() == after * 5


def test_large_regions_can_grow_by_1d5_and_stop_at_a_ceiling(dice):
    realm = barony(
        "dominion", dice=dice, settings={"dominion": {"large_growth": "1d5", "most_families": 640}}
    )
    dice.always["dominion.growth"] = 5
    realm.advance()
    assert realm.people() == 630 * 5
    realm.advance(times=2)
    assert realm.people() == 640 * 5
