"""`demesne backup`, `restore`, `export` and `import`, beside the bot on the simulated server."""

import asyncio
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import timedelta
from itertools import groupby
from pathlib import Path

import pytest
from typer.testing import CliRunner

from demesne_bot.cli.main import app
from demesne_bot.demo.server import Server
from demesne_bot.storage.upkeep.backups import Backups
from demesne_bot.storage.upkeep.migrating import migrate
from tests.harness.table import text


def run(*arguments, status=0):
    result = CliRunner().invoke(app, list(map(str, arguments)), env={"DEMESNE_DATABASE": "game.db"})
    assert result.exit_code == status, (result.output, result.exception)
    assert result.exception is None or isinstance(result.exception, SystemExit), result.exception
    return result.output


async def demesne(*arguments, status=0):
    return await asyncio.to_thread(run, *arguments, status=status)


async def shut_down(table):
    await table.stop_bot()
    await table.bot.store.database.close()


def marker(path, value=None):
    with closing(sqlite3.connect(path)) as db:
        if value:
            db.execute(f"PRAGMA user_version = {value}")
        return db.execute("PRAGMA user_version").fetchone()[0]


@pytest.fixture
def crashed(tmp_path):
    """A backup marked 1, and a database whose mark of 2 is only in its log."""
    migrate(source := tmp_path / "source.db")
    marker(source, 1)
    shutil.copy(source, "old.db")
    with closing(sqlite3.connect(source)) as db:
        db.execute("PRAGMA user_version = 2")
        for suffix in ("", "-wal", "-shm"):
            shutil.copy(f"{source}{suffix}", f"game.db{suffix}")
    return Backups(Path("game.db"))


async def test_a_restored_bot_takes_up_where_the_backup_was(table, ashford, dice):
    dm, hall = table.dm, table.hall
    await dm.slash(table.desk, "clock pace", days="Sun", time="18:00")
    await table.join("first").slash(hall, "domain found", name="Carrow")
    saved = table.state()
    assert "Backed up to" in await demesne("backup")
    (backup,) = Backups(table.database).listed("manual")
    await dm.react(table.prompt(table.desk, "Carrow"), "❌")
    await table.join("second").slash(hall, "domain found", name="Lost")
    lost, lost_undo = table.prompt(table.desk, "Lost"), await dm.slash(hall, "dm undo")
    ((last_post, last_entry),) = table.sql("SELECT max(id), max(entry_id) FROM posts")
    replaced = table.state()

    assert "Stop that one first" in await demesne("restore", backup.path, status=1)
    await shut_down(table)
    assert str(backup.path) in await demesne("restore", status=1)
    kept = (await demesne("restore", backup.path.name)).split("kept as ")[1].strip()
    table.now += timedelta(days=30)
    await table.start_bot()

    assert table.state() == saved
    assert "The clock is paused" in table.read(table.desk)
    assert "Restored from a backup" in table.read(table.court("Ashford"))
    # The ❌ that it got after the backup is not taken for an answer.
    assert table.prompt(table.desk, "Carrow").id > lost.id
    for name in ("Dunmere", "Eldwick"):
        await table.join(name).slash(hall, "domain found", name=name)
    assert table.sql(f"SELECT * FROM posts WHERE id = {last_post}") == []
    assert table.sql(f"SELECT * FROM journal WHERE id = {last_entry}") == []
    now = table.state()
    assert "already been settled" in text(await dm.click(lost, label="Edit"))
    await dm.react(lost, "✅")
    await dm.click(lost_undo.response, label="Undo")
    assert table.state() == now
    with closing(sqlite3.connect(kept)) as db:
        assert db.execute("SELECT * FROM entities ORDER BY 1, 2, 3").fetchall() == replaced[0]


def test_a_restore_keeps_what_was_only_in_the_log(crashed):
    run("restore", "old.db")
    assert not list(Path().glob("game.db-*"))
    assert [marker("game.db"), *(marker(kept.path) for kept in crashed.listed())] == [1, 2]


def test_a_damaged_database_is_kept_too(crashed):
    Path("game.db-wal").unlink()
    Path("game.db").write_bytes(b"ruined" * 1000)
    run("restore", "old.db")
    assert marker("game.db") == 1
    assert crashed.listed()[0].path.read_bytes() == b"ruined" * 1000


@pytest.mark.parametrize("fault", ["missing", "empty", "cut", "scribbled", "newer"])
def test_a_bad_backup_is_refused_before_anything_changes(crashed, fault):
    old, before = Path("old.db"), Path("game.db").read_bytes()
    data = old.read_bytes()
    spoilt = {"cut": data[:-5000], "scribbled": data[:-4096] + b"x" * 4096, "newer": data}
    if fault != "missing":
        Path("bad.db").write_bytes(spoilt.get(fault, b""))
    if fault == "newer":
        with closing(sqlite3.connect("bad.db")) as db, db:
            db.execute("UPDATE alembic_version SET version_num = '9999'")
    assert "bad.db" in run("restore", "bad.db", status=1)
    assert Path("game.db").read_bytes() == before
    assert marker("game.db") == 2


def test_a_restore_waits_for_another_program_to_close_the_database(crashed):
    with closing(sqlite3.connect("game.db")) as db:
        db.execute("SELECT * FROM campaigns")
        assert "Another program" in run("restore", "old.db", status=1)


KILLED = """
import os, signal, sys, shutil
from pathlib import Path
from demesne_bot.service.lifecycle.backups import restore
from demesne_bot.storage.upkeep.backups import Backups

def die_at_a_step(event, arguments):
    global left
    if event in ("os.rename", "os.remove", "shutil.copyfile", "sqlite3.connect"):
        left -= 1
        if left < 0:
            os.kill(os.getpid(), signal.SIGKILL)

for step in range(100):
    shutil.copytree("before", folder := Path(f"killed-{step:02}"))
    if not os.fork():
        left = step
        sys.addaudithook(die_at_a_step)
        restore(Path("old.db"), Backups(folder / "game.db"))
        os._exit(0)
    if not os.WIFSIGNALED(os.wait()[1]):
        break
"""


def test_a_restore_killed_at_any_step_loses_nothing(crashed):
    Path("before").mkdir()
    for path in Path().glob("game.db*"):
        shutil.copy(path, "before")
    subprocess.run([sys.executable, "-c", KILLED], check=True)
    outcomes = []
    for folder in sorted(Path().glob("killed-*")):
        kept = [marker(backup.path) for backup in Backups(folder / "game.db").listed()]
        outcomes.append((marker(folder / "game.db"), kept))
    assert [key for key, _ in groupby(outcomes)] == [(2, []), (2, [2]), (1, [2])]


def test_a_backup_never_overwrites_or_invents(crashed):
    assert "already exists" in run("backup", "-o", "old.db", status=1)
    run("backup", "-o", "new.db")
    assert marker("new.db") == 2
    Path("game.db").unlink()
    assert "There is no database" in run("backup", status=1)
    assert not Path("game.db").exists()


async def test_the_host_can_move_a_campaign_by_command_line(table, ashford):
    assert "There are:\n1: " in await demesne("export", 7, status=1)
    await demesne("export", "-o", "whole.gz")
    other = Server(table.env, "Another club")
    await shut_down(table)
    await demesne("import", "whole.gz", "--server", other.guild.id, "--name", "Moved")
    await table.start_bot()
    assert "is ready" in text(await other.dm.slash(other.hall, "campaign setup", name="Moved"))
    assert "People: 3,000" in text(await other.dm.slash(other.court("Ashford"), "domain sheet"))
