"""Timing, the floor that results are set against, and the rows of the table."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from sqlalchemy import Column, Integer, MetaData, Table, Text, insert, select, update
from sqlalchemy.ext.asyncio import create_async_engine

from demesne_bot.storage.pragmas import configure

Step = Callable[[], Awaitable[object]]


def row(measure: str, result: str, target: str = "", met: bool | None = None) -> None:
    verdict = "" if met is None else "yes" if met else "no"
    print(f"| {measure} | {result} | {target} | {verdict} |", flush=True)


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.{1 if seconds < 0.1 else 0}f} ms"


@contextmanager
def scratch() -> Iterator[Path]:
    """In the current folder, since the system's temporary one may be memory and skip the disk."""
    with TemporaryDirectory(prefix=".benchmark-", dir=".") as folder:
        yield Path(folder).absolute()


async def timed(step: Step) -> float:
    start = perf_counter()
    await step()
    return perf_counter() - start


async def medians(rounds: int, *steps: Step) -> list[float]:
    """The steps take turns, so that a busy moment slows them all alike."""
    times = [[await timed(step) for step in steps] for _ in range(rounds)]
    return [median(column) for column in zip(*times, strict=True)]


@asynccontextmanager
async def floor(folder: Path) -> AsyncIterator[Step]:
    """One bare durable transaction: a read, an update and two inserts."""
    metadata = MetaData()
    state = Table("state", metadata, Column("id", Integer, primary_key=True), Column("n", Integer))
    log = Table("log", metadata, Column("id", Integer, primary_key=True), Column("body", Text))
    read, write, add = select(state.c.n), update(state), insert(log)
    engine = create_async_engine(
        f"sqlite+aiosqlite:///{folder}/floor.db", pool_reset_on_return=None
    )
    configure(engine.sync_engine, foreign_keys=True)
    async with engine.begin() as db:
        await db.run_sync(metadata.create_all)
        await db.execute(insert(state), {"n": 0})

    async def transaction() -> None:
        async with engine.begin() as db:
            await db.execute(write, {"n": (await db.execute(read)).scalar_one() + 1})
            for _ in range(2):
                await db.execute(add, {"body": "x" * 100})

    try:
        yield transaction
    finally:
        await engine.dispose()


@asynccontextmanager
async def stalls() -> AsyncIterator[list[float]]:
    """How late the event loop was, each time that it was asked to wake after 10 ms."""
    late = [0.0]

    async def watch() -> None:
        while True:
            late.append(await timed(lambda: asyncio.sleep(0.01)) - 0.01)

    watcher = asyncio.create_task(watch())
    try:
        yield late
    finally:
        watcher.cancel()
