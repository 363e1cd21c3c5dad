"""Putting a backup in the database's place, in steps after any of which one or other is whole."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from sqlalchemy import delete
from sqlalchemy.ext.asyncio import AsyncConnection

from demesne_bot.storage.schema import drafts
from demesne_bot.storage.tables import ids, pickers
from demesne_bot.storage.upkeep.backups import Backups, copy, plainly, writing
from demesne_bot.storage.upkeep.files import beside, check_whole, connect, put_in_place
from demesne_bot.storage.upkeep.locking import lock_of, take
from demesne_bot.storage.upkeep.migrating import upgrade
from demesne_rules.engine.refusal import Refusal

_LOGS = ("-wal", "-journal")


@contextmanager
def staged(backup: Path, database: Path) -> Iterator[Path]:
    """A checked and upgraded copy of the backup. No bot can start on the database meanwhile."""
    lock, stage = lock_of(database), beside(database, ".restoring")
    take(lock, database)
    try:
        check_whole(backup)
        with plainly(f"Cannot restore {database}"):
            shutil.rmtree(stage, ignore_errors=True)
            stage.mkdir(mode=0o700)
            copy(backup, draft := stage / database.name)
            upgrade(draft)
            yield draft
    finally:
        shutil.rmtree(stage, ignore_errors=True)
        lock.release()


async def disown_buttons(db: AsyncConnection) -> None:
    """So that none that is still on Discord can act on what is restored, nor a command linger."""
    await ids.move_on(db)
    await db.execute(delete(drafts))
    await pickers.doubt_all(db)


def swap(draft: Path, backups: Backups, now: datetime) -> Path | None:
    """Returns where the database that stood there has been kept."""
    database, kept = backups.database, None
    _fold_log(draft)
    if database.exists():
        _fold_log(database)
    # A log that is still there belongs to a file that is damaged or gone, and is kept with it.
    for suffix in (*_LOGS, ""):
        if beside(database, suffix).exists():
            kept = kept or backups.new_path("replaced", now)
            with writing(beside(kept, suffix)) as partial:
                shutil.copyfile(beside(database, suffix), partial)
    for suffix in (*_LOGS, "-shm"):
        beside(database, suffix).unlink(missing_ok=True)
    put_in_place(draft, database)
    return kept


def _fold_log(path: Path) -> None:
    """The last connection to close moves the log into the file, and removes it."""
    try:
        with connect(path, "rw") as db:
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    except sqlite3.DatabaseError:
        return
    if beside(path, "-wal").exists():
        raise Refusal(f"Another program has {path} open. Close that first.")
