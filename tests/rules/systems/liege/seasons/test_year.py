import re
from fractions import Fraction

import pytest

from demesne_rules.engine.audience import EVERYONE, court
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.wording import Reader, word
from demesne_rules.realm.books.odds import percent
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.incidents.uprisings import Suppress
from demesne_rules.realm.land.hexes import Hex, Region
from demesne_rules.realm.npc.choosing import counsel_of, ranked_moves
from demesne_rules.realm.npc.temperaments import Temperament
from demesne_rules.systems.liege.foraging.forage import Forage
from demesne_rules.systems.liege.foraging.recruit import Recruit
from demesne_rules.systems.liege.foraging.torch import Torch
from demesne_rules.systems.liege.npc.caretaking import RegionRestless
from demesne_rules.systems.liege.seasons.outlook import FirstFallCame, MoodReported
from demesne_rules.systems.liege.seasons.population import PeopleCounted
from demesne_rules.systems.liege.seasons.weather import HarvestReported, WeatherReported, WinterCame
from demesne_rules.systems.liege.unrest.suppression import RevoltSuppressed
from demesne_rules.systems.liege.unrest.unrest import move_unrest
from demesne_rules.systems.liege.views.prospects import revolt_outlooks
from tests.harness.realm import ASHFORD, Realm, barony, plain
from tests.harness.shires import CARROW, Shires, land, one_region


def count(realm):
    (only,) = realm.fact(PeopleCounted).regions
    return only


def harvest_dice(realm, audience=None):
    return [roll.expression for roll in realm.fact(HarvestReported, audience).rolls]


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
    assert realm.fact(WinterCame, EVERYONE).weather.name == name
    realm.advance("season")
    assert harvest_dice(realm) == [harvest]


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
    assert realm.fact(HarvestReported).regions[0].row.name == name
    realm.advance("season", 2)
    assert count(realm).rolls[0].expression == population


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
    (change,) = count(year(dice, 12, forages=3)).unrest
    assert (change.before, change.after) == (2, 1)


def test_the_first_fall_is_uneventful():
    realm = barony("liege")
    realm.advance("season")
    assert not realm.facts(PeopleCounted)
    assert realm.fact(FirstFallCame, EVERYONE)
    assert realm.people() == 3000


@pytest.mark.parametrize(("die", "rebels"), [(4, 267), (5, 0)])
def test_a_region_revolts_on_its_unrest_or_under(dice, die, rebels):
    assert count(year(dice, 8, forages=4, revolt=die, rebels=9)).revolt.rebels == rebels


def test_a_revolt_is_at_least_ten_strong(dice):
    assert count(year(dice, 2, revolt=1, families=20)).revolt.rebels == 10


def test_a_region_in_revolt_pays_half_until_it_is_suppressed(dice):
    realm = year(dice, 2, "dominion", revolt=5, confidence=290)
    gold = realm.gold()
    realm.advance()
    # 570 families at half of 4 gp, less the tithe.
    assert realm.gold() == gold + 1026
    assert "570 in revolt pay half" in realm.told()

    realm.give(Suppress(plan="Offer a pardon."))
    with pytest.raises(Refusal, match="already ruling"):
        realm.give(Suppress(plan="Offer a pardon."))
    realm.answer("approve")

    assert [(c.before, c.after) for c in realm.fact(RevoltSuppressed).unrest] == [(5, 2)]
    realm.advance(times=2)
    assert realm.gold() > gold
    with pytest.raises(Refusal, match="No region of Ashford is in revolt"):
        realm.give(Suppress(plan="Offer a pardon."))


def test_unrest_decay_is_a_setting_that_starts_off(dice):
    for decay, unrest in ((0, 1), (1, 0)):
        realm = year(dice, 3, settings={"liege": {"unrest_decay": decay} if decay else {}})
        assert "unrest 1 " in realm.sheet()
        dice.script("liege.weather", 3, 4)
        dice.script("liege.harvest", 3, 4)
        dice.script("liege.population", 3, 4)
        realm.advance("season", 4)
        assert f"unrest {unrest} " in realm.sheet()


