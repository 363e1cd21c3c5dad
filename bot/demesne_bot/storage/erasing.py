"""Deleting a campaign so that nothing of it can be read from the file."""

import logging
import sqlite3
from typing import cast

import aiosqlite
from sqlalchemy import delete
from sqlalchemy.ext.asyncio import AsyncConnection

from demesne_bot.storage.database import Database
from demesne_bot.storage.schema import campaigns

log = logging.getLogger(__name__)


async def erase(db: AsyncConnection, campaign_id: int) -> None:
    """Every other table's rows follow by their foreign keys."""
    await db.exec_driver_sql("PRAGMA secure_delete=ON")
    await db.execute(delete(campaigns).where(campaigns.c.id == campaign_id))


async def scrub(database: Database) -> None:
    """Rebuild the file and empty its log, in both of which rows' earlier versions linger."""
    async with database.write() as db:
        driver = cast(aiosqlite.Connection, (await db.get_raw_connection()).driver_connection)
        try:
            # Neither can run in a transaction. A script ends the open one, and writers still wait.
            await driver.executescript("VACUUM; PRAGMA wal_checkpoint(TRUNCATE);")
        except sqlite3.Error as error:
            log.warning("Traces of a deleted campaign may remain in the file: %s", error)
