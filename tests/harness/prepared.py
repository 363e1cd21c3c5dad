"""The beginnings that hundreds of tests share, played once and then copied."""

import sqlite3
from contextlib import closing
from typing import NamedTuple

from demesne_rules.realm.desk.approvals import ApprovalSettings
from demesne_rules.realm.npc.temperaments import RulerSettings
from demesne_rules.systems.dominion.settings import DominionSettings
from demesne_rules.systems.encounters.settings import EncounterSettings
from tests.harness.dice import ScriptedDice
from tests.harness.pickling import pickled
from tests.harness.realm import ALL_ON_THE_DESK, BY_HAND, QUIET_DOMINION
from tests.harness.table import Table


class Beginning(NamedTuple):
    database: bytes
    server: bytes | None = None


async def play_beginnings(database):
    """By the fixture that starts from each, the furthest first. `database` is an empty one."""
    empty = Beginning(database.read_bytes())
    table = await Table.open(database, ScriptedDice(), caplog=None)
    try:
        await table.dm.slash(table.hall, "campaign setup")
        await table.arrange(_quieten)
        set_up = _copy_of(table)
        founded = _copy_of(table, ashford=await table.found("Ashford"))
    finally:
        await table.shut_down()
    return {"ashford": founded, "table": set_up, "server": empty}


def _quieten(game):
    game.put(DominionSettings(**QUIET_DOMINION))
    game.put(RulerSettings(**BY_HAND))
    game.put(ApprovalSettings(**ALL_ON_THE_DESK))
    # A caravan is the plainest decision that a test of the desk can arrange.
    game.put(EncounterSettings(answer_gifts=True))


def _copy_of(table, **members):
    kept = {"guild": table.guild, "hall": table.hall, "dm": table.dm, **members}
    with closing(sqlite3.connect(table.database)) as db:
        return Beginning(db.serialize(), pickled(table.env, (kept, table.bot.courier._in_step)))
