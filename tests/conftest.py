import asyncio
import gc
import shutil
from functools import partial

import aiosqlite
import pytest
from hypothesis import settings

from demesne_bot import client
from demesne_bot.heavy.queue import HeavyQueue
from demesne_bot.storage import database
from demesne_bot.storage.upkeep.locking import let_go
from demesne_bot.storage.upkeep.migrating import migrate
from tests.harness.dice import ScriptedDice
from tests.harness.heavy import InProcess
from tests.harness.prepared import play_beginnings
from tests.harness.quick_sql import configure_for_scratch, execute_in_place
from tests.harness.table import Table
from tests.harness.wire.table import Wire

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")


def pytest_collection_finish():
    """All that is imported by now lasts the whole run, so the collector need not search it."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def _no_host_settings(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name in ("DISCORD_TOKEN", "DEMESNE_DATABASE", "DEMESNE_LOG_LEVEL"):
        monkeypatch.delenv(name, raising=False)
    # Or each child process would spend seconds compiling what the last one did.
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)


@pytest.fixture(autouse=True)
def _quick_sql(request, monkeypatch):
    if not request.node.get_closest_marker("plain_sql"):
        monkeypatch.setattr(aiosqlite.Connection, "_execute", execute_in_place)
        monkeypatch.setattr(database, "configure", configure_for_scratch)


@pytest.fixture
def no_workers(monkeypatch):
    """For a bot that the test does not make itself. A worker takes seconds to start."""
    monkeypatch.setattr(client, "HeavyQueue", partial(HeavyQueue, InProcess))


@pytest.fixture
def dice():
    return ScriptedDice()


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    migrate(path := tmp_path_factory.mktemp("empty") / "game.db")
    let_go(path)
    return path


@pytest.fixture(scope="session")
def beginnings(tmp_path_factory, empty_database):
    folder = tmp_path_factory.mktemp("beginnings")
    return asyncio.run(play_beginnings(shutil.copy(empty_database, folder / "game.db")))


@pytest.fixture
async def server(request, tmp_path, dice, caplog, empty_database, beginnings):
    """The bot on a server that has no campaign, unless the test also takes `table` or `ashford`."""
    beginning = next(each for name, each in beginnings.items() if name in request.fixturenames)
    # Copied first, for the permissions with which the bot makes it.
    path = shutil.copy(empty_database, tmp_path / "game.db")
    path.write_bytes(beginning.database)
    table = await Table.open(path, dice, caplog, beginning.server)
    yield table
    await table.close()


@pytest.fixture
async def wire(tmp_path, empty_database):
    """A server on 127.0.0.1, on which `start_bot` runs the real `demesne run`."""
    shutil.copy(empty_database, tmp_path)
    wire = await Wire.open(tmp_path / "game.db")
    yield wire
    await wire.close()


@pytest.fixture
def table(server):
    """A campaign on a blank map, in which nothing is asked of anyone unless a test arranges it."""
    return server


@pytest.fixture
def ashford(table):
    """The player of Ashford: 600 families in the hills, animal and vegetable, confidence 250."""
    return table.ashford
