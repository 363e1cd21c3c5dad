"""A refused set-up and a court that comes open, through the real HTTP client and gateway."""

from tests.harness.table import text


async def test_set_up_resumes_after_2fa_and_a_court_that_comes_open_is_shut(wire):
    await wire.start_bot()
    backend, rival = wire.env.backend, wire.join("rival")
    wire.api.fail("POST", "/guilds/*/roles", 403, code=60003)
    assert "two-factor" in text(await wire.dm.slash(wire.hall, "campaign setup"))
    wire.api.mend()
    assert "Demesne is ready" in text(await wire.dm.slash(wire.hall, "campaign setup"))
    player = await wire.found("Ashford")
    court = wire.court("Ashford")

    backend.edit_channel(court.id, {}, overwrites=[])
    assert wire.can_read(rival, court)
    await wire.settle()
    assert [wire.can_read(who, court) for who in (player, wire.dm, rival)] == [True, True, False]
    assert wire.read(wire.desk).count("was open to the whole server") == 1

    await wire.cut(resumable=False)
    backend.delete_overwrite(court.id, wire.guild.id)
    await wire.reconnected()
    assert not wire.can_read(rival, court)
    assert wire.read(wire.desk).count("was open to the whole server") == 2

    wire.api.fail("PUT", f"/channels/{court.id}/permissions/*", 403, code=60003)
    backend.delete_overwrite(court.id, wire.guild.id)
    await wire.settle()
    assert (await player.slash(court, "forage")).ephemeral
    assert "Supplies found" not in wire.read(court)
    assert "two-factor" in wire.read(wire.desk)
    wire.api.mend()
    await wire.dm.slash(wire.desk, "campaign check")
    assert "Supplies found" in wire.read(court)
    assert not wire.can_read(rival, court)
