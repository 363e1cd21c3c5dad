"""Copies of the whole database. A file has a backup's name only once it is whole and checked."""

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import mkstemp
from typing import Literal, NamedTuple

from demesne_bot.storage.upkeep.files import check_whole, looking_at, put_in_place, revision_of
from demesne_bot.storage.upkeep.locking import real
from demesne_rules.engine.refusal import Refusal

Reason = Literal["auto", "manual", "upgrade", "replaced"]

_STAMP = "%Y%m%dT%H%M%SZ"


class Backup(NamedTuple):
    made: datetime
    reason: str
    path: Path


class Backups:
    """One database's backups. By default they are in a folder beside it."""

    def __init__(self, database: Path, folder: Path | None = None) -> None:
        self.database = real(database)
        self.folder = real(folder) if folder else self.database.parent / "backups"

    def listed(self, reason: Reason | None = None) -> list[Backup]:
        """Oldest first."""
        name = re.compile(rf"{re.escape(self.database.stem)}-(\d{{8}}T\d{{6}}Z)-([a-z]+)\.db")
        return [
            Backup(datetime.strptime(match[1], _STAMP).replace(tzinfo=UTC), match[2], path)
            for path in sorted(self.folder.glob("*.db"))
            if (match := name.fullmatch(path.name)) and reason in (None, match[2])
        ]

    def new_path(self, reason: Reason, now: datetime) -> Path:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        path = self.folder / f"{self.database.stem}-{now.astimezone(UTC):{_STAMP}}-{reason}.db"
        return self.new_path(reason, now + timedelta(seconds=1)) if path.exists() else path

    def make(self, reason: Reason, now: datetime, keep: int | None = None) -> Path:
        """With `keep`, older ones made for the same reason then go, to leave that many."""
        with plainly(f"Cannot write a backup in {self.folder}"):
            target = self.new_path(reason, now)
            self._sweep()
            copy(self.database, target)
            if keep is not None:
                # One dated in the future, by a clock that was wrong, takes up no place.
                older = [b.path for b in self.listed(reason) if b.made <= now and b.path != target]
                for path in older[::-1][keep - 1 :]:
                    path.unlink()
        return target

    def is_due(self, now: datetime, every: timedelta) -> bool:
        """A database that never had a campaign may stand where a lost one did: it is never due."""
        if any(now - every < backup.made <= now for backup in self.listed("auto")):
            return False
        with looking_at(self.database) as db:
            query = "SELECT 1 FROM sqlite_sequence WHERE name = 'campaigns' AND seq > 0"
            return db.execute(query).fetchone() is not None

    def _sweep(self) -> None:
        """Remove what a killed process left half written. Another may be writing a newer one."""
        long_ago = (datetime.now(UTC) - timedelta(hours=1)).timestamp()
        for path in self.folder.glob(".*.partial*"):
            if path.stat().st_mtime < long_ago:
                path.unlink()


def copy(source: Path, target: Path) -> None:
    """One moment of a database that may be in use, as a single file without its free pages."""
    if revision_of(source) is None:
        raise Refusal(f"There is no database at {source}.")
    with writing(target) as partial:
        with looking_at(source) as db:
            try:
                db.execute("VACUUM INTO ?", (str(partial),))
            except sqlite3.Error as error:
                raise Refusal(f"Cannot copy {source} to {target.parent}: {error}.") from None
        check_whole(partial)


@contextmanager
def writing(target: Path) -> Iterator[Path]:
    """An empty file that only its owner can read, which becomes `target` if all goes well."""
    descriptor, name = mkstemp(".partial", ".", target.parent)
    os.close(descriptor)
    try:
        yield Path(name)
        put_in_place(Path(name), target)
    finally:
        Path(name).unlink(missing_ok=True)


@contextmanager
def plainly(failure: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(f"{failure}: {error.strerror}.") from None
