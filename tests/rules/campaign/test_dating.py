import pytest

from demesne_rules.campaign.dating import SetCalendar
from demesne_rules.engine.calendar import Calendar
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.forms import filled

MONTHS = "Jan, Feb, Mar, Apr, May, Jun, Jul, Aug, Sep, Oct, Nov, Dec"


@pytest.mark.parametrize(
    ("names", "week", "date", "month"),
    [
        ({"first_year": "0"}, 0, "Fall, week 1, year 0", "early fall, year 0"),
        ({"first_year": "-3", "era": "AC"}, 48, "Fall, week 1, −2 AC", "early fall, −2 AC"),
        ({"seasons": "Thaw, Sun, Leaf, Ice"}, 29, "Thaw, week 6, year 1", "mid-Thaw, year 1"),
        (
            {"months": MONTHS, "new_year": "midwinter"},
            15,
            "Dec (Winter), week 4, year 1",
            "Dec, year 1",
        ),
        (
            {"months": MONTHS, "new_year": "midwinter"},
            16,
            "Jan (Winter), week 1, year 2",
            "Jan, year 2",
        ),
        ({"new_year": "spring"}, 48, "Fall, week 1, year 2", "early fall, year 2"),
    ],
)
def test_a_calendar_names_its_dates(names, week, date, month):
    calendar = filled(Calendar(), names)
    assert (calendar.date_name(week), calendar.month_name(week)) == (date, month)


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        ({"months": "Jan, Feb"}, "give 12 months, not 2"),
        ({"seasons": "A, B, C, a"}, "same name"),
        ({"era": "x" * 25}, "at most 24"),
        ({"new_year": "soon"}, "part of a season"),
    ],
)
def test_bad_names_are_refused(names, cause):
    with pytest.raises(Refusal, match=cause):
        filled(Calendar(), names)


def test_a_year_is_bounded():
    with pytest.raises(Refusal, match="999,999"):
        SetCalendar(year=10**9)
