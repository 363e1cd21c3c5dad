"""Things that happen at once, and a disk that fills up."""

import asyncio
from datetime import timedelta

import pytest

from demesne_bot.service.turns import schedule
from demesne_rules.realm.domains.domains import Domain
from tests.harness.faults import at_once, full_disk
from tests.harness.table import SUNDAY, text

pytestmark = pytest.mark.plain_sql

MINUTE, WEEK = timedelta(minutes=1), timedelta(days=7)


@pytest.fixture
async def second_dm(table):
    second = table.join("second")
    await table.dm.slash(table.hall, "campaign dm", member=second)
    return second


@pytest.fixture
def during_the_turn(table, monkeypatch):
    """Has a member's action reach the bot after a turn is decided, and before it is saved."""

    async def run(act, at):
        backend, heard, judge = table.env.backend, [], schedule.judge
        with monkeypatch.context() as patch:
            patch.setattr(backend, "subscribers", [lambda *event: heard.append(event)])
            result = await act

        async def interrupted(*arguments):
            ruling = await judge(*arguments)
            for subscriber in backend.subscribers:
                subscriber(*heard.pop())
            # Time enough for the action to be carried out, if nothing made it wait.
            for _ in range(15):
                await asyncio.create_task(table.bot.store.snapshot(1))
            return ruling

        monkeypatch.setattr(schedule, "judge", interrupted)
        await table.wake(at)
        assert not heard
        return result

    return run


async def test_twenty_rulers_cannot_spend_the_same_coin(table, ashford):
    rulers = [table.join(f"ruler-{number}") for number in range(20)]
    ids = tuple(ruler.id for ruler in rulers)
    await table.arrange(lambda game: game.put(game.all(Domain)[0].with_(players=ids)))
    offers = await at_once(
        table, *(ruler.slash(table.hall, "domain withdraw", amount="300") for ruler in rulers)
    )
    clicks = (r.click(o.response, label="Confirm") for r, o in zip(rulers, offers, strict=True))
    await at_once(table, *clicks)

    assert text(*offers).count("withdrew 300 gp") == 1
    assert "Treasury: 700 gp" in await table.sheet(rulers[0])


async def test_a_double_click_pays_once(table, ashford):
    offer = await ashford.slash(table.hall, "domain withdraw", amount="100")
    await at_once(table, *(ashford.click(offer.response, label="Confirm") for _ in range(2)))

    assert "Treasury: 900 gp" in await table.sheet(ashford)


@pytest.mark.parametrize("emoji", ["✅❌", "❌✅"])
async def test_of_two_dms_who_react_differently_one_is_heard(table, event, second_dm, emoji):
    await at_once(table, table.dm.react(event, emoji[0]), second_dm.react(event, emoji[1]))
    await table.start_bot()

    ((summary, user),) = table.sql("SELECT summary, user_id FROM journal WHERE tag = 'answer'")[1:]
    verdict = summary.split(": ")[-1].rstrip(".")
    assert f"{verdict} · <@{user}>" in text(table.current(event))
    assert len(table.waiting(table.court("Ashford"))) == (verdict == "Approved")


@pytest.mark.parametrize("order", [1, -1])
async def test_approve_all_against_a_veto_leaves_one_verdict(table, event, second_dm, order):
    inbox = await table.dm.slash(table.desk, "inbox")
    acts = [table.dm.click(inbox.response, label="Approve all"), second_dm.react(event, "❌")]
    await at_once(table, *acts[::order])

    closed = text(table.current(event))
    assert ("Approved" in closed) != ("Dropped" in closed)
    assert len(table.waiting(table.court("Ashford"))) == ("Approved" in closed)
    assert len(table.sql("SELECT 1 FROM journal WHERE tag IN ('answer', 'approve-all')")) == 2


async def test_an_answer_that_arrives_with_its_deadline_is_refused_and_the_default_stands(
    running, ashford, event, during_the_turn
):
    await running.dm.react(event, "✅")
    await running.wake(SUNDAY)
    (decision,) = running.waiting(running.court("Ashford"))
    click = await during_the_turn(ashford.click(decision, label="Accept"), SUNDAY + WEEK)

    assert "already been settled" in text(*click.followups)
    assert "Time ran out" in text(running.current(decision))
    assert running.turns_played() == 3


async def test_an_answer_that_is_late_but_ahead_of_the_turn_counts(running, ashford, event):
    await running.dm.react(event, "✅")
    await running.wake(SUNDAY)
    (decision,) = running.waiting(running.court("Ashford"))
    running.now = SUNDAY + WEEK + MINUTE
    await ashford.click(decision, label="Accept")
    await running.wake()

    assert f"Accept · {ashford.mention}" in text(running.current(decision))
    assert running.turns_played() == 3


async def test_an_order_during_a_turn_waits_for_it_and_neither_is_lost(
    running, ashford, during_the_turn
):
    reply = await during_the_turn(ashford.slash(running.hall, "domain deposit", amount="5"), SUNDAY)

    assert "awaits the DM" in text(reply)
    assert running.sql("SELECT tag, turn FROM journal")[-2:] == [("advance", 1), ("deposit", 2)]
    await running.dm.react(running.prompt(running.desk, "A deposit"), "✅")
    assert "Treasury: 3,165 gp" in await running.sheet(ashford)


async def test_a_full_disk_refuses_an_order_clearly_and_loses_nothing(table, ashford):
    before = table.state()
    table.expect_error("disk I/O error")
    with full_disk(table):
        reply = await ashford.slash(table.hall, "domain deposit", amount="5")
        assert "Treasury: 1,000 gp" in await table.sheet(ashford)

    assert "that was not saved: the bot's disk is full" in text(reply)
    assert table.state() == before
    assert table.sql("PRAGMA integrity_check") == [("ok",)]
    assert "awaits the DM" in text(await ashford.slash(table.hall, "domain deposit", amount="5"))


async def test_a_turn_that_does_not_fit_waits_and_then_runs_by_itself(running, monkeypatch):
    """There is room enough to pause the clock, which must not be done."""
    play = schedule._play

    async def cramped(*arguments):
        with full_disk(running):
            await play(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(schedule, "_play", cramped)
        await running.wake(SUNDAY)
    assert running.turns_played() == 0

    await running.wake(SUNDAY + MINUTE)
    assert running.turns_played() == 1


async def test_a_post_that_cannot_be_recorded_is_not_sent_again(table, ashford):
    court = table.court("Ashford")
    table.env.inject_error("POST", f"/channels/{court.id}/messages", status=503, times=2)
    await table.advance(2)
    with full_disk(table):
        for _ in range(3):
            await table.wake(table.now + MINUTE)
    assert table.read(court).count("Statement") == 1

    await table.wake()
    assert table.read(court).count("Statement") == 2


async def test_a_reaction_on_a_full_disk_is_acted_on_once_there_is_room(table, event):
    with full_disk(table):
        await table.dm.react(event, "✅")
        await table.wake()
    assert table.read(table.desk).count("disk is full") == 1
    assert not table.waiting(table.court("Ashford"))

    await table.wake()
    assert table.waiting(table.court("Ashford"))
