"""Which commands a server is offered."""

from datetime import timedelta

import pytest

from demesne_bot.cogs.guide import entries
from demesne_bot.demo.server import Server
from demesne_bot.storage.upkeep.restoring import disown_buttons
from demesne_rules.campaign.systems import SYSTEMS
from tests.harness.table import text

SERVERS_OWN = "/applications/*/guilds/*/commands"


def offered(server):
    return set(server.dm.available_commands(server.hall))


def syncs(server):
    return [
        {command["name"] for command in request.json}
        for request in server.env.http_requests
        if request.path.endswith(f"/guilds/{server.guild.id}/commands")
    ]


async def switch(table, system, on):
    await table.confirmed(table.dm, "campaign systems", system=system, on=on)


async def test_a_server_is_offered_the_systems_that_any_of_its_campaigns_plays(server):
    def of(*systems):
        every = entries(server.bot.tree)
        return {each.name for each in every if not each.systems or {*each.systems} & {*systems}}

    other = Server(server.env, "Another night")
    assert offered(server) == of()

    await server.dm.slash(server.hall, "campaign setup", systems="liege")
    assert offered(server) == of("liege")
    assert {"forage", "dm countryside"} <= offered(server)
    assert not {"tax", "dm clan", "mandate act"} & offered(server)

    await server.dm.slash(server.hall, "campaign setup", name="Second", systems="mandate")
    assert offered(server) == of("liege", "mandate")
    assert offered(other) == of()
    commands = server.env.backend.commands
    assert not commands[None].keys() & commands[server.guild.id].keys()


async def test_it_follows_switching_undo_deleting_and_importing(table):
    before = offered(table)
    await switch(table, "mandate", True)
    assert "mandate act" in offered(table)
    await table.undo()
    assert offered(table) == before

    export = await table.dm.slash(table.hall, "campaign export")
    (file,) = export.response.message.attachments
    data = await file.read()
    offer = await table.dm.slash(table.hall, "campaign delete")
    await table.dm.click(offer.response, label="Delete for ever")
    assert "forage" not in offered(table)
    await table.dm.slash(table.hall, "campaign import", file=(file.filename, data))
    assert offered(table) == before


async def test_switching_on_tells_each_court_a_first_step_that_works(table, ashford):
    warning = await table.confirmed(table.dm, "campaign systems", system="mandate", on=True)
    assert "No domain becomes a nation by itself" in warning
    court = table.court("Ashford")
    assert "The mandate rules come to Ashford" in table.read(court)
    assert "/mandate create" in table.read(court)
    assert "is on the DM's desk" in text(await ashford.slash(court, "mandate create"))


def test_every_system_introduces_itself_with_a_command_that_it_offers(server):
    for system in SYSTEMS:
        assert system.arrival
        assert system.novelty
        (entry,) = (
            e for e in entries(server.bot.tree) if f"/{e.name}" == system.first_step.command
        )
        assert entry.systems in ((), (system.name,))


async def test_neither_play_nor_a_restart_syncs_a_server_again(table):
    sent = syncs(table)
    await table.advance()
    await table.start_bot()
    await table.advance()
    assert syncs(table) == sent


async def test_an_upgrade_takes_away_the_global_commands_of_the_release(table):
    before, backend = offered(table), table.env.backend
    backend.register_commands(table.guild.id, [])
    backend.register_commands(None, [{"name": "mandate"}, {"name": "forage"}])
    table.sql("DELETE FROM pickers")
    await table.start_bot()
    assert offered(table) == before


async def test_a_restored_database_is_not_trusted_to_know_what_discord_has(table):
    await table.offer_every_command()
    async with table.bot.store.database.write() as db:
        await disown_buttons(db)
    await table.start_bot()
    assert "mandate act" not in offered(table)


@pytest.mark.parametrize("restarts", [False, True])
async def test_a_failed_sync_is_tried_again(table, restarts):
    table.env.inject_error("PUT", SERVERS_OWN, status=503)
    await switch(table, "mandate", True)
    assert "mandate act" not in offered(table)
    await (table.start_bot() if restarts else table.wake())
    assert "mandate act" in offered(table)


async def test_a_refused_sync_is_reported_and_not_hammered(server):
    server.env.inject_error("PUT", SERVERS_OWN, status=403, code=50001, times=2)
    reply = await server.dm.slash(server.hall, "campaign setup")
    assert "has not taken this campaign's commands" in text(reply)
    await server.wake()
    assert "could not be updated" in text(await server.dm.slash(server.hall, "campaign check"))
    await server.wake(server.now + timedelta(hours=1))
    assert "forage" in offered(server)


async def test_switching_to_and_fro_stays_far_inside_the_daily_creations(table):
    for _ in range(6):
        await switch(table, "dominion", False)
        await switch(table, "dominion", True)
        assert "tax" in offered(table)
    await switch(table, "dominion", False)
    sent = syncs(table)
    assert sum(len(new - old) for old, new in zip([set(), *sent], sent, strict=False)) < 80
    assert "tax" in offered(table)

    await table.wake(table.now + timedelta(days=1))
    assert "tax" not in offered(table)


def test_only_the_dms_commands_say_so_first(server):
    for entry in entries(server.bot.tree):
        assert entry.command.description.count("DM: ") == entry.for_the_dm, entry.name
        assert entry.command.description.startswith("DM: ") == entry.for_the_dm
