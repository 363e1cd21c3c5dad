"""The real `demesne run`, through discord.py's own HTTP client and gateway, when all goes well."""

from datetime import timedelta

from tests.harness.table import SUNDAY, text


async def test_from_set_up_to_a_scheduled_turn_and_a_clean_stop(wire):
    wire.gateway.lag = 0.05
    await wire.start_bot()
    # What is needed in a channel, with Manage Channels and Roles; and with private threads alone.
    assert "scope=bot+applications.commands&permissions=361045806160" in wire.log
    assert "permissions=360777370688" in wire.log
    assert wire.gateway.logins == [None], "the plain client names no shard"
    await wire.until(lambda: wire.health().exit_code == 0)

    await wire.dm.slash(wire.hall, "campaign setup")
    player = await wire.found("Ashford")
    court = wire.court("Ashford")
    assert "You rule Ashford" in wire.read(court)
    assert not wire.can_read(wire.join("stranger"), court)

    order = await player.slash(court, "forage")
    assert not order.ephemeral
    assert wire.read(court).count(text(order)) == 1

    await wire.dm.slash(wire.desk, "clock pace")
    await wire.wake(SUNDAY - timedelta(seconds=1))
    assert wire.turn() == 0
    # Nothing wakes the bot but its own alarm.
    await wire.set_clock(SUNDAY)
    await wire.until(lambda: "Statement" in wire.read(court))
    await wire.wake()
    assert wire.turn() == 1

    export = await wire.dm.slash(wire.desk, "campaign export")
    assert export.response.attachments[0].size > 1000

    assert await wire.stop_bot() == 0
    assert wire.log.endswith("Stopped\n")
    assert "is stopped" in wire.health().output
    assert {path.name for path in wire.database.parent.glob("game.db*")} == {
        "game.db",
        "game.db.lock",
    }
