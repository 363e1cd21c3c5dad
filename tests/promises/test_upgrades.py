"""What every earlier format saved still opens, plays on and undoes."""

import gzip
import re

import pytest

from demesne_rules.engine.matters import Matter, Stage
from demesne_rules.engine.world import Charter
from tests.harness.saga import FIXTURES, opened, play_turn, seeded, world_of
from tests.harness.shapes import breaks, shapes
from tests.harness.table import text

FOLDERS = sorted(FIXTURES.glob("[0-9]*"))


@pytest.fixture
def dice():
    return seeded


async def open_export(server, folder):
    file = ("export.json.gz", (folder / "export.json.gz").read_bytes())
    assert "is ready" in text(await server.dm.slash(server.hall, "campaign import", file=file))


async def open_database(server, folder):
    """The simulated server is new, so to the bot its role and channels have all been deleted."""
    await server.stop_bot()
    server.database = server.database.with_name("old.db")
    server.database.write_bytes(gzip.decompress((folder / "database.db.gz").read_bytes()))
    server.sql(f"UPDATE campaigns SET guild_id = {server.guild.id}, dm_role_id = NULL")
    server.sql("UPDATE campaigns SET category_id = NULL")
    server.sql("UPDATE channels SET channel_id = 1")
    await server.start_bot()
    await server.dm.slash(server.hall, "campaign check")


@pytest.mark.parametrize("open_it", [open_database, open_export])
@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
async def test_a_kept_campaign_plays_on_and_undoes(server, folder, open_it):
    await open_it(server, folder)
    dm, saved = server.dm, await world_of(server)
    assert len(saved.get(Charter).systems) == 5
    assert {matter.stage for matter in saved.all(Matter)} == set(Stage)
    assert server.waiting(server.court("Ashford")) + server.waiting(server.court("Carrow"))
    assert "Treasury" in await server.sheet(dm, domain="Ashford")
    told = text(await dm.slash(server.desk, "chronicle", year=1))
    assert re.search(r"The Marches begins\S* · \w", told)
    news = text(await dm.slash(server.desk, "inbox", domain="Ashford"))
    assert re.search(r"Statement of Ashford.* · \w", news)

    async def go_back(reach):
        offer = await dm.slash(server.desk, "dm undo", back=reach)
        await dm.click(offer.response, label="Undo")
        assert "Taken back" in text(offer)
        return await world_of(server)

    await play_turn(server, dm, server.desk)
    assert (await world_of(server)).turn == saved.turn + 1
    await go_back("the last turn, and every order since")
    assert list(await go_back("the last order")) == list(saved)
    assert (await go_back("the last turn, and every order since")).turn == saved.turn - 1
    await play_turn(server, dm, server.desk)
    assert (await world_of(server)).week == saved.week


def test_what_this_format_has_stored_can_still_be_read():
    """If this fails, see Upgrades in docs/backups.md."""
    kept = opened((FIXTURES / "1" / "shapes.json.gz").read_bytes())
    assert list(breaks(kept, shapes())) == []


def test_a_change_of_shape_is_noticed():
    now = shapes()
    kept = now | {"hex/height": ["int"], "hex/people": ["str"]}
    kept["hex/terrain"] = [*now["hex/terrain"], "=lava"]
    del kept["domain/name"], kept["domain/overlord"]
    assert sorted(breaks(kept, now)) == [
        "domain/name needs a default",
        "hex/height is gone",
        "hex/people no longer holds str",
        "hex/terrain no longer holds =lava",
    ]
