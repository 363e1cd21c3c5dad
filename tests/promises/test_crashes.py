"""Every acknowledged order survives, no turn runs twice or by half, and each post arrives once."""

import json
import subprocess
import sys
from datetime import timedelta

import pytest

from demesne_bot.service.posts import outbox
from tests.harness.faults import losing_replies
from tests.harness.table import text

pytestmark = pytest.mark.plain_sql


def test_the_bot_is_killed_at_random_and_loses_nothing(pytestconfig):
    command = [sys.executable, "-m", "tests.promises.kills", "--kills", "14", "--steps", "18"]
    run = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True)

    assert run.returncode == 0, run.stderr
    report = json.loads(run.stdout)
    assert report["kills"] == 14
    assert all(report["checked"].values())


def chatter(table, who, channel, count):
    for _ in range(count):
        table.env.backend.create_message(channel.id, who.id, "Is the bot down?")


@pytest.mark.parametrize("recover", ["wake", "start_bot"])
async def test_a_post_whose_reply_was_lost_is_not_sent_twice(table, ashford, dice, recover):
    dice.visitor(1)
    with losing_replies(table):
        await table.advance()
    chatter(table, ashford, table.court("Ashford"), 450)
    table.now += timedelta(days=30)
    await getattr(table, recover)()

    assert table.read(table.court("Ashford")).count("Statement") == 1
    (prompt,) = table.waiting(table.desk)
    assert len(prompt.reactions) == 3
    await table.dm.react(prompt, "✅")
    assert table.waiting(table.court("Ashford"))


async def test_nor_is_one_that_was_withdrawn_meanwhile_left_standing(table, ashford):
    with losing_replies(table):
        await table.advance()
    assert "Statement" in table.read(table.court("Ashford"))
    await table.undo()

    assert "Statement" not in table.read(table.court("Ashford"))
    assert table.read(table.court("Ashford")).count("took this back") == 1


async def test_nor_is_a_summary_that_was_rewritten_meanwhile_sent_twice(table, ashford, dice):
    for name in ("Carrow", "Dunmere"):
        await table.found(name)
    for _ in range(6):
        dice.visitor(1)
    with losing_replies(table):
        await table.advance()
    await ashford.slash(table.hall, "domain deposit", amount="5")

    assert table.read(table.desk).count("To approve") == 1
    assert "6 events and 1 request" in text(table.summary())


@pytest.mark.parametrize("lost", [False, True])
async def test_two_identical_posts_in_a_row_both_arrive(table, ashford, lost):
    await table.found("Carrow")
    await ashford.slash(table.hall, "letter", to="Carrow", text="Yield.")
    await table.start_bot()
    with losing_replies(table, *([] if lost else ["nowhere"])):
        await ashford.slash(table.hall, "letter", to="Carrow", text="Yield.")
    await table.start_bot()

    first, second = map(text, table.posts(table.court("Carrow"))[-2:])
    assert first == second
    assert table.read(table.court("Carrow")).count("Yield.") == 2


async def test_a_reply_that_was_never_recorded_is_found_behind_earlier_posts(
    table, ashford, monkeypatch
):
    async def forget(*_):
        pass

    court = table.court("Ashford")
    table.env.inject_error("POST", f"/channels/{court.id}/messages", status=503, times=None)
    await table.advance()
    monkeypatch.setattr(outbox, "mark_replied", forget)
    await ashford.slash(court, "forage")
    table.env.backend.faults.clear()
    table.now += timedelta(minutes=5)
    await table.start_bot()

    assert [table.read(court).count(words) for words in ("Statement", "Supplies found")] == [1, 1]


@pytest.mark.parametrize(
    ("threads", "path"),
    [(False, "/guilds/{guild_id}/channels"), (True, "/channels/{channel_id}/threads")],
)
async def test_no_channel_is_made_twice_for_a_lost_reply(server, threads, path):
    with losing_replies(server, path):
        await server.dm.slash(server.hall, "campaign setup", threads=threads)
    await server.start_bot()

    names = sorted(channel.name for channel in server.env.backend.channels.values())
    assert names == ["Demesne", "chronicle"] * (not threads) + ["dm-desk", "general"]


async def test_unsent_posts_go_out_after_a_restart(table, ashford):
    table.env.inject_error("POST", "/channels/*/messages", status=503, times=None)
    await table.advance(2)
    assert "Statement" not in table.read(table.court("Ashford"))

    table.env.backend.faults.clear()
    await table.start_bot()

    court = table.read(table.court("Ashford"))
    assert court.count("Statement") == 2
    assert court.index("early fall") < court.index("mid-fall")
