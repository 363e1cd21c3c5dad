"""One server's files and pictures cannot hurt another."""

import asyncio
import os
import time
from functools import partial
from types import SimpleNamespace

import discord
import psutil
import pytest

from demesne_bot.cogs import progress
from demesne_bot.heavy import queue, worker
from demesne_bot.heavy.queue import HeavyQueue
from demesne_bot.service.lifecycle import importing
from demesne_rules.engine.refusal import Refusal
from tests.harness.heavy import InProcess
from tests.harness.saga import exported, import_elsewhere, world_of
from tests.harness.table import text

pytestmark = pytest.mark.plain_sql


class Line:
    """Jobs that last until they are let go."""

    def __init__(self):
        self.queue, self.started, self._ends, self.tasks = HeavyQueue(InProcess), [], {}, []

    async def join(self, server, *names):
        for name in names:
            self._ends[name] = asyncio.Event()
            self.tasks.append(asyncio.create_task(self._job(server, name)))
        await self._settle()

    async def finish(self, *names):
        for name in names:
            self._ends[name].set()
            await self._settle()

    async def _job(self, server, name):
        async with self.queue.turn(server):
            self.started.append(name)
            await self._ends[name].wait()

    async def _settle(self):
        for _ in range(10):
            await asyncio.sleep(0)


async def test_a_server_has_one_worker_and_then_goes_to_the_back():
    line = Line()
    await line.join(1, "a1", "a2", "a3")
    assert line.started == ["a1"]
    await line.join(2, "b1", "b2")
    await line.join(3, "c1")
    assert line.started == ["a1", "b1"]
    await line.finish("a1", "b1", "c1", "a2", "b2", "a3")
    assert line.started == ["a1", "b1", "c1", "a2", "b2", "a3"]


async def test_the_queue_is_bounded_for_a_server_and_in_all(monkeypatch):
    monkeypatch.setattr(queue, "MOST_IN_ALL", 11)
    line = Line()
    await line.join(1, *range(11))
    await line.join(2, "b")
    await line.join(3, "c")
    assert "This server has 10 files and pictures" in str(line.tasks[10].exception())
    assert "too many files and pictures" in str(line.tasks[12].exception())
    await line.finish(*range(10), "b")
    await line.join(1, "again")
    await line.finish("again")
    assert line.started == [0, "b", *range(1, 10), "again"]


async def test_a_job_that_waits_too_long_gives_up_its_place(monkeypatch):
    monkeypatch.setattr(queue, "LONGEST_WAIT", 0)
    line = Line()
    await line.join(1, "first", "late")
    assert "Try again" in str(line.tasks[1].exception())
    await line.finish("first")
    await line.join(1, "next")
    await line.finish("next")
    assert line.started == ["first", "next"]


async def test_long_work_shows_that_it_waits_and_then_that_it_goes_on(monkeypatch):
    monkeypatch.setattr(progress, "EVERY_SECONDS", 0.001)
    line, notes = Line(), asyncio.Queue()
    interaction = SimpleNamespace(
        client=SimpleNamespace(heavy=line.queue),
        guild_id=1,
        edit_original_response=lambda content: notes.put(content),
    )

    async def draw():
        async with progress.working(interaction, "Drawing"):
            while (note := await notes.get()).startswith("Waiting"):
                pass
            return note

    await line.join(1, "earlier")
    drawing = asyncio.create_task(draw())
    assert await notes.get() == "Waiting for other files and pictures… 0 seconds so far."
    await line.finish("earlier")
    assert (await drawing).startswith("Drawing… ")


async def test_the_reply_replaces_the_note_of_progress(table, ashford, monkeypatch):
    defer = discord.InteractionResponse.defer

    async def noting(response, **options):
        await defer(response, **options)
        await response._parent.edit_original_response(content="5 seconds so far.")

    data = await exported(table)
    monkeypatch.setattr(discord.InteractionResponse, "defer", noting)
    for command, options, sign in (
        ("map", {}, ""),
        ("domain history", {"chart": True, "domain": "Ashford"}, ""),
        ("campaign import", {"file": ("a.csv", b"hex,terrain\n0909,hills")}, "Hexes"),
        ("campaign import", {"file": ("a.gz", data), "name": "Copy"}, "Copy is ready"),
    ):
        reply = await table.dm.slash(table.hall, command, **options)
        assert sign in text(reply) if sign else reply.response.attachments
        assert "so far" not in text(reply)


async def test_a_real_worker_is_ended_at_each_limit_and_replaced(monkeypatch):
    # Without the rules, a process starts in a moment.
    monkeypatch.setattr(worker, "_prepare", int)
    monkeypatch.setattr(worker, "MEGABYTES", 150)
    real = worker.Worker()
    try:
        for job, seconds, cause in (
            (partial(time.sleep, 600), 0.1, "stopped after 0.1 seconds"),
            (lambda: (b"x" * 200 * 2**20, time.sleep(600)), 60, "stopped at 150 MB"),
            (partial(os._exit, 1), 60, "cut off"),
        ):
            process = await real.run(os.getpid)
            with pytest.raises(Refusal, match=cause):
                await real.run(job, seconds)
            assert not psutil.pid_exists(process)
        process = await real.run(os.getpid)
    finally:
        await real.close()
    assert not psutil.pid_exists(process)


async def test_a_worker_that_stands_by_starts_unasked_and_is_renewed_after_work(
    monkeypatch,
):
    monkeypatch.setattr(worker, "_prepare", int)
    monkeypatch.setattr(worker, "IDLE_SECONDS", 0)
    real = worker.Worker()

    async def standing_by():
        real.stand_by()
        await asyncio.wrap_future(real._watcher.submit(int))
        (process,) = real._process._processes
        return process

    try:
        first = await standing_by()
        assert await standing_by() == first == await real.run(os.getpid)
        assert await standing_by() != first
        assert not psutil.pid_exists(first)
    finally:
        await real.close()
    with pytest.raises(Refusal, match="stopping"):
        await real.run(os.getpid)


async def test_files_and_pictures_come_through_a_real_worker(table, ashford, monkeypatch):
    table.bot.heavy = HeavyQueue()
    try:
        assert (await ashford.slash(table.hall, "map")).response.attachments
        refused = await table.dm.slash(table.hall, "campaign import", file=("a.csv", b" "))
        assert text(refused) == "That file is empty."
        data = await exported(table)
        await import_elsewhere(table, data)
        assert list(await world_of(table, 2)) == list(await world_of(table, 1))

        monkeypatch.setattr(importing, "SECONDS_TO_CHECK", 0)
        monkeypatch.setattr(importing, "read", lambda *_: time.sleep(600))
        _, reply = await import_elsewhere(table, data)
        assert "stopped after 0 seconds" in text(reply)
        assert "demesne import" in text(reply)
        assert len(table.sql("SELECT id FROM campaigns")) == 2
    finally:
        await table.bot.heavy.close()
