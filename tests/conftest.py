import gc
import shutil

import aiosqlite
import pytest
from hypothesis import settings

from demesne_bot.storage import database
from demesne_bot.storage.upkeep.locking import let_go
from demesne_bot.storage.upkeep.migrating import migrate
from demesne_rules.realm.desk.approvals import ApprovalSettings
from demesne_rules.realm.npc.temperaments import RulerSettings
from demesne_rules.systems.dominion.settings import DominionSettings
from demesne_rules.systems.encounters.settings import EncounterSettings
from tests.harness.dice import ScriptedDice
from tests.harness.quick_sql import configure_for_scratch, execute_in_place
from tests.harness.realm import ALL_ON_THE_DESK, BY_HAND, QUIET_DOMINION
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
def dice():
    return ScriptedDice()


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    migrate(path := tmp_path_factory.mktemp("empty") / "game.db")
    let_go(path)
    return path


@pytest.fixture
async def server(tmp_path, dice, caplog, empty_database):
    """The bot on a server that has no campaign yet."""
    shutil.copy(empty_database, tmp_path)
    table = await Table.open(tmp_path / "game.db", dice, caplog)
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
async def table(server):
    """A campaign on a blank map, in which nothing is asked of anyone unless a test arranges it."""
    await server.dm.slash(server.hall, "campaign setup")
    await server.arrange(lambda game: game.put(DominionSettings(**QUIET_DOMINION)))
    await server.arrange(lambda game: game.put(RulerSettings(**BY_HAND)))
    await server.arrange(lambda game: game.put(ApprovalSettings(**ALL_ON_THE_DESK)))
    # A caravan is the plainest decision that a test of the desk can arrange.
    await server.arrange(lambda game: game.put(EncounterSettings(answer_gifts=True)))
    return server


@pytest.fixture
async def ashford(table):
    """The player of Ashford: 600 families in the hills, animal and vegetable, confidence 250."""
    return await table.found("Ashford")
