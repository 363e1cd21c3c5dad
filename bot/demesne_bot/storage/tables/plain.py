"""SQL that goes straight to the driver, in the connection's own transaction.

It is for the statements of every order, which SQLAlchemy would send to the driver's thread in three
or four trips each, and for many rows, of which it would make objects on the event loop.
"""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import Any, cast

import aiosqlite
from sqlalchemy.ext.asyncio import AsyncConnection


def driver(db: AsyncConnection) -> aiosqlite.Connection:
    connection = db.sync_connection
    assert connection is not None
    return cast(aiosqlite.Connection, connection.connection.driver_connection)


async def fetch(db: AsyncConnection, statement: str, *parameters: object) -> Iterable[Any]:
    return await driver(db).execute_fetchall(statement, parameters)


async def fetch_named(
    db: AsyncConnection, names: Sequence[str], statement: str, *parameters: object
) -> list[dict[str, Any]]:
    """Each row by the names of its columns."""
    return [dict(zip(names, row, strict=True)) for row in await fetch(db, statement, *parameters)]


def read_time(stored: str | None) -> datetime | None:
    """Of a `UtcTime` column."""
    return datetime.fromisoformat(stored).replace(tzinfo=UTC) if stored else None


async def for_each(db: AsyncConnection, statement: str, rows: Iterable[Sequence[object]]) -> None:
    await driver(db).executemany(statement, rows)