def hard_year(dice, revolt):
    """Two forages, a levy, a drought, a poor harvest and a plague."""
    realm = one_region(dice)
    for order in (Forage(), Forage(), Recruit()):
        realm.order(order)
    assert realm.unrest() == 1
    for step, *rolled in (
        ("weather", 1, 3),
        ("plague", 6),
        ("plague_spread", 1),
        ("harvest", 3),
        ("population", 5),
        ("abatement", 1),
        ("revolt", revolt),
    ):
        dice.script(f"liege.{step}", *rolled)
    dice.always["liege.rebels"] = 9
    realm.advance("season", 4)
    return realm


def test_the_worked_year(dice):
    realm = hard_year(dice, revolt=4)
    for step in (
        "Winter's weather: Drought",
        "Revolt in The Downs",
        "The Downs: it has abated",
    ):
        assert step in realm.told(EVERYONE)
    for step in (
        "The Downs: Poor harvest",
        "Decline (poor harvest: rolled 7, −3 for 2 forages and 1 levy)",
        "People here: 3,000 → 2,970",
        "After the plague: 2,970 → 2,911",
        "Unrest in The Downs: 1 → 4 (decline +1, plague +2)",
        "Revolt: 261 rebels",
    ):
        assert step in realm.told()
    with pytest.raises(Refusal, match="gives no recruits"):
        realm.order(Recruit())
    realm.order(Suppress(plan="Offer a pardon."))
    realm.settle("Suppressing")
    assert (realm.unrest(), realm.region("0101").rebels) == (2, 0)


def test_the_worked_year_with_a_5_has_no_revolt(dice):
    assert "Revolt: none (rolled 5 against unrest 4)" in hard_year(dice, revolt=5).told()


def test_summer_gives_the_exact_chance_of_revolt(dice):
    # 1d6+2−3 is 0 to 5: half the time −5% for unrest 1+5+2, and half −1% for unrest 1+1+2.
    realm = hard_year(dice, revolt=5)
    assert realm.fact(MoodReported).moods[0].revolt_odds == Fraction(3, 5)
    assert "The Downs: 60% (unrest 1; poor harvest; −3 for" in realm.told()


def test_a_torched_famine_reads_the_first_row(dice):
    realm = one_region(dice)
    realm.order(Torch())
    dice.script("liege.weather", 1, 1)
    dice.script("liege.harvest", 1)
    dice.script("liege.population", 1)
    realm.advance("season", 4)
    fall = count(realm)
    assert (fall.row.percent, fall.rolls[0].total, fall.year.penalty(realm.world)) == (-5, 1, 4)
    assert (realm.people(), realm.unrest()) == (2850, 7)


def test_the_weather_post_gives_the_odds_of_each_harvest(dice):
    realm = one_region(dice)
    dice.script("liege.weather", 1, 3)
    realm.advance("season")
    odds = "Famine: 16.7% (1 in 6)\nPoor harvest: 50% (1 in 2)\nAverage harvest: 33.3% (1 in 3)\nw"
    assert odds in realm.told(EVERYONE)


def test_each_region_can_have_its_own_weather(dice):
    realm = Shires(dice, local_weather=True)
    dice.script("liege.weather", 1, 1, 6, 6, 3, 4)
    realm.advance("season")
    assert "The Downs: Severe drought\nFamine: 33.3%" in realm.told()
    regions = realm.fact(WeatherReported, court(CARROW)).regions
    assert [each.row.id for each in regions] == ["excellent", "average"]
    realm.advance("season")
    assert harvest_dice(realm) == ["1d6"]
    assert harvest_dice(realm, court(CARROW)) == ["2d6+4", "2d6"]


def test_land_settled_after_the_harvest_assumes_an_average_one(dice):
    realm = Shires(dice)
    dice.script("liege.weather", 1, 1)
    realm.advance("season", 2)
    realm.alter("0102", people=500)
    dice.always |= {"liege.population": 6, "liege.revolt": 10}
    realm.advance("season", 2)
    assert realm.world.get(Hex, "0102").people == 510


