"""A case of each promise in docs/hosting.md that concerns Discord. `tests/promises` has more."""

import asyncio
import signal
from datetime import timedelta

import pytest
from typer.testing import CliRunner

from demesne_bot.cli.main import app
from demesne_bot.demo.server import Server
from tests.harness.table import SUNDAY, text
from tests.harness.wire.api import TOKEN


async def test_a_kill_and_three_weeks_down(wire, ashford):
    court = wire.court("Ashford")
    for name in ("Carrow", "Dunmere", "Eastmarch"):
        await wire.join(name).slash(wire.hall, "domain found", name=name)
    carrow, dunmere, eastmarch = wire.waiting(wire.desk)
    order = text(await ashford.slash(court, "forage"))
    # This starts a worker, which must not outlive the bot. loky says that it tidied up after it.
    await ashford.slash(court, "domain forecast")
    wire.expect_error("leaked")
    lost = wire.api.fail("POST", f"/channels/{court.id}/messages", None, times=1, carried_out=True)
    wire.patient = False
    await wire.wake(SUNDAY)
    await wire.until(lambda: lost.hits)
    await wire.stop_bot(signal.SIGKILL)

    await wire.dm.react(carrow, "✅")
    await wire.dm.react(dunmere, "✅")
    await wire.dm.react(dunmere, "❌")
    wire.now, wire.patient = SUNDAY + timedelta(weeks=3), True
    await wire.start_bot()

    assert wire.turn() == 2
    assert "nobody loses a turn: 2" in wire.read(wire.desk)
    posts = [text(post) for post in wire.posts(court)]
    assert len(posts) == len(set(posts))
    assert order in posts
    assert wire.read(court).count("Statement") == 2
    assert wire.read(court).index("early fall") < wire.read(court).index("mid-fall")
    assert "You rule Carrow" in wire.read(wire.court("Carrow"))
    assert "more than one answer" in text(wire.current(dunmere))
    assert (await wire.dm.click(eastmarch, label="Edit")).modal


async def test_faults_races_secrets_moving_and_deleting(wire, ashford):
    court = wire.court("Ashford")
    posting = f"/channels/{court.id}/messages"
    wire.api.fail("POST", posting, 403, code=50013)
    await wire.advance(2)
    assert wire.turns_played() == 2
    assert wire.read(wire.desk).count("Posts are being held") == 1
    wire.api.mend()
    # discord.py itself sends this one again.
    wire.api.fail("POST", posting, 502, times=1, carried_out=True)
    await wire.dm.slash(wire.desk, "campaign check")
    assert wire.read(court).count("Statement") == 2
    assert wire.read(court).index("early fall") < wire.read(court).index("mid-fall")

    stranger = wire.join("stranger")
    await stranger.slash(wire.hall, "domain found", name="@everyone")
    request = wire.prompt(wire.desk, "everyone")
    assert "Treasury" not in await wire.sheet(stranger, domain="Ashford")
    assert "Only a DM" in text(await ashford.slash(court, "campaign export"))
    assert "Statement" not in wire.seen_by(stranger)

    wire.patient = False
    await wire.dm.react(request, "✅")
    await wire.dm.react(request, "❌")
    wire.patient = True
    await wire.settle()
    verdicts = text(wire.current(request))
    assert verdicts.count(wire.dm.mention) == 1
    assert ("Approved" in verdicts) == ("court-everyone" in wire.guild.channels)

    large = ("a.toml", b"#" * 2**19)
    assert "256" in text(await wire.dm.slash(wire.desk, "campaign house-rules", file=large))

    settings = {"DISCORD_TOKEN": TOKEN, "DEMESNE_DATABASE": str(wire.database)}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("demesne_bot.cli.running.serve", None)
        second = await asyncio.to_thread(CliRunner().invoke, app, ["run"], env=settings)
    assert "Another Demesne is running" in second.output

    (file,) = (await wire.dm.slash(wire.desk, "campaign export")).response.attachments
    other = Server(wire.env, "Another night")
    export = (file.filename, wire.env.backend.cdn.get(file.url))
    await other.dm.slash(other.hall, "campaign import", file=export)
    moved = await other.dm.slash(other.desk, "domain sheet", domain="Ashford")
    assert "Treasury" in text(moved)

    offer = await wire.dm.slash(wire.hall, "campaign delete")
    await wire.dm.click(offer.response, label="Delete for ever")
    assert list(wire.guild.channels) == ["general"]
    assert wire.sql("SELECT id FROM campaigns") == [(2,)]
