"""The expected chances are counted here from the rulebook's dice, not read from the tables."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from math import sqrt

import pytest

from demesne_rules.engine.audience import REFEREE
from demesne_rules.engine.calendar import Clock
from demesne_rules.engine.dice import SecretDice
from demesne_rules.engine.game import Game
from demesne_rules.engine.world import Charter, World
from demesne_rules.realm.books.odds import odds
from demesne_rules.realm.land.hexes import Hex, Region
from demesne_rules.systems.liege.seasons.plague import roll_outbreaks
from demesne_rules.systems.liege.seasons.population import reckon_the_year
from demesne_rules.systems.liege.seasons.weather import roll_harvests, roll_weather
from demesne_rules.systems.liege.settings import LiegeSettings
from demesne_rules.systems.liege.tables import LiegeTables
from demesne_rules.systems.liege.unrest.unrest import Countryside

WEATHER = [Fraction(ways, 36) for ways in (1, 9, 16, 9, 1)]
HARVEST = [Fraction(*f) for f in ((41, 648), (13, 48), (121, 324), (49, 216), (85, 1296))]
SIDE, YEARS = 24, 10


def population_odds():
    chances = [Fraction()] * 5
    for harvest, (dice, plus) in zip(
        HARVEST, ((1, 0), (1, 2), (2, 0), (2, 4), (2, 6)), strict=True
    ):
        for faces in product(range(1, 7), repeat=dice):
            row = sum(sum(faces) + plus > top for top in (2, 5, 8, 11))
            chances[row] += harvest / 6**dice
    return chances


@cache
def decade():
    """Ten years of regions left alone, but for the suppression of each revolt."""
    labels = [f"{column:02}{row:02}" for column, row in product(range(1, SIDE + 1), repeat=2)]
    world = World(
        [
            Charter(name="Odds", systems=("liege",)),
            LiegeSettings(local_weather=True, plague_delay=False),
            *(Hex(id=label, terrain="plains", region=label, people=3000) for label in labels),
            *(Region(id=label, name=label, seat=label) for label in labels),
        ]
    )
    game = Game(world, REFEREE, SecretDice("odds"))
    revolts = []
    for year in range(YEARS):
        game.put(Clock(week=48 * year))
        for step in (roll_weather, roll_outbreaks, roll_harvests, reckon_the_year):
            step(game)
        risen = [region for region in game.all(Region) if region.rebels]
        revolts.append(len(risen))
        for region in risen:
            game.put(region.with_(rebels=0))
            land = game.get(Countryside, region.id)
            game.put(land.with_(unrest=land.unrest // 2))
    return game.trail, revolts


def likely(hits, trials, chance):
    return abs(hits - trials * chance) <= 3.5 * sqrt(trials * chance * (1 - chance))


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("weather", WEATHER),
        ("harvest", HARVEST),
        ("population", population_odds()),
        ("plague", [Fraction(5, 6), Fraction(1, 6)]),
        ("plague_spread", [Fraction(5, 6), Fraction(1, 6)]),
    ],
)
def test_seeded_results_match_the_exact_odds(name, expected):
    table = getattr(LiegeTables.printed(), name)
    tally = Counter(row for rolled, row in decade()[0].lookups if rolled is table)
    assert tally.total() > 1000
    for row, chance in zip(table.rows, expected, strict=True):
        assert likely(tally[row.id], tally.total(), chance), (row.id, tally)


def test_untouched_regions_revolt_in_8_percent_of_first_years_and_22_of_tenth():
    revolts = decade()[1]
    assert likely(revolts[0], SIDE**2, 0.08)
    assert likely(revolts[9], SIDE**2, 0.22)


def test_the_odds_that_players_are_shown_add_up_to_the_worked_ones():
    tables = LiegeTables.printed()
    total = Counter()
    for weather, chance in odds(tables.weather, "2d6"):
        for harvest, then in odds(tables.harvest, weather.next):
            total[harvest.id] += chance * then
    assert list(total.values()) == HARVEST
