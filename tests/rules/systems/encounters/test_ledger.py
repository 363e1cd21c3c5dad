"""Each ledger line of an encounter gives the dice behind it."""

import pytest

from tests.rules.systems.encounters.scenes import (
    ashford,
    edit,
    reported,
    script,
    summoned,
    visited,
    wary,
)

RAID, MIGRATION = 1, 76
DEATHS = "lost 1d6: 4% of the 3,000 in hex 0101"
PLUNDER = "plunder 1d6×100: 3×100 = 300"


def workings(outcome):
    return [change.working for change in outcome.trail.ledger]


@pytest.mark.parametrize(
    ("d100", "treasury", "expected"),
    [
        (RAID, 10_000, [f"{DEATHS}; the second half", f"{PLUNDER}; the second half"]),
        (
            RAID,
            1000,
            [
                f"{DEATHS}; the second half",
                f"{PLUNDER}; 300 gp held to 10% of the treasury; the second half",
            ],
        ),
        (MIGRATION, 10_000, [f"{DEATHS}; 1/2 of that", f"{PLUNDER}; 1/2 of that"]),
    ],
)
def test_losses(dice, d100, treasury, expected):
    realm = reported(dice, d100, ashford(dice, treasury=treasury))
    assert workings(realm.answer("ignore")) == expected


def test_the_dice_outlast_a_watch(dice):
    realm = reported(dice, RAID)
    realm.answer("watch")
    realm.advance("week", 4)
    assert workings(realm.answer("pay")) == ["price 1d6×100: 2×100 = 200"]


def test_only_the_amount_that_the_dm_edits_loses_its_dice(dice):
    script(dice, deaths_percent=[4], plunder=[3])
    realm = summoned(ashford(dice), "raid")
    edit(realm, {"People lost if it is ignored": "7"})
    realm.answer("approve")
    assert workings(realm.answer("ignore")) == ["the second half", f"{PLUNDER}; the second half"]


@pytest.mark.parametrize(
    ("d100", "scripts", "expected"),
    [
        (1, {"amount": [3, 4]}, ["coin 2d6×100: (3+4)×100 = 700"]),
        (61, {"services": [3], "price": [1, 2]}, ["price 2d6×100: (1+2)×100 = 300"]),
        (61, {"services": [5], "amount": [2]}, ["100 gp × level 4"]),
        (
            61,
            {"services": [2], "amount": [3, 4]},
            ["1 gp a person", "people 2d6×100: (3+4)×100 = 700"],
        ),
    ],
)
def test_windfalls_and_prices(dice, d100, scripts, expected):
    realm = visited(dice, d100, wary(ashford(dice)), **scripts)
    assert workings(realm.answer("accept")) == expected


def test_capped_arrivals_say_so(dice):
    realm = visited(dice, 26, wary(ashford(dice, settings={"arrivals_percent": 10})), amount=[4, 4])
    assert workings(realm.answer("accept")) == [
        "held to 10% of the people; people 2d4×100: (4+4)×100 = 800"
    ]
