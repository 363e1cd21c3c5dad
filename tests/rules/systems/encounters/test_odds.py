"""Seeded runs of the real dice against the rulebook's exact odds."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import sqrt

import pytest

from demesne_rules.engine.audience import REFEREE
from demesne_rules.engine.dice import SecretDice
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Matter
from demesne_rules.systems.encounters.checks import check_for_encounters
from demesne_rules.systems.encounters.draw import Draw
from demesne_rules.systems.encounters.tables import EncounterTables
from demesne_rules.systems.encounters.visitors.visitors import roll_visit
from demesne_rules.systems.encounters.wilderness.reports import roll_report
from tests.harness.realm import ASHFORD
from tests.rules.systems.encounters.scenes import lands

TABLES = EncounterTables.printed()


def new_game():
    hexes = [(f"010{row}", "hills", "Ashford") for row in (1, 2, 3)] + [
        ("0104", "swamp", "Ashford")
    ]
    return Game(lands(None, *hexes).world, REFEREE, SecretDice("odds"))


@pytest.fixture(scope="module")
def threats():
    game = new_game()
    return [roll_report(Draw(game, ASHFORD)).threat for _ in range(3000)]


@pytest.fixture(scope="module")
def visits():
    """Every visit, and each table's results."""
    game = new_game()
    rolled = [roll_visit(Draw(game, ASHFORD)) for _ in range(5000)]
    return rolled, [(table.id, row) for table, row in game.trail.lookups]


def assert_odds(results, weights):
    """Each count is within four standard deviations, and nothing else came up."""
    counts, total = Counter(results), sum(weights.values())
    assert set(counts) <= set(weights)
    for result, weight in weights.items():
        chance = Fraction(weight) / total
        expected = counts.total() * chance
        assert abs(counts[result] - expected) <= 4 * sqrt(expected * (1 - chance)), result


def hundreds(number, sides):
    return Counter(100 * sum(faces) for faces in product(range(1, sides + 1), repeat=number))


def test_three_checks_in_twenty_are_positive():
    game = new_game()
    for _ in range(3000):
        check_for_encounters(game)
    wild = Counter(matter.question.tag == "encounters.report" for matter in game.all(Matter))
    for positive in (wild[True], wild[False]):
        assert_odds([True] * positive + [False] * (3000 - positive), {True: 3, False: 17})


def test_the_nature_of_reports(threats):
    odds = {"raid": 30, "sighting": 25, "lair": 20, "migration": 12, "parlay": 7, "lost": 6}
    assert_odds((threat.nature for threat in threats), odds)


def test_terrain_is_weighted_by_hex_count_and_its_creatures_are_even(threats):
    assert_odds((threat.hex == "0104" for threat in threats), {True: 1, False: 3})
    in_hills = [t.band.creature for t in threats if t.hex != "0104" and t.nature != "parlay"]
    assert_odds(in_hills, {c: 1 for c in TABLES.creatures if "hills" in c.terrains})


@pytest.mark.parametrize(
    ("table", "odds"),
    [
        ("civilized", "caravan 25 citizens 20 market 15 services 15 quest 25"),
        ("market", "magic-item 1 mercenaries 1 resource-access 1"),
        ("services", "sage 1 healer 1 bard 1 diplomat 1 spellcaster 1 specialist 1"),
        ("quest", "defend 25 build 18 recover 15 conquer 12 host 12 trade-route 10 sabotage 8"),
        ("reward", "coin 1 recruits 1 citizens 1 magic-item 1 trade-access 1 treasure-map 1"),
    ],
)
def test_the_civilized_tables(visits, table, odds):
    words = odds.split()
    results = [row for table_id, row in visits[1] if table_id == f"encounters.{table}"]
    assert len(results) > 600
    assert_odds(results, dict(zip(words[::2], map(int, words[1::2]), strict=True)))


@pytest.mark.parametrize(
    ("kind", "figure", "odds"),
    [
        ("caravan", lambda visit: visit.boon.coin // 100, hundreds(2, 6)),
        ("citizens", lambda visit: visit.boon.people, hundreds(2, 4)),
        ("healer", lambda visit: visit.boon.people, hundreds(2, 6)),
        ("mercenaries", lambda visit: visit.price // 100, hundreds(1, 6)),
        ("resource-access", lambda visit: visit.price // 100, hundreds(2, 6)),
        ("sage", lambda visit: visit.price // 100, hundreds(2, 6)),
        ("bard", lambda visit: visit.price // 100, hundreds(2, 6)),
        ("diplomat", lambda visit: visit.price // 100, hundreds(2, 6)),
        ("spellcaster", lambda visit: visit.price // 100, {300: 1, 400: 1}),
        ("magic-item", lambda visit: visit.price == 400 * 100, {True: 1, False: 1}),
    ],
)
def test_amounts_and_prices(visits, kind, figure, odds):
    figures = [figure(visit) for visit in visits[0] if getattr(visit, "kind", "") == kind]
    assert len(figures) > 100
    assert_odds(figures, odds)
