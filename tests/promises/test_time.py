"""Whatever the clocks do, each turn runs once."""

from datetime import UTC, datetime, timedelta

import pytest

from demesne_bot.render.cards import timestamp
from tests.harness.table import SUNDAY, text

MINUTE, HOUR, DAY, WEEK = (timedelta(minutes=n) for n in (1, 60, 24 * 60, 7 * 24 * 60))


@pytest.mark.parametrize(
    ("saturday", "due"),
    [
        # 02:30 does not happen on the Sunday, and its turn runs at 03:30.
        (datetime(2026, 3, 28, tzinfo=UTC), [1.5, 25.5, 48.5]),
        # 02:30 happens twice, and only the first has a turn.
        (datetime(2026, 10, 24, tzinfo=UTC), [0.5, 24.5, 49.5]),
    ],
    ids=["forward", "back"],
)
async def test_a_change_to_or_from_summer_time_has_one_turn(table, saturday, due):
    table.now = saturday - 12 * HOUR
    pace = {"days": "daily", "time": "02:30", "timezone": "Berlin"}
    await table.dm.slash(table.desk, "clock pace", **pace)

    for hours in (day + hour for day in (0, 24, 48) for hour in (0.4, 0.5, 1.4, 1.5, 2.5)):
        await table.wake(saturday + hours * HOUR)
        assert table.turns_played() == sum(hours >= each for each in due), hours
    assert "ran late" not in table.read(table.desk)


async def test_a_week_of_downtime_runs_one_daily_turn_and_sends_no_stale_reminder(
    table, ashford, dice
):
    await table.dm.slash(table.desk, "clock pace", days="daily")
    await table.dm.slash(table.desk, "campaign settings", setting="approval.encounters", value="2h")
    dice.visitor(1)
    await table.advance()
    await table.stop_bot()
    table.now += WEEK + 7 * HOUR
    await table.start_bot()
    await table.start_bot()

    assert table.turns_played() == 2
    assert "nobody loses a turn: 7." in table.read(table.desk)
    assert table.prompt(table.court("Ashford"), "A caravan")
    assert "A reminder" not in table.seen_by(table.dm)


@pytest.mark.parametrize("back", [HOUR, 10 * DAY])
async def test_a_clock_set_back_and_resumed_gives_no_time_a_second_turn(running, back):
    await running.wake(SUNDAY)
    running.now -= back
    await running.dm.slash(running.desk, "clock pause")
    resumed = await running.dm.slash(running.desk, "clock resume")
    await running.wake(SUNDAY + MINUTE)

    assert running.turns_played() == 1
    assert timestamp(SUNDAY + WEEK) in text(resumed)


async def test_a_clock_that_was_years_fast_can_be_put_right(running):
    await running.wake(SUNDAY + 200 * WEEK)
    running.now = SUNDAY + DAY
    await running.dm.slash(running.desk, "clock pause")
    await running.dm.slash(running.desk, "clock resume")
    for moment in (SUNDAY + WEEK, SUNDAY + WEEK - HOUR):
        await running.wake(moment)
    await running.dm.slash(running.desk, "clock pause")
    await running.dm.slash(running.desk, "clock resume")
    await running.wake(SUNDAY + WEEK)

    assert running.turns_played() == 2


async def test_a_clock_set_back_after_an_early_turn_repeats_nothing(table, ashford):
    await table.dm.slash(table.desk, "clock pace", early=True)
    ready = table.now = SUNDAY - DAY
    await ashford.slash(table.hall, "ready")
    for moment in (ready + MINUTE, ready - DAY, ready + MINUTE, SUNDAY):
        await table.wake(moment)

    assert table.turns_played() == 1


async def test_an_early_turn_on_a_clock_set_back_does_not_bring_a_spent_time_back(table, ashford):
    await table.dm.slash(table.desk, "clock pace", early=True)
    await table.wake(SUNDAY)
    table.now -= 5 * DAY
    await ashford.slash(table.hall, "ready")
    await table.wake(table.now + MINUTE)
    await table.wake(SUNDAY + HOUR)

    assert table.turns_played() == 2


async def test_a_clock_set_back_after_an_extended_turn_repeats_nothing(running):
    await running.dm.slash(running.desk, "clock extend", by="2 days")
    for moment in (SUNDAY + 2 * DAY, SUNDAY - DAY, SUNDAY, SUNDAY + 2 * DAY):
        await running.wake(moment)
    assert running.turns_played() == 1

    await running.wake(SUNDAY + WEEK)
    assert running.turns_played() == 2


async def test_a_clock_set_back_holds_up_no_post(table, ashford):
    table.env.inject_error("PATCH", "/webhooks/*", status=500)
    await ashford.slash(table.court("Ashford"), "forage")
    table.env.inject_error("POST", f"/channels/{table.chronicle.id}/messages", status=503)
    await table.advance()
    await table.wake(table.now - DAY)

    assert table.turns_played() == 1
    assert "Statement" in table.read(table.court("Ashford"))
