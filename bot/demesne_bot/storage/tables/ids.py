"""Keeping new ids clear of those that Discord may still show."""

import time

from sqlalchemy import text
from sqlalchemy.ext.asyncio import AsyncConnection

_SEQUENCES = "sqlite_sequence WHERE name IN ('journal', 'posts')"


async def move_on(db: AsyncConnection, reserving: int = 0) -> int:
    """Returns the number after which come the reserved ids, and then new entries' and posts'.

    Old buttons and nonces carry ids that this database knows nothing of: those handed out after a
    backup, or by a campaign's former host. No count of them can reach the time in microseconds.
    """
    highest: int = await db.scalar(text(f"SELECT coalesce(max(seq), 0) FROM {_SEQUENCES}"))
    last = max(highest, time.time_ns() // 1000)
    await db.execute(text(f"DELETE FROM {_SEQUENCES}"))
    both = "INSERT INTO sqlite_sequence VALUES ('journal', :last), ('posts', :last)"
    await db.execute(text(both), {"last": last + reserving})
    return last
