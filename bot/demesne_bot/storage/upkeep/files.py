"""Looking at a database file without changing it, and putting a finished file in its place."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from alembic.config import Config
from alembic.script import ScriptDirectory

from demesne_rules.engine.refusal import Refusal


def migrations() -> Config:
    config = Config()
    config.set_main_option("script_location", "demesne_migrations:.")
    return config


def revisions() -> list[str]:
    """Newest first."""
    return [each.revision for each in ScriptDirectory.from_config(migrations()).walk_revisions()]


def beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def connect(path: Path, mode: str) -> closing[sqlite3.Connection]:
    uri = f"{path.resolve().as_uri()}?mode={mode}"
    return closing(sqlite3.connect(uri, uri=True, isolation_level=None))


@contextmanager
def looking_at(path: Path) -> Iterator[sqlite3.Connection]:
    """A writable connection would fold a log into the file; a read-only one would leave one."""
    has_log = beside(path.resolve(), "-wal").exists()
    try:
        with connect(path, "ro" if has_log else "rw") as db:
            yield db
    except sqlite3.Error as error:
        raise Refusal(f"Cannot open the database {path}: {error}.") from None


def revision_of(path: Path) -> str | None:
    """None if nothing is stored there yet. Refuses a file that this version cannot read."""
    if not path.exists():
        return None
    with looking_at(path) as db:
        tables = [name for (name,) in db.execute("SELECT name FROM sqlite_master")]
        if not tables:
            return None
        if "alembic_version" not in tables:
            raise Refusal(f"{path} is not a Demesne database.")
        revision: str = db.execute("SELECT max(version_num) FROM alembic_version").fetchone()[0]
    if revision not in revisions():
        raise Refusal(f"{path} was written by a newer Demesne. Upgrade first.")
    return revision


def check_whole(path: Path) -> None:
    """Read every page, index and reference."""
    if revision_of(path) is None:
        raise Refusal(f"There is no database at {path}.")
    with looking_at(path) as db:
        (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise Refusal(f"{path} is damaged: {' '.join(verdict.split())}.")
        if orphan := db.execute("PRAGMA foreign_key_check").fetchone():
            raise Refusal(f"{path} is damaged: a row of {orphan[0]} belongs to nothing.")


def put_in_place(finished: Path, target: Path) -> None:
    """Whatever happens to the process or the power, `target` is as it was or is all of it."""
    with finished.open("rb+") as file:
        os.fsync(file.fileno())
    finished.replace(target)
    if os.name == "posix":
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