def test_a_split_region_shares_its_change_by_size_and_keeps_each_side_s_secrets(dice):
    hexes = [land("0101", "The Downs", "Ashford", 2000), land("0102", "The Downs", "Carrow", 1010)]
    realm = Shires(dice, hexes)
    dice.always |= {
        "liege.weather": 4,
        "liege.harvest": 4,
        "liege.population": 1,
        "liege.revolt": 10,
    }
    realm.advance("season", 4)
    # 5% of 3,010 is 150, toward zero.
    assert (realm.people(), realm.people(CARROW)) == (1900, 960)
    assert "1,010" not in realm.told()
    for secret in ("2,000", "nrest", "revolt d10"):
        assert secret in realm.told()
        assert secret not in realm.told(court(CARROW))


def test_the_inbox_gives_the_harvest_and_the_count_and_not_their_flavour(dice):
    realm = Shires(dice)
    dice.always |= {"liege.plague": 1, "liege.revolt": 10}
    dice.script("liege.weather", 3, 4)
    dice.script("liege.harvest", 3, 4, 1, 1, 5, 5)
    dice.script("liege.population", 3, 4, 3, 1, 1)
    realm.advance("season", 4)
    results = {type(n.fact): n.report.result for n in realm.notices if n.audience == court(CARROW)}
    assert results[HarvestReported] == "Famine in The Vale · Good harvest in The Chase"
    assert results[PeopleCounted] == (
        "Decline in The Vale · Stable in The Chase · People: 4,200 → 4,186"
    )


@pytest.mark.parametrize("seasons", [0, 1, 3])
def test_the_council_gives_the_chance_of_revolt_that_the_forecast_does(dice, seasons):
    realm = barony("liege", dice=dice, treasury=90_000)
    realm.advance("season", seasons)
    region = realm.world.all(Region)[0]
    realm.arrange(lambda game: move_unrest(game, region, 3, "Trouble"))
    counsel = counsel_of(realm.world, realm.world.get(Domain, ASHFORD), Temperament.BUILDER)
    (reason,) = (m.reason for m in ranked_moves(counsel) if isinstance(m.reason, RegionRestless))
    chance = percent(revolt_outlooks(realm.world, ASHFORD)[region.id])
    assert chance != "30%"
    assert f"revolt is {chance}" in word(reason, Reader(counsel.view, realm.world.week)).title


def test_the_census_of_a_large_domain_is_short(dice):
    hexes = [
        {"hex": f"01{n:02}", "terrain": "plains", "domain": "Ashford", "families": 100}
        for n in range(1, 31)
    ]
    realm = Realm(dice, systems=["liege"], hexes=hexes, domains=[{"name": "Ashford"}])
    realm.advance("season", 4)
    census = plain(word(realm.fact(PeopleCounted), Reader(realm.world, realm.world.week)))
    assert census.count("People here") == census.count(" rebels (") > 0
    assert len(census.splitlines()) < 60


def test_a_short_census_does_not_count_lost_confidence_as_unrest(dice):
    land = {"terrain": "plains", "domain": "Ashford", "families": 600}
    hexes = [land | {"hex": f"01{n:02}"} for n in range(1, 8)]
    realm = Realm(dice, systems=["liege", "dominion"], hexes=hexes, domains=[{"name": "Ashford"}])
    dice.always |= {"liege.population": 1, "liege.harvest": 1, "liege.revolt": 10}
    realm.advance("season", 4)
    counted = realm.fact(PeopleCounted)
    census = plain(word(counted, Reader(realm.world, realm.world.week)))
    moves = re.findall(r"Hex (\d+): .*unrest ([+−]\d+)", census)
    assert any(move.startswith("+") for _, move in moves)
    for label, move in moves:
        (booked,) = [c for c in realm.ledger if c.figure == f"unrest in Hex {label}"]
        assert int(move.replace("−", "-")) == booked.amount
