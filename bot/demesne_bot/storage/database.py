"""The SQLite file, and the two kinds of transaction on it."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, NullPool, Pool, QueuePool, create_engine, select
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from demesne_bot.storage.pragmas import configure
from demesne_bot.storage.schema import campaigns
from demesne_bot.storage.tables import backlog
from demesne_bot.storage.tables.campaigns import BEHIND, SOMEWHERE, Gone
from demesne_bot.storage.upkeep.locking import let_go
from demesne_bot.storage.upkeep.migrating import migrate

Write = Callable[[], AbstractAsyncContextManager[AsyncConnection]]

_BETWEEN_SLICES = 0.05
_UNDISTURBED = 20
"""The slices of a backlog that one transaction takes while no other writer is about."""
_ABOUT = 2.0
"""For how many seconds a writer that had to wait is taken to be about."""


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path.expanduser().absolute()
        url = URL.create("sqlite+aiosqlite", database=str(self.path))
        # Every use below ends its own transaction, so the pool need not roll back again.
        self._engine = create_async_engine(
            url, pool_size=8, max_overflow=24, pool_reset_on_return=None
        )
        configure(self._engine.sync_engine, foreign_keys=True)
        self._reader = self._engine.execution_options(begin="BEGIN")
        self._glancer = self._engine.execution_options(begin=None)
        # SQLite would queue writers by polling; a lock queues them in order and at once.
        self._writing = asyncio.Lock()
        self._busy_until = 0.0
        # A backlog's transaction is one trip to this thread, where the async engine takes dozens.
        self._unpacker = ThreadPoolExecutor(1, "backlog")
        self._plain = _plain_engine(self.path, QueuePool)

    async def migrate(self) -> None:
        await asyncio.to_thread(migrate, self.path)

    @asynccontextmanager
    async def write(self) -> AsyncIterator[AsyncConnection]:
        """On disk once the block ends. Never open one inside another."""
        async with self._turn_to_write(), self._engine.begin() as connection:
            yield connection

    def _turn_to_write(self) -> asyncio.Lock:
        if self._writing.locked():
            # The simulator holds time.monotonic still.
            self._busy_until = time.perf_counter() + _ABOUT
        return self._writing

    async def catch_up(self, campaign_id: int) -> None:
        """Empty the campaign's backlog. Other writers go in between its slices."""
        more, loop = True, asyncio.get_running_loop()
        while more:
            await self.checkpoint()
            async with self._turn_to_write():
                more = await loop.run_in_executor(self._unpacker, self._write_slices, campaign_id)

    def _write_slices(self, campaign_id: int) -> bool:
        """Returns whether there may be more. A commit costs more than the slice that it saves."""
        with self._plain.begin() as db:
            for _ in range(_UNDISTURBED):
                if not backlog.write_slice(db, campaign_id):
                    return False
                if time.perf_counter() < self._busy_until:
                    break
        return True

    async def checkpoint(self) -> None:
        """Or the log would grow until some commit had to copy it, while every writer waited."""
        async with self.glance() as db:
            await db.exec_driver_sql("PRAGMA main.wal_checkpoint(PASSIVE)")

    @asynccontextmanager
    async def attaching(self, other: Path) -> AsyncIterator[Write]:
        """Gives a `write` whose transactions can also read the tables of another database."""
        async with self._engine.connect() as connection:

            @asynccontextmanager
            async def write() -> AsyncIterator[AsyncConnection]:
                async with self._writing, connection.begin():
                    yield connection
                await self.checkpoint()

            try:
                async with write():
                    await connection.exec_driver_sql("ATTACH ? AS other", (str(other),))
                yield write
            finally:
                # Closing it lets go of the other file.
                await connection.invalidate()

    @asynccontextmanager
    async def read(self) -> AsyncIterator[AsyncConnection]:
        """A snapshot, which waits for no writer."""
        async with self._reader.begin() as connection:
            yield connection

    @asynccontextmanager
    async def glance(self) -> AsyncIterator[AsyncConnection]:
        """For reads that need not agree with each other, and so need no transaction."""
        async with self._glancer.begin() as connection:
            yield connection

    async def close(self) -> None:
        async with self._writing:
            await asyncio.get_running_loop().run_in_executor(self._unpacker, self._plain.dispose)
            await self._engine.dispose()
        let_go(self.path)


def _plain_engine(path: Path, pool: type[Pool]) -> Engine:
    engine = create_engine(URL.create("sqlite", database=str(path)), poolclass=pool)
    configure(engine, foreign_keys=True)
    return engine


@contextmanager
def read_apart(path: Path, campaign_id: int) -> Iterator[Connection]:
    """A snapshot that holds the campaign, for a process that has no `Database`."""
    engine = _plain_engine(path.expanduser(), NullPool)
    state = select(BEHIND).where(campaigns.c.id == campaign_id, SOMEWHERE)
    while True:
        with engine.execution_options(begin="BEGIN").begin() as db:
            if (is_behind := db.scalar(state)) is None:
                raise Gone("That campaign has been deleted.")
            if not is_behind:
                yield db
                return
        # The bot is catching up, unless it was killed. So help, but leave it the lock mostly.
        time.sleep(_BETWEEN_SLICES)
        with engine.begin() as db:
            backlog.write_slice(db, campaign_id)
