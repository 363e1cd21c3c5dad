"""The campaigns in tests/fixtures, and opening them without Discord."""

import gzip
import sqlite3
from contextlib import asynccontextmanager, closing
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from demesne_bot.service.store import Store
from tests.harness.saga import FIXTURES, opened, seeded

FOLDERS = sorted(FIXTURES.glob("[0-9]*"), key=lambda f: (int(f.name.partition("-")[0]), f.name))
FULL = FIXTURES / "1-full"


class Kept(NamedTuple):
    folder: Path
    number: int
    """Its id in the folder's database."""

    def __str__(self):
        return f"{self.folder.name}.{self.number}"

    @property
    def export(self):
        return self.folder / (
            "export.json.gz" if self.number == 1 else f"export-{self.number}.json.gz"
        )


def format_of(folder):
    return int(folder.name.partition("-")[0])


def campaigns_in(folder):
    return [Kept(folder, n) for n, _ in enumerate(folder.glob("export*.json.gz"), 1)]


def read(folder, name):
    return opened((folder / f"{name}.json.gz").read_bytes())


def unpack(folder, path):
    path.write_bytes(gzip.decompress((folder / "database.db.gz").read_bytes()))
    return path


def rows(path, query):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(query).fetchall()


@asynccontextmanager
async def store_at(path):
    """Upgraded, as when the bot starts."""
    store = Store(path, lambda: datetime.now(UTC), seeded)
    try:
        await store.database.migrate()
        yield store
    finally:
        await store.database.close()
