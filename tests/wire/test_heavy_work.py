"""Real workers under the real `demesne run`."""

import socket
from functools import partial

import pytest

from benchmarks.heavy import empty_cells
from demesne_bot.heavy import worker
from tests.harness.table import text
from tests.harness.wire.confining import prepare_worker


async def test_progress_a_court_that_opens_meanwhile_and_sigterm_during_a_job(wire, ashford):
    court = wire.court("Ashford")
    shown = await ashford.slash(court, "map")
    assert shown.response.attachments
    assert not shown.ephemeral
    assert "so far" not in wire.read(court)

    (busy,) = (each for each in wire.offspring() if "--process-name" in each.cmdline())
    busy.suspend()
    wire.patient = False
    drawing = await ashford.slash(court, "map")
    await wire.until(lambda: "Drawing…" in wire.read(court))
    foreseeing = await ashford.slash(court, "domain forecast")
    await wire.until(lambda: "Waiting for other files and pictures…" in wire.read(court))
    wire.api.fail("PUT", f"/channels/{court.id}/permissions/*", 403, code=60003)
    wire.env.backend.delete_overwrite(court.id, wire.guild.id)
    busy.resume()
    wire.patient = True
    await wire.settle()
    for reply in (drawing, foreseeing):
        assert "only you get the reply" in reply.response.content
        assert not reply.response.attachments
        assert not reply.response.embeds
        assert [each.ephemeral for each in reply.followups] == [True]
    assert drawing.followups[0].attachments
    assert "Treasury" in text(foreseeing.followups[0])

    wire.patient, file = False, ("map.xlsx", empty_cells())
    uploads = [await wire.dm.slash(wire.desk, "campaign import", file=file) for _ in range(2)]
    await wire.until(lambda: all(each.response and "so far" in text(each) for each in uploads))
    assert await wire.stop_bot() == 0
    assert not busy.is_running()
    assert wire.log.endswith("Stopped\n")
    for upload in uploads:
        assert text(upload) == "The bot is stopping, and nothing was changed. Try again soon."


async def test_the_guard_on_addresses_holds_in_a_worker(monkeypatch):
    monkeypatch.setattr(worker, "_prepare", partial(prepare_worker, ("127.0.0.1", 0)))
    real = worker.Worker()
    try:
        with (
            socket.create_server(("127.0.0.1", 0)) as ours,
            pytest.raises(PermissionError, match="not the test's server"),
        ):
            await real.run(partial(socket.create_connection, ours.getsockname()))
    finally:
        await real.close()
