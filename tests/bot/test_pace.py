from datetime import UTC, datetime, time
from itertools import islice
from zoneinfo import ZoneInfo

import pytest

from demesne_bot.pace import Pace, read_days, read_time, read_zone
from demesne_rules.engine.refusal import Refusal


@pytest.mark.parametrize(
    ("typed", "days"),
    [
        ("Sun", (6,)),
        ("every Sunday", (6,)),
        ("tues & THURS", (1, 3)),
        ("Mondays, wed; fri.", (0, 2, 4)),
        ("fri to mon", (0, 4, 5, 6)),
        ("weekends", (5, 6)),
        ("every day", tuple(range(7))),
    ],
)
def test_days(typed, days):
    assert read_days(typed) == days


@pytest.mark.parametrize(
    ("typed", "hour", "minute"),
    [
        ("18:00", 18, 0),
        ("6pm", 18, 0),
        ("6:30 P.M.", 18, 30),
        ("12am", 0, 0),
        ("noon", 12, 0),
        ("9.15", 9, 15),
        ("18", 18, 0),
        ("18h30", 18, 30),
        ("18:00:00", 18, 0),
    ],
)
def test_times(typed, hour, minute):
    assert read_time(typed) == time(hour, minute)


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("europe/berlin", "Europe/Berlin"),
        ("Los Angeles", "America/Los_Angeles"),
        ("utc", "UTC"),
        ("GMT", "UTC"),
    ],
)
def test_zones(typed, zone):
    assert read_zone(typed) == zone


@pytest.mark.parametrize(
    ("read", "typed", "cause"),
    [
        (read_days, "t", "not one day"),
        (read_days, "someday", "not one day"),
        (read_days, ",", "at least one day"),
        (read_time, "6", "morning or evening"),
        (read_time, "25:00", "not a time"),
        (read_time, "13pm", "not a time"),
        (read_time, "1:8", "not a time"),
        (read_zone, "EST", "not a time zone"),
        (read_zone, "../../etc/passwd", "not a time zone"),
        (read_zone, "West", "could be"),
    ],
)
def test_what_is_wrong_or_ambiguous_is_refused(read, typed, cause):
    with pytest.raises(Refusal, match=cause):
        read(typed)


@pytest.mark.parametrize(
    ("start", "at", "utc_slots"),
    [
        ("2026-03-07", time(2, 30), ["03-07 07:30", "03-08 07:30", "03-09 06:30"]),
        ("2026-10-31", time(1, 30), ["10-31 05:30", "11-01 05:30", "11-02 06:30"]),
    ],
)
def test_an_hour_that_summer_time_skips_or_repeats_has_one_turn(start, at, utc_slots):
    pace = Pace(days=range(7), at=at, zone="America/New_York")
    slots = pace.slots_after(datetime.fromisoformat(start).replace(hour=5, tzinfo=UTC))
    assert [f"{slot:%m-%d %H:%M}" for slot in islice(slots, 3)] == utc_slots


@pytest.mark.parametrize(
    ("saturday", "typed", "local"),
    [
        ("2026-03-28", "1 day", "Sun 18:00"),
        ("2026-10-24", "a week", "Sat 18:00"),
        ("2026-10-24", "1d 2h", "Sun 20:00"),
        ("2026-03-28", "24h", "Sun 19:00"),
    ],
)
def test_days_keep_the_local_hour_across_summer_time_and_hours_are_real(saturday, typed, local):
    berlin = ZoneInfo("Europe/Berlin")
    deadline = datetime.fromisoformat(saturday).replace(hour=18, tzinfo=berlin).astimezone(UTC)
    later = Pace(zone="Europe/Berlin").later(deadline, typed)
    assert f"{later.astimezone(berlin):%a %H:%M}" == local
