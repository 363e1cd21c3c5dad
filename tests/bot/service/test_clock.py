from datetime import UTC, datetime, timedelta

import pytest

from demesne_bot.client import WAKE_JOB
from demesne_bot.render.cards import timestamp
from demesne_rules.campaign import turn
from demesne_rules.realm.domains.domains import Domain
from tests.harness.table import SUNDAY, text

MINUTE, HOUR, DAY, WEEK = (timedelta(minutes=n) for n in (1, 60, 24 * 60, 7 * 24 * 60))


@pytest.fixture
async def running(table, ashford):
    await table.dm.slash(table.desk, "clock pace")
    return table


async def test_the_scheduler_is_set_for_the_next_turn_however_late_it_wakes(table):
    await table.dm.slash(table.desk, "clock pace")
    await table.wake(SUNDAY - timedelta(minutes=20))
    job = table.bot.scheduler.resume_job(WAKE_JOB)
    assert job.misfire_grace_time is None

    await table.dm.slash(table.desk, "clock pace")

    wait = table.bot.scheduler.get_job(WAKE_JOB).next_run_time - datetime.now(UTC)
    assert timedelta(minutes=10) < wait <= timedelta(minutes=20)


async def test_resume_needs_a_pace(table):
    assert "No pace has been set" in text(await table.dm.slash(table.desk, "clock resume"))


async def test_turns_wait_while_discord_is_down(running):
    running.env.inject_error("*", "/channels/*", status=503, times=None)
    for day in range(30):
        await running.wake(SUNDAY + timedelta(days=day))
    running.env.backend.faults.clear()

    await running.wake(running.now + timedelta(hours=2))

    assert running.turns_played() == 2
    assert "nobody loses a turn" in running.read(running.desk)


async def test_a_reaction_that_was_never_heard_is_read_before_the_turn(running):
    await running.join("late").slash(running.hall, "domain found", name="Carrow")
    await running.advance(2)
    running.bot.extra_events["on_raw_reaction_add"].clear()
    await running.dm.react(running.waiting(running.desk)[0], "✅")

    await running.wake(SUNDAY)

    assert "Statement of Carrow" in running.read(running.court("Carrow"))


async def test_pace_sets_the_length_days_time_and_zone(table, ashford):
    options = {"turn": "week", "days": "mon, Thursdays", "time": "6pm", "timezone": "new york"}
    table.now -= timedelta(days=1)
    reply = await table.dm.slash(table.desk, "clock pace", **options)

    first = datetime(2026, 1, 1, 23, tzinfo=UTC)
    assert timestamp(first) in text(reply)
    assert "a week passes every Monday and Thursday at 18:00 (America/New_York)" in text(reply)
    await table.wake(first - timedelta(seconds=1))
    assert table.turns_played() == 0
    await table.wake(first)
    closing = f"Turn 2 is open until {timestamp(first + timedelta(days=4))}.\nFall, week 2, year 1"
    assert closing in table.read(table.chronicle)
    await table.wake(first + timedelta(days=4))
    assert table.turns_played() == 2


async def test_a_bad_pace_changes_nothing(table):
    reply = await table.dm.slash(table.desk, "clock pace", days="Sun", timezone="Mordor")

    assert "“Mordor” is not a time zone" in text(reply)
    assert table.sql("SELECT next_turn_at FROM campaigns") == [(None,)]
    offered = await table.dm.autocomplete(table.desk, "clock pace", "timezone", "new yo")
    assert [choice["value"] for choice in offered] == ["America/New_York"]


@pytest.mark.parametrize(
    "command", ["clock pace", "clock pause", "clock resume", "clock advance", "dm undo"]
)
async def test_players_cannot_touch_the_clock(running, ashford, command):
    before = running.sql("SELECT * FROM campaigns")
    assert "Only a DM" in text(await ashford.slash(running.hall, command))
    assert running.sql("SELECT * FROM campaigns") == before


async def test_a_repeated_wake_up_runs_no_second_turn(running):
    for moment in (SUNDAY, SUNDAY, SUNDAY + timedelta(minutes=1), SUNDAY - WEEK, SUNDAY):
        await running.wake(moment)

    assert running.turns_played() == 1
    assert running.read(running.court("Ashford")).count("Statement of") == 1


async def test_pause_and_resume(running):
    await running.dm.slash(running.desk, "clock pause")
    await running.wake(SUNDAY)
    assert running.turns_played() == 0

    await running.dm.slash(running.desk, "clock resume")
    await running.wake(SUNDAY + WEEK)

    assert running.turns_played() == 1


async def test_an_outage_costs_players_no_turn(running):
    await running.stop_bot()
    running.now = SUNDAY + 2 * WEEK + timedelta(days=1)
    await running.start_bot()

    assert running.turns_played() == 1
    assert "nobody loses a turn: 2." in running.read(running.desk)
    await running.wake(SUNDAY + 3 * WEEK)
    assert running.turns_played() == 2


