"""What one server's heavy work costs another, and the memory that exports and imports take."""

import asyncio
import io
import os
import zipfile
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from math import ceil
from pathlib import Path
from statistics import median
from tempfile import mkdtemp
from time import perf_counter
from typing import TypeVar

import psutil
from openpyxl import Workbook

from benchmarks.campaigns import Played, open_store, reference
from benchmarks.maps import HEXES, spreadsheet
from benchmarks.measuring import Step, ms, row, scratch
from benchmarks.orders import an_order
from demesne_bot.heavy.queue import HeavyQueue
from demesne_bot.heavy.sharing import share_the_interpreter
from demesne_bot.heavy.worker import Worker
from demesne_bot.render.pictures.atlas import draw_map
from demesne_bot.service import orders, undo
from demesne_bot.service.lifecycle import deleting, exporting, importing
from demesne_bot.service.reading.viewing import on_view
from demesne_bot.service.turns import clock
from demesne_rules.campaign.map_files import read_map
from demesne_rules.campaign.map_import import import_of
from demesne_rules.campaign.scenario import Scenario
from demesne_rules.engine.audience import DM, Actor, UserId
from demesne_rules.engine.refusal import Refusal

MONTHS = int(os.environ.get("DEMESNE_MONTHS", "48"))
UPLOADS = int(os.environ.get("DEMESNE_UPLOADS", "6"))
_PACE = 0.05
_BUSY = 2
"""The server that does its worst."""

T = TypeVar("T")


def empty_cells() -> bytes:
    """A small workbook that holds a header, and nearly as many formatted cells as are allowed."""
    book, plain, swollen = Workbook(), io.BytesIO(), io.BytesIO()
    book.active.append(["hex", "terrain"])
    book.save(plain)
    rows = (b"<row>" + b'<c s="0"/>' * 100 + b"</row>") * 38_000
    with zipfile.ZipFile(plain) as old, zipfile.ZipFile(swollen, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"</sheetData>", rows + b"</sheetData>"))
    return swollen.getvalue()


class Neighbour:
    """A quiet server, whose orders come at a steady pace whether or not the last is done."""

    def __init__(self, order: Step) -> None:
        self._order, self._usual = order, 0.0
        self._cases: dict[str, list[float]] = {}

    async def _times(self, work: Awaitable[object]) -> list[float]:
        async def since(due: float) -> float:
            await self._order()
            return perf_counter() - due

        running, due, given = asyncio.ensure_future(work), perf_counter(), []
        while not running.done() or len(given) < 2:
            due += _PACE
            await asyncio.sleep(due - perf_counter())
            given.append(asyncio.create_task(since(due)))
        await running
        return await asyncio.gather(*given)

    async def beside(self, what: str, work: Awaitable[object]) -> None:
        self._cases[f"while another server {what}"] = await self._times(work)

    async def report(self) -> None:
        """Against a quiet bot, timed for as long as the longest case."""
        quiet = await self._times(asyncio.sleep(max(map(len, self._cases.values())) * _PACE))
        self._usual = median(quiet)
        result = f"{ms(self._usual)}; the slowest of {len(quiet):,} took {ms(max(quiet))}"
        row("An order on a quiet bot", result)
        for case, times in self._cases.items():
            self._judge(case, times)

    def _judge(self, case: str, times: list[float]) -> None:
        late = sum(time > 5 * self._usual for time in times)
        most = sorted(times)[ceil(len(times) * 0.95) - 1]
        result = (
            f"median {median(times) / self._usual:.1f}×, 95% within {most / self._usual:.1f}×; "
            f"{late:,} of {len(times):,} took over 5×, the slowest {ms(max(times))}"
        )
        row(f"The same {case}", result, "5×", not late)


