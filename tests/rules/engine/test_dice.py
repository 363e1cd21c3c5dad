from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from demesne_rules.engine.dice import Address, Roll, SecretDice, read_dice
from demesne_rules.engine.tables.shapes import Row, Table
from tests.harness.realm import barony


@pytest.mark.parametrize(
    ("expression", "span"),
    [
        ("d20", (1, 20)),
        ("2d6+4", (6, 16)),
        ("2D6 x 100", (200, 1200)),
        ("d4-1", (0, 3)),
        ("7", (7, 7)),
    ],
)
def test_expressions(expression, span):
    assert read_dice(expression).span == span


@pytest.mark.parametrize("expression", ["", "d0", "0d6", "101d6", "2d", "d6+d6", "d6x0"])
def test_bad_expressions(expression):
    with pytest.raises(ValueError, match="is not a roll"):
        read_dice(expression)


@given(st.text(), st.integers(0, 10_000), st.integers(1, 100), st.integers(1, 1000))
def test_an_address_always_gives_the_same_faces_within_range(secret, week, number, sides):
    address = Address(week, "step", "subject", 0)
    faces = SecretDice(secret).faces(address, number, sides)

    assert faces == SecretDice(secret).faces(address, number, sides)
    assert len(faces) == number
    assert all(1 <= face <= sides for face in faces)


def test_faces_are_fair():
    dice = SecretDice("fair")
    counts = Counter(dice.faces(Address(week, "s", "", 0), 1, 20)[0] for week in range(20_000))
    chi_squared = sum((counts[face] - 1000) ** 2 / 1000 for face in range(1, 21))
    assert chi_squared < 43.8  # 19 degrees of freedom, p = 0.001


def test_repeats_on_one_date_differ_even_across_orders():
    realm = barony(dice=SecretDice("repeat"))
    totals = [realm.arrange(lambda game: game.roll("d1000000", "step").total) for _ in range(5)]
    assert len(set(totals)) == 5


def test_switching_on_a_system_shifts_no_other_s_rolls():
    def weather(*systems):
        realm = barony(*systems, dice=SecretDice("shift"))
        realm.advance("season", 2)
        return [roll for n in realm.notices for roll in n.report.rolls if "liege" in roll.step]

    assert weather("liege") == weather("liege", "dominion", "encounters") != []


def test_a_roll_shows_its_working():
    assert str(Roll("x.harvest", "", "2d6+2", (3, 4), 9)) == "harvest 2d6+2: 3+4+2 = 9"
    assert str(Roll("x.price", "", "2d6x100", (6, 5), 1100)) == "price 2d6×100: (6+5)×100 = 1,100"
    assert str(Roll("x.revolt", "", "d10", (4,), 4)) == "revolt d10: 4"


@pytest.mark.parametrize(
    ("spans", "cause"),
    [
        ([(1, 3), (5, 6)], "must start at 4"),
        ([(1, 4), (4, 6)], "must start at 5"),
        ([(1, 5)], "must cover"),
    ],
)
def test_a_table_must_cover_its_dice_exactly_once(spans, cause):
    with pytest.raises(ValidationError, match=cause):
        Table[Row](id="t", dice="d6", rows=[Row(id=str(span), span=span) for span in spans])
