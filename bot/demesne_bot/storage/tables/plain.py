"""Reading many rows, of which SQLAlchemy would make objects on the event loop."""

from collections.abc import Iterable
from typing import Any, cast

import aiosqlite
from sqlalchemy.ext.asyncio import AsyncConnection


async def fetch(db: AsyncConnection, query: str, *parameters: object) -> Iterable[Any]:
    driver = cast(aiosqlite.Connection, (await db.get_raw_connection()).driver_connection)
    return await driver.execute_fetchall(query, parameters)
