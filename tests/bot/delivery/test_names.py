"""Names that look the same are the same."""

import pytest

from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.hexes import Region
from demesne_rules.realm.military.forces import Unit, raise_force
from demesne_rules.systems.dominion.confidence.bands import Clan
from tests.harness.heavy import checked_world, whole_export
from tests.harness.table import text


async def world(table):
    return (await table.bot.store.snapshot(1)).world


async def test_no_new_name_looks_like_another(table, ashford):
    dm, hall, rival = table.dm, table.hall, table.join("rival")
    for name, cause in {
        "Ash\u200bford": "already a domain called Ashford",
        "\u0410shford": "already a domain called Ashford",
        "\u202edrofhsA": "Invisible characters",
        "\u3164": "Invisible characters",
    }.items():
        assert cause in text(await rival.slash(hall, "domain found", name=name))
    assert "Ashford" in await table.sheet(ashford, domain="\u0410shford")

    await dm.slash(hall, "dm clan", domain="Ashford", name="Elves")
    twin = await dm.slash(hall, "dm clan", domain="Ashford", name="\u0415lves")
    assert "already live" in text(twin)

    (domain,) = (await world(table)).all(Domain)
    raised = []
    for name in ("Host", "H\u043est"):
        await table.arrange(
            lambda game, name=name: raised.append(raise_force(game, domain.id, name, Unit(count=5)))
        )
    assert raised[1].name == "H\u043est 2"

    await dm.slash(hall, "campaign setup", name="Deme\u200bsne")
    assert table.sql("SELECT name FROM campaigns") == [("Demesne",)]


async def test_a_map_s_look_alike_holders_and_regions_are_one(server):
    rows = "hex,terrain,domain,region\n0101,hills,Ashford,Vale\n0102,hills,Ash\u200bford,V\u0430le"
    await server.dm.slash(server.hall, "campaign setup")
    await server.confirmed(server.dm, "campaign import", file=("map.csv", rows.encode()))

    laid = await world(server)
    assert [each.name for each in (*laid.all(Domain), *laid.all(Region))] == ["Ashford", "Vale"]


@pytest.mark.parametrize("name", ["می\u200cکند", "Inn 👩\u200d🚀"])
async def test_a_name_keeps_its_joiners(table, name):
    await table.found(name, table.join("ruler"))
    assert [domain.name for domain in (await world(table)).all(Domain)] == [name]


async def test_look_alikes_that_a_campaign_already_holds_stay_apart(table, ashford):
    other, twin = await table.found("Carrow"), "Ash\u200bford"

    def as_once_allowed(game):
        first, second = game.all(Domain)
        game.put(second.with_(name=twin))
        for name in ("Elves", "El\u200bves"):
            game.put(Clan(domain=first.id, name=name, aids_rebels=False))

    await table.arrange(as_once_allowed)
    table.sql("DELETE FROM before_images")
    table.sql("UPDATE journal SET undoable = 0")
    await table.start_bot()

    assert "Treasury" in await table.sheet(other, domain=twin)
    assert "You do not rule" in await table.sheet(other, domain="Ashford")
    assert "Treasury" in await table.sheet(ashford, domain="Ashford")
    copy = checked_world(whole_export(table.bot.store), "Copy")
    assert set(copy.all(Clan)) == set((await world(table)).all(Clan))
    assert [domain.name for domain in copy.all(Domain)] == ["Ashford", twin]
    await table.dm.slash(table.hall, "dm clan", domain="Ashford", name="El\u200bves", gone=True)
    assert [clan.name for clan in (await world(table)).all(Clan)] == ["Elves"]
