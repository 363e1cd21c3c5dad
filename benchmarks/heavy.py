"""What one server's heavy work costs another, and the memory that exports and imports take."""

import asyncio
import io
import os
import zipfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from tempfile import mkdtemp

import psutil
from openpyxl import Workbook

from benchmarks.campaigns import Played, open_store, reference
from benchmarks.measuring import ms, row, scratch, timed
from benchmarks.orders import an_order
from demesne_bot.heavy.queue import HeavyQueue
from demesne_bot.heavy.worker import Worker
from demesne_bot.render.pictures.atlas import draw_map
from demesne_bot.service.lifecycle import exporting, importing
from demesne_bot.service.reading.viewing import on_view
from demesne_rules.campaign.map_files import read_map
from demesne_rules.engine.audience import DM
from demesne_rules.engine.refusal import Refusal

MONTHS = int(os.environ.get("DEMESNE_MONTHS", "48"))
UPLOADS = int(os.environ.get("DEMESNE_UPLOADS", "6"))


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


async def neighbours(folder: Path) -> None:
    store, queue = await open_store(folder / "shared.db"), HeavyQueue()
    quiet, busy = [await Played.begin(store, reference().with_(name=name)) for name in "AB"]
    await busy.play(12)
    path, order = store.database.path, an_order(quiet)

    async def paced() -> float:
        await asyncio.sleep(0.05)
        return await timed(order)

    async def do(job: Callable[[], object]) -> None:
        with suppress(Refusal):
            async with queue.turn(busy.id) as worker:
                await worker.run(job)

    async def move() -> None:
        async with queue.turn(busy.id) as worker:
            export = await worker.run(partial(exporting.for_discord, path, busy.id))
            saved = await worker.run(partial(importing.read, io.BytesIO(export.data), "C", folder))
        await importing.bring_in(store, 2, saved, None)

    usual = median([await paced() for _ in range(100)])
    jobs = [partial(read_map, "map.xlsx", empty_cells())] * UPLOADS
    jobs += [partial(on_view, path, busy.id, DM, draw_map)] * 3
    worst, times = asyncio.gather(*map(do, jobs), move()), []
    while not worst.done():
        times.append(await paced())
    await worst
    slow = quantiles(times, n=100, method="inclusive")[-1]
    result = (
        f"usually {ms(usual)}; median {median(times) / usual:.1f}×, 99% within "
        f"{slow / usual:.1f}×, the slowest of {len(times):,} took {ms(max(times))}"
    )
    row("An order beside another server's heavy work", result, "5×", slow <= 5 * usual)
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
