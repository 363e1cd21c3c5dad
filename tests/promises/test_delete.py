"""/campaign delete."""

from datetime import timedelta

import pytest

from demesne_bot.delivery import premises
from demesne_bot.service.lifecycle import deleting
from demesne_bot.storage.schema import metadata
from demesne_rules.engine.audience import Actor
from demesne_rules.engine.refusal import Refusal
from tests.harness.saga import opened, world_of
from tests.harness.table import text


async def delete(table, where=None):
    offer = await table.dm.slash(where or table.hall, "campaign delete")
    await table.dm.click(offer.response, label="Delete for ever")
    return offer


def rows(table):
    return {name: len(table.sql(f"SELECT * FROM {name}")) for name in metadata.tables}


def places(table):
    backend = table.env.backend
    return sorted(c.name for c in backend.channels.values() if c.guild_id == table.guild.id)


async def test_it_asks_first_and_offers_the_export(table, ashford):
    before = rows(table)
    assert "Only a DM" in text(await ashford.slash(table.hall, "campaign delete"))
    offer = await table.dm.slash(table.hall, "campaign delete")
    assert offer.ephemeral
    assert "backups keep it until they age out" in text(offer)
    given = await table.dm.click(offer.response, label="Export it first")
    assert given.ephemeral
    assert opened(await given.response.attachments[0].read())["world"]
    assert rows(table) == before


async def test_it_leaves_nothing_on_the_server_or_in_the_file(table, ashford):
    await table.dm.slash(table.hall, "dm handover", domain="Ashford")
    await table.advance(2)
    ((secret,),) = table.sql("SELECT secret FROM campaigns")
    table.bot._unread.add(1)

    assert "has been deleted" in text(await delete(table))

    files = b"".join(path.read_bytes() for path in table.database.parent.glob("game.db*"))
    assert secret.encode() not in files
    assert b"ashford" not in files.lower()
    assert [name for name, count in rows(table).items() if count] == ["pickers"]
    assert table.sql("SELECT systems FROM pickers") == [("[]",)]
    assert places(table) == ["general"]
    assert not [name for name in table.guild.roles if name.endswith("DM")]
    assert not table.bot.store._worlds
    await table.wake()
    assert "is ready" in text(await table.dm.slash(table.hall, "campaign setup"))


async def test_it_takes_what_the_bot_made_and_only_that(table, monkeypatch):
    monkeypatch.setattr(premises, "_CHANNELS_A_CATEGORY", 2)
    await table.found("Ashford")
    desk, news = table.desk, table.guild.create_text_channel("news")
    await table.dm.slash(desk, "campaign channels", chronicle=news)
    await table.dm.slash(table.hall, "campaign setup", name="Second", threads=True)
    second = list(await world_of(table, 2))

    await delete(table, desk)

    assert places(table) == ["dm-desk", "general", "news"]
    assert list(await world_of(table, 2)) == second
    await delete(table)
    assert places(table) == ["general", "news"]


async def test_a_chronicle_made_in_place_of_an_adopted_one_goes(table):
    news, former = table.guild.create_text_channel("news"), table.chronicle
    await table.dm.slash(table.hall, "campaign channels", chronicle=news)
    for channel in (news, former):
        table.env.backend.delete_channel(channel.id)
    await table.dm.slash(table.hall, "campaign check")
    assert places(table).count("chronicle") == 1
    await delete(table)
    assert places(table) == ["general"]


async def test_a_former_chronicle_that_another_campaign_adopted_stays(table):
    desk, former = table.desk, table.chronicle
    await table.dm.slash(desk, "campaign channels", chronicle=table.hall)
    await table.dm.slash(former, "campaign setup", name="Second", threads=True)
    await delete(table, desk)
    assert places(table) == ["chronicle", "dm-desk", "general"]


@pytest.mark.parametrize("since", ["a turn", "an hour", "losing the seat"])
async def test_a_stale_button_does_nothing(table, since):
    offer = await table.dm.slash(table.hall, "campaign delete")
    if since == "a turn":
        await table.advance()
    elif since == "an hour":
        table.now += timedelta(hours=1)
    else:
        await table.dm.slash(table.hall, "campaign dm", member=(heir := table.join("heir")))
        await heir.slash(table.hall, "campaign dm", member=table.dm, remove=True)
    click = await table.dm.click(offer.response, label="Delete for ever")
    assert ("Only a DM" if since == "losing the seat" else "Nothing was deleted") in text(
        *click.followups
    )
    assert rows(table)["campaigns"] == 1


async def test_one_dm_s_offer_is_not_another_s(table):
    _, seal = await deleting.offer(table.bot.store, 1, Actor(1, is_dm=True))
    with pytest.raises(Refusal, match="not yours"):
        await deleting.delete(table.bot.store, 1, Actor(2, is_dm=True), seal)


async def test_an_old_button_spares_the_next_campaign(table):
    old = await table.dm.slash(table.hall, "campaign delete")
    await delete(table)
    await table.dm.slash(table.hall, "campaign setup")
    click = await table.dm.click(old.response, label="Delete for ever")
    assert "has been deleted" in text(*click.followups)
    assert rows(table)["campaigns"] == 1


async def test_what_discord_will_not_remove_is_named(table):
    desk = table.desk
    table.env.inject_error("DELETE", f"/channels/{desk.id}", status=403, code=50013)
    assert f"delete them yourself\n<#{desk.id}>" in text(await delete(table))
    assert places(table) == ["dm-desk", "general"]
