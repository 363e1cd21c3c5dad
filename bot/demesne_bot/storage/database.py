"""The SQLite file, and the two kinds of transaction on it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, Engine, NullPool, create_engine, event
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from demesne_rules.core.refusal import Refusal


class Database:
    def __init__(self, path: Path) -> None:
        self._path = path.expanduser().absolute()
        self._engine = create_async_engine(URL.create("sqlite+aiosqlite", database=str(self._path)))
        _configure(self._engine.sync_engine, foreign_keys=True)
        self._reader = self._engine.execution_options(begin="BEGIN")
        # SQLite would queue writers by polling; a lock queues them in order and at once.
        self._writing = asyncio.Lock()

    async def migrate(self) -> None:
        """Create the file or bring it up to date, wholly or not at all."""
        try:
            await asyncio.to_thread(self._migrate)
        except CommandError:
            raise Refusal(f"{self._path} was written by a newer Demesne. Upgrade first.") from None
        except DBAPIError as error:
            raise Refusal(f"Cannot open the database {self._path}: {error.orig}.") from None

    def _migrate(self) -> None:
        engine = create_engine(URL.create("sqlite", database=str(self._path)), poolclass=NullPool)
        # Altering a column rebuilds its table, and with foreign keys on that deletes child rows.
        _configure(engine, foreign_keys=False)
        config = Config()
        config.set_main_option("script_location", "demesne_migrations:.")
        with engine.begin() as connection:
            config.attributes["connection"] = connection
            command.upgrade(config, "head")

    @asynccontextmanager
    async def write(self) -> AsyncIterator[AsyncConnection]:
        """On disk once the block ends. Never open one inside another."""
        async with self._writing, self._engine.begin() as connection:
            yield connection

    @asynccontextmanager
    async def read(self) -> AsyncIterator[AsyncConnection]:
        """A snapshot, which waits for no writer."""
        async with self._reader.begin() as connection:
            yield connection

    async def close(self) -> None:
        async with self._writing:
            await self._engine.dispose()


def _configure(engine: Engine, *, foreign_keys: bool) -> None:
    @event.listens_for(engine, "connect")
    def connect(connection: Any, _record: object) -> None:
        # The driver's own transactions skip SELECT and DDL, so we begin them ourselves.
        connection.isolation_level = None
        cursor = connection.cursor()
        for pragma in ("journal_mode=WAL", "synchronous=FULL", f"foreign_keys={int(foreign_keys)}"):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        connection.exec_driver_sql(
            connection.get_execution_options().get("begin", "BEGIN IMMEDIATE")
        )
