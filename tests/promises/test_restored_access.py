"""After a restore nobody gains access without a DM's word, and those with no right lose it."""

import asyncio

import pytest

from demesne_bot.service.lifecycle.backups import restore
from demesne_bot.storage.upkeep.backups import Backups
from tests.harness.table import text


def place(server, name):
    every = {each.name: each for each in server.hall.threads} | dict(server.guild.channels)
    return every[name]


async def found(server, name):
    player = server.join(name.lower())
    await player.slash(server.hall, "domain found", name=name)
    await server.dm.react(server.waiting(place(server, "dm-desk"))[-1], "✅")
    return player


async def go_back_to(server, backup):
    await server.stop_bot()
    await server.bot.store.database.close()
    await asyncio.to_thread(restore, backup, Backups(server.database))
    await server.start_bot()


@pytest.mark.parametrize("threads", [False, True])
async def test_a_restore_lets_nobody_in_and_puts_latecomers_out(server, threads):
    dm, hall, former_dm = server.dm, server.hall, server.join("former")
    await dm.slash(hall, "campaign setup", scenario="The Marches", threads=threads)
    ousted, steady = await found(server, "Ashford"), await found(server, "Dunmere")
    await dm.slash(hall, "campaign dm", member=former_dm)
    backup = Backups(server.database).make("manual", server.now)
    dice = server.sql("SELECT secret FROM campaigns")
    await dm.slash(hall, "campaign dm", member=former_dm, remove=True)
    heir, late = await server.seat("Ashford", server.join("heir")), await found(server, "Eldwick")
    await go_back_to(server, backup)

    desk, court = place(server, "dm-desk"), place(server, "court-ashford")
    assert server.sql("SELECT secret FROM campaigns") != dice
    readers = [who for who in (dm, former_dm, ousted, heir) if server.can_read(who, court)]
    assert readers == [dm]
    assert not server.can_read(former_dm, desk)
    assert not server.can_read(late, place(server, "court-eldwick"))
    assert "Only a DM" in text(await former_dm.slash(hall, "campaign export"))
    assert "not confirmed yet" in text(await ousted.slash(hall, "domain sheet"))
    assert not (await steady.slash(place(server, "court-dunmere"), "domain sheet")).ephemeral
    assert f"Ashford is ruled by {ousted.mention} (ashford)" in server.read(desk)
    assert "Kept out of" in text(await dm.slash(hall, "campaign check"))

    offer = await dm.slash(hall, "campaign admit")
    assert f"{ousted.mention} (ashford), to rule Ashford" in text(offer)
    await dm.click(offer.response, label="Confirm")
    assert server.can_read(ousted, court)
    assert "Treasury" in await server.sheet(ousted)


async def test_a_manager_takes_the_seat_when_no_dm_of_the_backup_is_left(server):
    first, hall = server.dm, server.hall
    second = server.guild.add_member(
        server.env.create_user("B"), roles=[server.guild.roles["Staff"]]
    )
    await first.slash(hall, "campaign setup", threads=True)
    backup = Backups(server.database).make("manual", server.now)
    await first.slash(hall, "campaign dm", member=second)
    await second.slash(hall, "campaign dm", member=first, remove=True)
    await go_back_to(server, backup)

    assert "takes the seat" in server.read(hall)
    assert "You are its DM now" in text(await second.slash(hall, "campaign check"))
    desk = place(server, "dm-desk")
    assert [server.can_read(who, desk) for who in (first, second)] == [False, True]