async def test_a_turn_that_starts_very_late_does_not_end_at_once(running):
    await running.wake(SUNDAY + WEEK - timedelta(minutes=5))
    await running.wake(SUNDAY + WEEK)
    assert running.turns_played() == 1

    await running.wake(SUNDAY + 2 * WEEK)
    assert running.turns_played() == 2


async def test_the_clock_pauses_for_an_event_left_two_whole_turns(running, dice):
    dice.visitor(1)
    for week in range(4):
        await running.wake(SUNDAY + week * WEEK)

    assert running.turns_played() == 2
    notice = running.posts(running.desk)[-1]
    assert "The clock has paused" in text(notice)
    assert "A caravan at Ashford" in text(notice)
    assert running.pinged(notice)
    assert "caravan" not in running.read(running.chronicle)

    await running.dm.react(running.waiting(running.desk)[0], "❌")
    await running.dm.slash(running.desk, "clock resume")
    await running.wake(SUNDAY + 4 * WEEK)
    assert running.turns_played() == 3


async def test_a_shown_deadline_follows_the_clock(running, dice):
    dice.visitor(1)
    await running.wake(SUNDAY)
    await running.dm.react(running.waiting(running.desk)[0], "✅")
    (decision,) = running.waiting(running.court("Ashford"))
    assert timestamp(SUNDAY + 2 * WEEK) in text(decision)

    await running.advance()
    assert timestamp(SUNDAY + WEEK) in text(running.current(decision))
    await running.dm.slash(running.desk, "clock pause")
    assert "the end of turn 3" in text(running.current(decision))


async def test_one_campaign_s_failure_stops_no_other(running, monkeypatch):
    def spoil(game):
        if game.all(Domain):
            raise RuntimeError("a broken rule")

    desk, chronicle = running.desk, running.chronicle
    await running.dm.slash(running.hall, "campaign setup", name="Second")
    await running.dm.slash(running.desk, "clock pace")
    monkeypatch.setattr(turn, "MONTH_START", [(turn.DOMINION, spoil)])
    running.expect_error("a broken rule")

    await running.wake(SUNDAY)
    await running.wake(SUNDAY)

    assert running.turns_played() == 1
    assert " is open" not in running.read(chronicle)
    assert running.read(desk).count("The turn could not be run") == 1
    assert "Statement" not in running.read(running.court("Ashford"))


async def clock(table, command, **options):
    return text(await table.dm.slash(table.desk, f"clock {command}", **options))


async def test_an_advance_just_after_another_dm_s_asks_first_and_runs_once(table):
    second = table.join("second")
    await table.dm.slash(table.hall, "campaign dm", member=second)
    await table.advance(2)

    asked, again = [await second.slash(table.desk, "clock advance") for _ in range(2)]
    assert "Another DM ran turn 2" in text(asked)
    assert table.turns_played() == 2

    await second.click(asked.response, label="Confirm")
    assert "Turn 3 has been played" in text(asked)
    late = await second.click(again.response, label="Confirm")
    assert "it is turn 4 by now" in text(*late.followups)
    assert "Turn 4 has been played" in text(await second.slash(table.desk, "clock advance"))


async def test_an_advance_after_a_scheduled_turn_asks_for_half_a_turn(running):
    await running.wake(SUNDAY)
    running.now += 3 * DAY
    assert "The clock ran turn 1" in await clock(running, "advance")
    assert running.turns_played() == 1

    running.now += DAY
    assert "has been played" in await clock(running, "advance")


@pytest.mark.parametrize("paused", [False, True])
async def test_a_turn_opened_by_hand_gets_half_of_its_usual_time(running, paused):
    running.now = SUNDAY - 2 * DAY
    if paused:
        await clock(running, "pause")
    await running.advance()
    await clock(running, "resume")

    await running.wake(SUNDAY)
    assert running.turns_played() == 1
    assert timestamp(SUNDAY + WEEK) in running.read(running.chronicle)


async def test_starting_or_moving_the_clock_just_before_its_hour_skips_that_hour(table):
    table.now = SUNDAY - 2 * MINUTE
    assert timestamp(SUNDAY + WEEK) in await clock(table, "pace")
    assert timestamp(SUNDAY + WEEK + HOUR) in await clock(table, "pace", time="7pm")

    await clock(table, "pause")
    table.now += 2 * WEEK
    assert timestamp(SUNDAY + 3 * WEEK + HOUR) in await clock(table, "resume")


@pytest.mark.parametrize(
    ("options", "paused", "deadline"),
    [
        ({"by": "2 days"}, False, SUNDAY + 2 * DAY),
        ({"by": "2 days"}, True, SUNDAY + 2 * DAY),
        ({}, False, SUNDAY + WEEK + HOUR),
    ],
)
async def test_a_change_of_pace_keeps_an_extension_until_it_is_cancelled(
    running, options, paused, deadline
):
    await clock(running, "extend", **options)
    if paused:
        await clock(running, "pause")

    reply = await clock(running, "pace", time="7pm")
    assert timestamp(deadline) in reply
    assert "keeps its extension" in reply

    assert timestamp(SUNDAY + HOUR) in await clock(running, "extend", by="Cancel")
    assert "no extension" in await clock(running, "extend", by="cancel")
