"""The real `demesne run` rides out whatever Discord does, short of refusing its token."""

import socket
from datetime import timedelta

import pytest

from demesne_bot.demo.server import Server
from tests.harness.faults import invite_bot, remove_bot
from tests.harness.table import SUNDAY, text
from tests.harness.wire.gateway import INVALID, RECONNECT

WEEK = timedelta(days=7)


async def other_campaign(wire, shard=None):
    other = Server(wire.env, "Another night")
    while shard is not None and (other.guild.id >> 22) % 2 != shard:
        wire.env.backend.advance_clock(0.001)
        other = Server(wire.env, "Another night")
    await wire.settle()
    await wire.set_up(other)
    await other.dm.slash(other.desk, "clock pace")
    return other


async def test_only_a_refused_token_ends_it(wire):
    for path in ("/users/@me", "/oauth2/*", "/applications/*/commands", "/gateway/bot"):
        wire.api.fail("*", path, 503, times=1)
    wire.gateway.is_down = True
    await wire.launch()
    await wire.until(lambda: wire.gateway.sockets >= 3)
    assert wire.health().exit_code == 1
    await wire.reconnected()
    wire.api.fail("POST", "/guilds/*/roles", 429, times=1, retry_after=1336)
    assert "wait 22 min" in text(await wire.dm.slash(wire.hall, "campaign setup"))
    await wire.dm.slash(wire.hall, "campaign setup")

    for fault, logins in [
        (lambda: wire.gateway.drop(4000), 1),
        (lambda: wire.gateway.drop(1000), 1),
        (lambda: wire.gateway.tell(RECONNECT), 1),
        (lambda: wire.gateway.drop(4009, resumable=False), 2),
        (lambda: wire.gateway.tell(INVALID, False), 3),
    ]:
        fault()
        await wire.reconnected()
        assert len(wire.gateway.logins) == logins
        assert "paused" in text(await wire.dm.slash(wire.desk, "clock pause"))

    # The address for resuming is dead, and is one that the child must not reach.
    wire.expect_error("CONFINED")
    with socket.create_server(("127.0.0.1", 0)) as other:
        wire.gateway.resume_url = f"ws://127.0.0.1:{other.getsockname()[1]}/"
        for resumable in (False, True):
            wire.gateway.drop(resumable=resumable)
            await wire.reconnected()
        assert f"CONFINED: refused {other.getsockname()}" in wire.log
        other.setblocking(False)
        with pytest.raises(BlockingIOError):
            other.accept()

    wire.api.token = "a new one"
    wire.gateway.drop(resumable=False)
    assert await wire.ended() == 1
    assert "Discord refused the bot token" in wire.log


async def test_turns_wait_for_the_gateway(wire, ashford):
    await wire.join("late").slash(wire.hall, "domain found", name="Carrow")
    await wire.cut()
    await wire.until(lambda: wire.health().exit_code == 1)
    await wire.dm.react(wire.waiting(wire.desk)[-1], "✅")
    await wire.wake(SUNDAY)
    assert wire.turn() == 0

    await wire.reconnected()
    assert wire.turn() == 1
    assert wire.read(wire.court("Carrow")).count("You rule Carrow") == 1
    assert wire.read(wire.court("Carrow")).count("Statement") == 1

    wire.gateway.fall_silent()
    wire.gateway.is_down, tried = True, wire.gateway.sockets
    await wire.wake(SUNDAY + WEEK)
    assert wire.turn() == 1
    await wire.until(lambda: wire.gateway.sockets > tried)

    wire.gateway.drop(resumable=False)
    await remove_bot(wire)
    await wire.wake()
    await wire.reconnected()
    await wire.wake()
    assert wire.turn() == 1

    await invite_bot(wire)
    assert "Give me the role Demesne DM" in wire.read(wire.chronicle)
    backend, role = wire.env.backend, wire.guild.roles["Demesne DM"]
    backend.add_member_role(wire.guild.id, backend.bot_user.id, role.id)
    await wire.settle()
    assert wire.turn() == 1
    await wire.wake(SUNDAY + 2 * WEEK)
    assert wire.read(wire.court("Ashford")).count("Statement") == 2


async def test_shards_are_run_once_discord_asks_for_them(wire, ashford):
    await other_campaign(wire, shard=1 - (wire.guild.id >> 22) % 2)
    wire.gateway.shards = 2
    wire.gateway.drop(4011, resumable=False)
    await wire.reconnected()
    assert sorted(wire.gateway.logins[1:]) == [[0, 2], [1, 2]]
    await wire.wake(SUNDAY)
    assert (wire.turn(1), wire.turn(2)) == (1, 1)

    await wire.cut(resumable=False)
    await remove_bot(wire)
    await wire.set_clock(SUNDAY + WEEK)
    await wire.reconnected()
    await wire.wake()
    assert (wire.turn(1), wire.turn(2)) == (1, 2)


async def test_one_channel_that_is_kept_waiting_stops_no_clock_and_no_shutdown(wire, ashford):
    other, court = await other_campaign(wire), wire.court("Ashford")
    posting = f"/channels/{court.id}/messages"
    limit = wire.api.fail("POST", posting, 429, retry_after=1336)
    await wire.dm.slash(wire.desk, "clock advance")
    await wire.wake(wire.now + timedelta(seconds=1335))
    assert limit.hits == 1
    await wire.wake(SUNDAY)
    assert (wire.turn(1), wire.turn(2)) == (1, 1)
    assert "Statement" not in wire.read(court)
    wire.api.mend()
    await wire.wake(SUNDAY + timedelta(seconds=1336))
    assert wire.read(court).count("Statement") == 2

    await other.dm.slash(other.desk, "clock extend", by="1h")
    silence, wire.patient = wire.api.fail("POST", posting, None), False
    await wire.wake(SUNDAY + WEEK)
    await wire.until(lambda: silence.hits)
    await wire.wake(SUNDAY + WEEK + timedelta(hours=1))
    await wire.until(lambda: wire.turn(2) == 2)

    assert await wire.stop_bot() == 0
    assert wire.log.endswith("Stopped\n")
