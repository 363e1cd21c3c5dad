"""Pools, difficulties, backgrounds and chances."""

from fractions import Fraction
from itertools import product

import pytest

from demesne_rules.systems.mandate.actions.legality import RULES
from demesne_rules.systems.mandate.actions.pools import chance, percent
from demesne_rules.systems.mandate.dm.refereeing import BuyWealth, Place, SetPatron
from demesne_rules.systems.mandate.rounds.standing import SetStanding
from demesne_rules.systems.mandate.tables import MandateTables
from tests.rules.systems.mandate.scenes import CITY, NATION, POLIS, TOWN, VILLE, Nations, roll


def test_there_are_fifty_entries_and_each_has_a_rule():
    tables = MandateTables.printed()
    kinds = ["event" if e.event else "rolled" if e.ability else "unrolled" for e in tables.entries]
    assert [kinds.count(kind) for kind in ("rolled", "unrolled", "event")] == [37, 6, 7]
    assert {entry.name for entry in (*tables.entries, tables.calming)} == set(RULES)


def test_chances_match_a_count_of_every_roll():
    scores = [sum((f >= 7) + (f == 10) for f in faces) for faces in product(range(1, 11), repeat=4)]
    for needed in range(-1, 10):
        assert chance(4, needed) == Fraction(sum(score >= needed for score in scores), 10_000)
    assert [round(chance(5, needed) * 100) for needed in (5, 3)] == [10, 47]
    assert [percent(chance(30, n)) for n in (0, 1, 60, 61)] == [
        "100%",
        "over 99.9%",
        "under 0.1%",
        "0%",
    ]


def test_a_preview_shows_cost_pool_and_chance(w):
    # One die against difficulty 2 needs a 10.
    shown = w.preview(VILLE, "Improve Military")
    for line in ("Limit: 3 → 4", "Pool: 1 die", "Difficulty: 2", "Chance: 10%"):
        assert line in shown
    assert w.preview(VILLE, "Plant Spies", CITY).endswith(
        "Chance, by difficulty: 40% at 1, 10% at 2, 0% at 3"
    )
    assert "if it succeeds: 8 → 10 (this brings Limit Break)" in w.preview(
        NATION, "Declare War", f"{CITY}, {TOWN}"
    )


def test_willpower_buys_a_success_and_a_virtue_buys_dice(w):
    assert "Chance: 40%" in w.preview(VILLE, "Improve Military", willpower=True)
    w.do(VILLE, "Improve Military", dice=roll(4, 2), channel="compassion")
    assert w.has(VILLE, "Military", "Limit", "Willpower") == (2, 5, 4)
    w.cannot(VILLE, "Hold Festival", "", "not both", willpower=True, channel="Valor")
    w.cannot(VILLE, "Prevent Disaster", "", "is not rolled", willpower=True)


@pytest.mark.parametrize(
    ("settings", "difficulty"),
    [({}, 5), ({"round": "year"}, 4), ({"round": "decade"}, 2), ({"difficulty": -5}, 1)],
)
def test_difficulty_modifiers(settings, difficulty):
    w = Nations(**settings)
    w.set(NATION, "Willpower 1")
    assert f"Difficulty: {difficulty} " in w.preview(NATION, "Hold Festival")


@pytest.mark.parametrize(("setting", "limit"), [(0, 4), (2, 6)])
def test_a_botch_is_plain_failure_unless_a_setting_says_so(setting, limit):
    w = Nations(botch_limit=setting)
    w.do(VILLE, "Improve Military", dice=[1])
    assert w.has(VILLE, "Limit") == limit


@pytest.mark.parametrize(
    ("there", "route", "limiter"),
    [
        ({"tongues": "Skytongue"}, "adjacent", "Linguistics"),
        ({"tongues": "Skytongue, common"}, "adjacent", None),
        ({"supernatural": True}, "adjacent", "Occult"),
        ({"realm": "Underworld"}, "adjacent", "Occult"),
        ({}, "land", "Ride"),
        ({}, "desert or ice", "Ride"),
        ({}, "sea", "Ride"),
        ({"coastal": True}, "sea", "Sail"),
    ],
)
def test_limiters(w, there, route, limiter):
    w.set(NATION, "Linguistics 1, Occult 1, Ride 1, Sail 2")
    w.give(Place(nation=NATION, coastal=True))
    w.give(Place(nation=CITY, **there))
    w.relate(NATION, CITY, route=route)
    shown = w.preview(NATION, "Open Trade", CITY)
    assert f"Pool: { {None: 6, 'Sail': 5}.get(limiter, 4) } dice" in shown
    assert (f"limited by {limiter}" in shown) == bool(limiter)