async def neighbours(folder: Path) -> None:
    store, queue = await open_store(folder / "shared.db"), HeavyQueue()
    quiet = Neighbour(an_order(await Played.begin(store, reference())))
    old = await Played.begin(store, reference(), _BUSY)
    await old.play(12)
    wide = await Played.begin(store, Scenario(name="Wide"), _BUSY)
    path, dm, upload = store.database.path, Actor(UserId(1), is_dm=True), empty_cells()
    land = spreadsheet()
    share_the_interpreter()
    # Or the first case would wait for the disk to take what was written in setting up.
    os.sync()

    async def do(job: Callable[[], T]) -> T:
        async with queue.turn(_BUSY) as worker:
            return await worker.run(job, 3600)

    async def upload_and_draw() -> None:
        jobs = [do(partial(read_map, "map.xlsx", upload)) for _ in range(UPLOADS)]
        pictures = [do(partial(on_view, path, old.id, DM, draw_map)) for _ in range(3)]
        await asyncio.gather(asyncio.gather(*jobs, return_exceptions=True), *pictures)

    async def move() -> None:
        export = await do(partial(exporting.for_discord, path, old.id))
        saved = await do(partial(importing.read, io.BytesIO(export.data), "Copy", folder))
        await importing.bring_in(store, _BUSY, saved, None)

    async def adopt() -> None:
        order = import_of(await do(partial(read_map, "map.csv", land)))
        await orders.submit(store, wide.id, dm, order, "adopt")
        await orders.confirm(store, wide.id, dm, "adopt", in_court=False)

    async def play() -> None:
        await asyncio.gather(wide.turn(), *(clock.preview(store, wide.id, dm) for _ in range(7)))

    async def take_back() -> None:
        for reach in (undo.Reach.TURN, undo.Reach.ORDER):
            seen = await undo.preview(store, wide.id, dm, reach)
            await undo.undo(store, wide.id, dm, seen.first, seen.last, False)

    async def delete() -> None:
        await deleting.delete(store, old.id, dm, (await deleting.offer(store, old.id, dm)).seal)

    await quiet.beside("has workbooks read and maps drawn", upload_and_draw())
    await quiet.beside("exports and imports a campaign", move())
    await quiet.beside(f"adopts {HEXES}", adopt())
    await quiet.beside("runs their turn and seven previews at once", play())
    await quiet.beside("undoes the turn and the map", take_back())
    await quiet.beside("deletes a campaign", delete())
    await quiet.report()
    await queue.close()
    await store.database.close()


async def peak(job: Callable[[], object]) -> tuple[float, float]:
    """The most megabytes that a new worker holds for a job, and the processor's seconds."""
    worker = Worker()
    process = psutil.Process(await worker.run(os.getpid))
    running, most = asyncio.create_task(worker.run(job, 3600)), 0
    while not running.done():
        most = max(most, process.memory_info().rss)
        await asyncio.sleep(0.01)
    await running
    seconds = sum(process.cpu_times()[:2])
    await worker.close()
    return most / 1e6, seconds


async def memory(folder: Path) -> None:
    store = await open_store(folder / "large.db")
    campaign = await Played.begin(store, reference(10, 10))
    await campaign.play(MONTHS)
    await store.database.close()
    path, file = store.database.path, folder / "large.json.gz"

    def export() -> None:
        with file.open("wb") as output:
            exporting.write_whole(path, 1, output)

    def for_discord() -> None:
        with suppress(Refusal):
            exporting.for_discord(path, 1)

    def check() -> None:
        with file.open("rb") as source:
            importing.read(source, None, Path(mkdtemp(dir=folder)), limited=False)

    world, _ = await peak(partial(on_view, path, 1, DM, lambda view: view.size))
    row("A worker that holds 10× the reference campaign", f"{world:.0f} MB")
    for label, job in (
        (f"Exporting it after {MONTHS} months", export),
        ("The same for Discord, or refusing to", for_discord),
        ("Checking its import", check),
    ):
        most, seconds = await peak(job)
        result = f"{most - world:+.0f} MB; {seconds:.0f} s of processor time"
        row(label, result, "+200 MB", most - world <= 200)


def main() -> None:
    with scratch() as folder:
        asyncio.run(neighbours(folder))
        asyncio.run(memory(folder))
