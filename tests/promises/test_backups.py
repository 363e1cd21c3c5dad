"""Automatic backups, the one before a migration, and the lock."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest

import demesne_migrations
from demesne_bot.client import BACKUP_JOB
from demesne_bot.storage.upkeep import backups as backing_up
from demesne_bot.storage.upkeep import files, migrating
from demesne_bot.storage.upkeep.backups import Backups
from demesne_bot.storage.upkeep.locking import let_go
from demesne_bot.storage.upkeep.migrating import migrate
from demesne_rules.engine.refusal import Refusal
from tests.harness.table import START

pytestmark = pytest.mark.plain_sql


def sql(path, query):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(query).fetchall()


@pytest.fixture
def database(tmp_path):
    migrate(path := tmp_path / "a game?.db")
    let_go(path)
    return path


async def run_backup_job(table, hours):
    table.now = START + timedelta(hours=hours)
    await table.bot.scheduler.get_job(BACKUP_JOB).func()
    return [(b.made - START) / timedelta(hours=1) for b in Backups(table.database).listed("auto")]


async def test_a_backup_is_made_daily_however_often_the_bot_restarts(table, ashford):
    for hours in (0, 10, 25):
        table.now = START + timedelta(hours=hours)
        await table.start_bot()
    assert await run_backup_job(table, 48) == [0, 25]
    assert await run_backup_job(table, 49) == [0, 25, 49]

    newest = Backups(table.database).listed()[-1].path
    assert (newest.stat().st_mode & 0o777, newest.parent.stat().st_mode & 0o777) == (0o600, 0o700)
    assert table.database.stat().st_mode & 0o777 == 0o600
    assert sql(newest, "SELECT * FROM entities ORDER BY 1, 2, 3") == table.state()[0]


async def test_only_the_oldest_automatic_ones_age_out(table, monkeypatch):
    manual = Backups(table.database).make("manual", START - timedelta(days=99))
    monkeypatch.setenv("DEMESNE_BACKUPS_KEPT", "2")
    await table.start_bot()
    await run_backup_job(table, 9000)
    await run_backup_job(table, 24)
    assert await run_backup_job(table, 48) == [24, 48, 9000]
    assert manual.exists()


async def test_they_can_be_turned_off(table, monkeypatch):
    monkeypatch.setenv("DEMESNE_BACKUP_HOURS", "0")
    await table.start_bot()
    assert await run_backup_job(table, 100) == []


async def test_an_empty_database_displaces_no_backup(server):
    assert await run_backup_job(server, 100) == []


async def test_a_bad_backup_displaces_no_good_one(table, monkeypatch):
    monkeypatch.setenv("DEMESNE_BACKUPS_KEPT", "1")
    await table.start_bot()

    def torn(path):
        path.write_bytes(path.read_bytes()[:-5000])
        files.check_whole(path)

    monkeypatch.setattr(backing_up, "check_whole", torn)
    table.expect_error("The backup failed")
    assert await run_backup_job(table, 30) == [0]
    assert len(list(Backups(table.database).folder.iterdir())) == 1


@pytest.fixture
def next_version(database, tmp_path, monkeypatch):
    folder = shutil.copytree(Path(demesne_migrations.__file__).parent, tmp_path / "migrations")
    (folder / "versions" / "next.py").write_text(
        f"from alembic import op\nrevision, down_revision = '9000', '{files.revisions()[0]}'\n"
        "def upgrade(): op.execute('CREATE TABLE novel (a)')"
    )
    config = files.migrations()
    config.set_main_option("script_location", str(folder))
    for module in (files, migrating):
        monkeypatch.setattr(module, "migrations", lambda: config)


def test_a_backup_comes_before_a_migration(database, next_version):
    migrate(database)
    migrate(database)
    (backup,) = Backups(database).listed("upgrade")
    assert files.revision_of(backup.path) != files.revision_of(database) == "9000"


def test_without_that_backup_there_is_no_migration(database, next_version, tmp_path):
    (tmp_path / "backups").write_text("a file in the folder's way")
    before = database.read_bytes()
    with pytest.raises(Refusal, match="not upgraded until it is backed up"):
        migrate(database)
    assert database.read_bytes() == before


@pytest.mark.parametrize("mode", ["DELETE", "WAL", "WAL, and killed"])
def test_a_newer_database_is_refused_byte_for_byte(database, tmp_path, mode):
    newer = tmp_path / "newer.db"
    with closing(sqlite3.connect(database, isolation_level=None)) as db:
        db.execute(f"PRAGMA journal_mode={mode.split(',')[0]}")
        db.execute("UPDATE alembic_version SET version_num = '9999'")
        if "killed" in mode:
            shutil.copy(database, newer)
            shutil.copy(f"{database}-wal", f"{newer}-wal")
    if not newer.exists():
        shutil.copy(database, newer)

    def contents():
        return {
            p.name: p.read_bytes()
            for p in tmp_path.glob("newer.db*")
            if p.suffix in (".db", ".db-wal")
        }

    before = contents()
    with pytest.raises(Refusal, match="newer Demesne"):
        migrate(newer)
    assert contents() == before


def test_another_program_s_database_is_left_alone(tmp_path):
    sql(path := tmp_path / "recipes.db", "CREATE TABLE soups (name)")
    before = path.read_bytes()
    with pytest.raises(Refusal, match="not a Demesne database"):
        migrate(path)
    assert path.read_bytes() == before


HOLDER = """
import sys, pathlib
from demesne_bot.client import BACKUP_JOB
from demesne_bot.storage.upkeep.migrating import migrate
migrate(pathlib.Path(sys.argv[1]))
print("started", flush=True)
input()
"""


def test_one_process_to_a_database_until_it_is_killed(database, tmp_path):
    (tmp_path / "link.db").symlink_to(database)
    (tmp_path / "folder").symlink_to(tmp_path)
    command, pipe = [sys.executable, "-c", HOLDER, database], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as first:
        assert first.stdout.readline() == "started\n"
        for name in (database, database.name, "link.db", f"folder/{database.name}"):
            with pytest.raises(Refusal, match="Another Demesne is running"):
                migrate(Path(name))
        first.kill()
    migrate(database)
    migrate(Path("link.db"))
