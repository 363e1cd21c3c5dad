"""A small campaign under all five systems, some turns in and with every kind of matter open."""

import gzip
import json
from pathlib import Path

from demesne_bot.demo.server import Server
from demesne_rules.campaign.systems import SYSTEMS
from demesne_rules.engine.dice import SecretDice
from demesne_rules.engine.matters import Matter, Stage
from tests.harness.table import advance

FIXTURES = Path(__file__).parent.parent / "fixtures"
TURNS = 3
"""Played at least, and before any export."""


def seeded(_secret):
    return SecretDice("saga")


async def world_of(table, campaign_id=1):
    return (await table.bot.store.snapshot(campaign_id)).world


async def play_turn(table, dm, desk):
    inbox = await dm.slash(desk, "inbox")
    *_, last_page = inbox.response, *inbox.followups
    if "Approve all" in str(last_page.components):
        await dm.click(last_page, label="Approve all")
    await advance(dm, desk)


async def play_saga(table):
    """Returns the players of Ashford and of Carrow. The table's dice must be `seeded`."""
    dm, every = table.dm, ", ".join(system.name for system in SYSTEMS)
    await dm.slash(table.hall, "campaign setup", scenario="The Marches", systems=every)
    ashford, carrow = await table.seat("Ashford"), await table.seat("Carrow")
    await carrow.slash(table.hall, "reminders", on=False)
    await dm.slash(table.desk, "clock pace", days="Sun", time="18:00", timezone="Berlin")
    await ashford.slash(table.hall, "declare-holiday", name="Harvest Home")
    for turn in range(1, 25):
        await play_turn(table, dm, table.desk)
        matters = (await world_of(table)).all(Matter)
        played = [m for m in matters if m.audience.key.startswith(("ashford", "carrow"))]
        if turn >= TURNS and played and any(m.stage is Stage.EVENT for m in matters):
            break
    await table.join("newcomer").slash(table.hall, "domain found", name="Eastmark")
    assert {matter.stage for matter in (await world_of(table)).all(Matter)} == set(Stage)
    return ashford, carrow


async def exported(server):
    reply = await server.dm.slash(server.desk, "campaign export")
    (file,) = reply.response.attachments
    return await file.read()


def opened(data):
    return json.loads(gzip.decompress(data))


async def import_elsewhere(table, data, **options):
    """A new server, and the reply to importing there."""
    other = Server(table.env, "Another club")
    await table.env.settle()
    file = ("campaign.json.gz", data)
    return other, await other.dm.slash(other.hall, "campaign import", file=file, **options)


def kept_export():
    """The saga as the first format's fixture has it."""
    return (FIXTURES / "1" / "export.json.gz").read_bytes()
