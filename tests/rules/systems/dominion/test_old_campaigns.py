"""What format 1 stored about titles, conquests and the King's holiday."""

import pytest

from demesne_rules.engine.upgrades.step import upgrade_world
from demesne_rules.engine.upgrades.systems.kings_holiday import KINGS_HOLIDAY
from demesne_rules.engine.upgrades.systems.titles import EACH_SEAT, FOUNDERS_TITLES


def upgraded(step, world):
    return upgrade_world([step], world, [])[0]


def test_the_other_seats_of_a_battle_become_conquests():
    seats = {"a": ("elm", 9), "b": ("elm", 9), "c": ("elm", 9), "d": ("elm", 4), "e": ("fen", 9)}
    seats |= {"gift": ("elm", 9), "home": ("elm", None)}
    gains = [["conquest", "a"], ["land grant", "gift"]]
    world = {
        "region": {key: {"seat": key, "taken": week} for key, (_, week) in seats.items()},
        "hex": {key: {"holder": holder} for key, (holder, _) in seats.items()},
        "dominion.lordship": {"elm": {"gains": gains}, "fen": {"gains": []}},
    }
    assert upgraded(EACH_SEAT, world)["dominion.lordship"] == {
        "elm": {"gains": [*gains, ["conquest", "b"], ["conquest", "c"]]},
        "fen": {"gains": []},
    }


def test_a_founder_who_no_longer_rules_keeps_the_highest_title():
    held = {
        "elm#7": ("duke", [8]),
        "fen#7": ("count", []),
        "gorse#9": ("king", ["9"]),
        "crown#0": ("king", []),
    }
    world = {
        "domain": {key: {"players": players} for key, (_, players) in held.items()},
        "dominion.lordship": {key: {"title": title} for key, (title, _) in held.items()},
    }
    assert upgraded(FOUNDERS_TITLES, world)["dominion.dignity"] == {
        "7": {"user": 7, "title": "duke", "landed": "baron"}
    }


@pytest.mark.parametrize(("week", "month", "year"), [(67, 6, None), (68, 6, 2), (68, 0, None)])
def test_a_king_s_holiday_that_has_passed_cannot_be_declared_again(week, month, year):
    world = {
        "clock": {"": {"week": week}},
        "dominion.settings": {"": {"kings_month": month}},
        "domain": {"crown": {}, "elm": {"overlord": "crown"}, "fen": {}},
        "dominion.lordship": {"crown": {"title": "king"}, "elm": {}, "fen": {}},
        "dominion.government": {"crown": {}, "elm": {}, "fen": {}},
    }
    governments = upgraded(KINGS_HOLIDAY, world)["dominion.government"]
    assert [each.get("kings_holiday") for each in governments.values()] == [year, year, None]
