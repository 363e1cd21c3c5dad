import pytest
from hypothesis import given
from hypothesis import strategies as st

from demesne_rules.engine.calendar import Calendar
from demesne_rules.engine.money import gp, read_money


@pytest.mark.parametrize(
    ("typed", "copper"),
    [
        ("1500", 150_000),
        (" 1,500 GP", 150_000),
        ("1 500", 150_000),
        ("1.5k", 150_000),
        ("2 gp 5 sp", 250),
        ("2gp, 3cp", 203),
        ("0.05", 5),
    ],
)
def test_money_as_people_type_it(typed, copper):
    assert read_money(typed) == copper


@pytest.mark.parametrize("typed", ["", "gp", "-1", "1.500", "1,5", "0.5 cp", "1e9", "nan"])
def test_money_that_is_wrong_or_could_mean_two_things(typed):
    with pytest.raises(ValueError, match=r"plain number|copper piece"):
        read_money(typed)


@given(st.integers(0, 10**14))
def test_money_reads_back_as_it_is_shown(copper):
    assert read_money(gp(copper)) == copper


@pytest.mark.parametrize(
    ("week", "date", "month"),
    [
        (0, "Fall, week 1, year 1", "early fall, year 1"),
        (16, "Winter, week 5, year 1", "mid-winter, year 1"),
        (47, "Summer, week 12, year 1", "late summer, year 1"),
        (48, "Fall, week 1, year 2", "early fall, year 2"),
    ],
)
def test_dates(week, date, month):
    assert (Calendar().date_name(week), Calendar().month_name(week)) == (date, month)
