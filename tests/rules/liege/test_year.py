import pytest

from demesne_rules.core.audience import EVERYONE
from demesne_rules.core.refusal import Refusal
from demesne_rules.liege.forage import Forage
from demesne_rules.liege.revolts import Suppress
from tests.harness.realm import barony


def faces(total, dice=2):
    """Faces of d6 that add up to the total."""
    return [total] if dice == 1 else [max(1, total - 6), total - max(1, total - 6)]


@pytest.mark.parametrize(
    ("total", "name", "harvest"),
    [
        (2, "Severe drought", "1d6"),
        *((total, "Drought", "1d6+1") for total in (3, 5)),
        *((total, "An average winter", "2d6") for total in (6, 8)),
        *((total, "Good rainfall", "2d6+2") for total in (9, 11)),
        (12, "Excellent rainfall", "2d6+4"),
    ],
)
def test_weather_sets_the_harvest_s_dice(dice, total, name, harvest):
    realm = barony("liege", dice=dice)
    dice.script("liege.weather", *faces(total))
    realm.advance("season")
    assert f"Winter's weather: {name}\n" in realm.told(EVERYONE)
    realm.advance("season")
    assert f"harvest {harvest}: " in realm.told()


@pytest.mark.parametrize(
    ("total", "name", "population"),
    [
        (2, "Famine", "1d6"),
        *((total, "Poor harvest", "1d6+2") for total in (3, 5)),
        *((total, "Average harvest", "2d6") for total in (6, 8)),
        *((total, "Good harvest", "2d6+4") for total in (9, 11)),
        (12, "Bountiful harvest", "2d6+6"),
    ],
)
def test_the_harvest_sets_the_population_s_dice(dice, total, name, population):
    realm = barony("liege", dice=dice)
    dice.script("liege.weather", 3, 4)
    dice.script("liege.harvest", *faces(total))
    realm.advance("season", 2)
    assert f"The Downs: {name}" in realm.told()
    realm.advance("season", 2)
    assert f"population {population}: " in realm.told()


def year(dice, population, *systems, forages=0, revolt=10, rebels=1, **options):
    """An average year up to the next fall, with this total on the population's 2d6."""
    realm = barony("liege", *systems, dice=dice, **options)
    for _ in range(forages):
        realm.give(Forage())
    dice.script("liege.weather", 3, 4)
    dice.script("liege.harvest", 3, 4)
    dice.script("liege.population", *faces(population))
    dice.always |= {"liege.revolt": revolt, "liege.rebels": rebels}
    realm.advance("season", 4)
    return realm


@pytest.mark.parametrize(
    ("total", "people", "unrest"),
    [
        (2, 2850, 5),
        (3, 2970, 1),
        (5, 2970, 1),
        (6, 3000, 0),
        (8, 3000, 0),
        (9, 3030, 0),
        (11, 3030, 0),
        (12, 3060, 0),
    ],
)
def test_population(dice, total, people, unrest):
    realm = year(dice, total)
    assert realm.people() == people
    assert f"unrest {unrest} " in realm.sheet()


def test_each_forage_lowers_the_roll_and_a_total_below_1_reads_the_first_row(dice):
    assert year(dice, 7, forages=2).people() == 2970
    assert year(dice, 2, forages=5).people() == 2850


def test_growth_lowers_unrest(dice):
    assert "Unrest in The Downs: 2 → 1" in year(dice, 12, forages=3).told()


def test_the_first_fall_is_uneventful():
    realm = barony("liege")
    realm.advance("season")
    assert "population" not in realm.told()


@pytest.mark.parametrize(("die", "outcome"), [(4, "Revolt: 267 rebels"), (5, "Revolt: none")])
def test_a_region_revolts_on_its_unrest_or_under(dice, die, outcome):
    assert outcome in year(dice, 8, forages=4, revolt=die, rebels=9).told()


def test_a_revolt_is_at_least_ten_strong(dice):
    assert "Revolt: 10 rebels" in year(dice, 2, revolt=1, families=20).told()


def test_a_region_in_revolt_pays_nothing_until_it_is_suppressed(dice):
    realm = year(dice, 2, "dominion", revolt=5, confidence=290)
    gold = realm.gold()
    realm.advance()
    assert realm.gold() == gold

    realm.give(Suppress())
    with pytest.raises(Refusal, match="already ruling"):
        realm.give(Suppress())
    realm.answer("approve")

    assert "Unrest in The Downs: 5 → 2" in realm.told()
    realm.advance(times=2)
    assert realm.gold() > gold
    with pytest.raises(Refusal, match="No region of Ashford is in revolt"):
        realm.give(Suppress())


def test_unrest_decay_is_a_setting_that_starts_off(dice):
    for decay, unrest in ((0, 1), (1, 0)):
        realm = year(dice, 3, settings={"liege": {"unrest_decay": decay} if decay else {}})
        assert "unrest 1 " in realm.sheet()
        dice.script("liege.weather", 3, 4)
        dice.script("liege.harvest", 3, 4)
        dice.script("liege.population", 3, 4)
        realm.advance("season", 4)
        assert f"unrest {unrest} " in realm.sheet()
