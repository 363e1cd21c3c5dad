import asyncio
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from pydantic import ValidationError
from sqlalchemy import text

from demesne_bot.storage.database import Database
from demesne_bot.storage.schema import metadata
from demesne_bot.storage.tables import worlds
from demesne_rules.engine.edits import Edit
from demesne_rules.engine.refusal import Refusal
from demesne_rules.realm.money.treasury import Treasury

pytestmark = pytest.mark.plain_sql


@pytest.fixture
async def database(tmp_path):
    database = Database(tmp_path / "a game?.db")
    await database.migrate()
    yield database
    await database.close()


async def test_the_migrations_build_today_s_schema(database):
    await database.migrate()
    async with database.read() as db:
        changes = await db.run_sync(
            lambda c: compare_metadata(MigrationContext.configure(c), metadata)
        )
    assert changes == []


async def test_writes_are_durable(database):
    async with database.write() as db:
        pragmas = [
            await db.scalar(text(f"PRAGMA {p}"))
            for p in ("journal_mode", "synchronous", "foreign_keys")
        ]
    assert pragmas == ["wal", 2, 1]


async def test_simultaneous_writers_lose_no_update(database):
    async def increment():
        async with database.write() as db:
            await db.execute(
                text(f"PRAGMA user_version = {await db.scalar(text('PRAGMA user_version')) + 1}")
            )

    await asyncio.gather(*(increment() for _ in range(50)))

    async with database.read() as db:
        assert await db.scalar(text("PRAGMA user_version")) == 50


async def test_a_reader_does_not_wait_for_a_writer(database):
    async with database.write() as writer:
        await writer.execute(text("PRAGMA user_version = 1"))
        async with database.read() as reader:
            assert await reader.scalar(text("PRAGMA user_version")) == 0


def test_state_is_validated_before_it_is_written():
    overdrawn = Treasury(domain="a").with_(cash=-1)
    with pytest.raises(ValidationError):
        worlds.rewrites([Edit(Treasury, "a", None, overdrawn)])


async def test_a_database_from_a_newer_version_is_refused(database, tmp_path):
    with closing(sqlite3.connect(tmp_path / "a game?.db")) as db, db:
        db.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(Refusal, match="newer Demesne"):
        await database.migrate()


async def test_a_file_that_is_no_database_is_refused_untouched(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("my notes " * 100)
    with pytest.raises(Refusal, match="not a database"):
        await Database(path).migrate()
    assert path.read_text() == "my notes " * 100