def test_sandships_and_a_limiters_specialty(w):
    w.configure(sail_wastes=True)
    w.relate(POLIS, CITY, route="desert or ice")
    assert "Pool: 2 dice" in w.preview(POLIS, "Open Trade", CITY)
    w.do(POLIS, "Reallocate Resources", traits="Sail (Generic City) +2")
    assert "Pool: 4 dice" in w.preview(POLIS, "Open Trade", CITY)


def test_language_does_not_limit_war_nor_war_an_attack_on_the_smaller(w):
    w.set(CITY, "Linguistics 0")
    w.give(Place(nation=TOWN, tongues="Skytongue"))
    w.relate(CITY, TOWN, "war")
    assert "Pool: 5 dice" in w.preview(CITY, "Attack Military", TOWN)


def test_a_legendary_arsenal_cannot_fail_except_against_another(w):
    w.relate(NATION, CITY, "war")
    w.set(CITY, "Arsenal Legendary")
    assert "troops have +4 Might" in w.page(CITY)
    w.do(CITY, "Attack Military", NATION, [1, 1])
    assert w.has(NATION, "Military") == 2
    w.set(NATION, "Arsenal Legendary")
    w.do(NATION, "Attack Military", CITY, [10] * 5)
    assert w.has(CITY, "Military") == 2


@pytest.mark.parametrize(
    ("might", "line", "conviction"),
    [
        ("2", "Pool: 8 dice", 4),
        ("3", "Pool: 9 dice", 5),
        ("5", "Pool: 11 dice", 6),
        ("Legendary", "Automatic successes: 5", 7),
    ],
)
def test_might(w, might, line, conviction):
    w.set(NATION, f"Might {might}")
    assert line in w.preview(NATION, "Open Trade", CITY)
    assert "Pool: 6 dice" in w.preview(NATION, "Improve Culture")
    assert w.has(NATION, "Conviction") == conviction


def test_might_raises_the_ceiling_of_virtues(w):
    w.cannot(NATION, "Reallocate Resources", "", "above 5", traits="Conviction +2")
    w.set(NATION, "Might 2")
    w.do(NATION, "Reallocate Resources", traits="Conviction +2")
    w.set(NATION, "Might 0")
    assert w.has(NATION, "Conviction", "Internal points") == (5, 27)


def test_a_legendary_panoply_cannot_fail(w):
    w.set(NATION, "Panoply Legendary, Government 5, Conviction 5")
    assert "Chance: 100%" in w.preview(NATION, "Hold Festival")
    w.do(NATION, "Hold Festival", dice=[1, 1, 1])
    assert w.rolled(NATION).margin == 0


@pytest.mark.parametrize(
    ("traits", "pay", "after"),
    [
        ("Arsenal 4, Panoply 4", True, (4, 4, 4, 5)),
        ("Arsenal 4, Panoply 4", False, (3, 4, 3, 6)),
        ("Arsenal 4, Panoply 5", False, (4, 4, 3, 6)),
        ("Arsenal 4, Willpower 0", True, (3, 0, 3, 0)),
        ("Arsenal 3, Panoply 3", True, (3, 3, 3, 6)),
    ],
)
def test_wealth_upkeep(w, traits, pay, after):
    w.set(CITY, traits)
    w.give(SetStanding(domain=CITY, pay_upkeep=pay))
    w.recover(CITY)
    assert w.has(CITY, "Arsenal", "Panoply", "Limit", "Willpower") == after


@pytest.mark.parametrize(
    ("means", "rating", "wealth"),
    [
        ("Resources", 5, 2),
        ("Salary", 4, 3),
        ("Gossamer", 5, 4),
        ("Salary", 6, 5),
        ("Wyld-Shaping", 319, 3),
        ("Wyld-Shaping", 320, 4),
    ],
)
def test_buying_wealth(w, means, rating, wealth):
    w.give(BuyWealth(nation=VILLE, means=means, rating=rating))
    assert w.has(VILLE, "Wealth") == wealth
    w.refuses(BuyWealth(nation=VILLE, means="Resources", rating=4), "has already")


@pytest.mark.parametrize(("direct", "dots"), [(False, 3), (True, 5)])
def test_patron_dots_follow_the_gap(w, direct, dots):
    w.give(SetPatron(nation=TOWN, patron=NATION, direct=direct))
    assert w.has(TOWN, "Patron", "Patron points") == (dots, 3 * dots)


def test_losing_a_patron_loses_what_it_paid_for(w):
    w.do(VILLE, "Reallocate Resources", traits="Valor +1")
    w.give(SetPatron(nation=VILLE, dots=0))
    assert (w.has(VILLE, "Valor"), w.points(VILLE)) == (2, (0, 0, 0))
