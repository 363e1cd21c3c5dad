"""Threads, co-DMs, and /campaign check."""

from unittest.mock import patch

import discord
import pytest

from demesne_bot.delivery.permissions import IN_HOME, NEEDED
from demesne_bot.service.lifecycle import campaigns
from demesne_rules.campaign.scenario import Scenario
from tests.harness.table import text


def thread(server, name):
    (found,) = [each for each in server.hall.threads if each.name == name]
    return found


def metadata(server, place):
    return server.env.backend.get_channel(place.id).thread_metadata


@pytest.fixture
async def ruler(server):
    """Ashford's player, in a campaign whose bot may manage neither channels nor roles."""
    server.allow_bot(IN_HOME)
    await server.dm.slash(server.hall, "campaign setup", scenario="The Marches")
    player = server.join("player")
    await player.slash(server.hall, "domain found", name="Ashford")
    await server.dm.react(server.waiting(thread(server, "dm-desk"))[0], "✅")
    return player


async def test_a_campaign_lives_in_the_threads_of_one_channel(server, ruler):
    desk, court, rival = (
        thread(server, "dm-desk"),
        thread(server, "court-ashford"),
        server.join("rival"),
    )
    reply = await ruler.slash(court, "forage")
    await server.dm.slash(desk, "clock advance")

    assert list(server.guild.channels) == ["general"]
    assert not reply.ephemeral
    assert "Statement of Ashford" in server.read(court)
    assert "Turn 2 is open" in server.read(server.hall)
    readers = [
        [server.can_read(who, place) for place in (desk, court)]
        for who in (server.dm, ruler, rival)
    ]
    assert readers == [[True, True], [False, True], [False, False]]
    made = [r.json for r in server.env.http_requests if r.path.endswith("/threads")]
    assert [(each["type"], each["invitable"]) for each in made] == [(12, False)] * 2


async def test_threads_can_be_asked_for_and_a_channel_holds_one_campaign(server):
    await server.dm.slash(server.hall, "campaign setup", threads=True)
    second = {"name": "Second", "threads": True}

    assert "already belongs to Demesne" in text(
        await server.dm.slash(server.hall, "campaign setup", **second)
    )
    annex = server.guild.create_text_channel("annex")
    await server.env.settle()
    await server.dm.slash(annex, "campaign setup", **second)
    await server.dm.slash(annex, "clock advance")
    assert ["Turn 2" in server.read(place) for place in (server.hall, annex)] == [False, True]


async def test_a_thread_that_archives_is_opened_again_even_after_downtime(server, ruler):
    # simcord asks for Manage Channels to edit a thread, where Discord asks for Manage Threads.
    server.allow_bot(NEEDED)
    court = thread(server, "court-ashford")
    server.env.backend.edit_channel(court.id, {}, thread_metadata={"archived": True})
    await server.env.settle()
    assert not metadata(server, court).archived

    await server.stop_bot()
    server.env.backend.edit_channel(
        court.id, {}, thread_metadata={"archived": True, "locked": True}
    )
    await server.start_bot()
    assert (metadata(server, court).archived, metadata(server, court).locked) == (False, False)


async def test_an_edit_that_an_archived_thread_refuses_is_made_once_it_is_open(server, ruler):
    server.allow_bot(NEEDED)
    desk = thread(server, "dm-desk")
    await ruler.slash(server.hall, "domain deposit", amount="5")
    (prompt,) = server.waiting(desk)
    metadata(server, desk).archived = True
    server.env.inject_error("PATCH", f"/channels/{desk.id}/messages/*", status=400, code=50083)
    await server.dm.react(prompt, "✅")

    assert not metadata(server, desk).archived
    assert not server.waiting(desk)


async def test_dms_and_rulers_come_and_go_in_threads(server, ruler):
    second, heir, court = (
        server.join("second"),
        server.join("heir"),
        thread(server, "court-ashford"),
    )
    assert "needs a DM" in text(
        await server.dm.slash(server.hall, "campaign dm", member=server.dm, remove=True)
    )
    await server.dm.slash(server.hall, "campaign dm", member=second)
    await second.slash(server.hall, "campaign dm", member=server.dm, remove=True)
    await server.confirmed(second, "dm handover", domain="Ashford", player=heir)

    assert [server.can_read(who, court) for who in (second, heir, server.dm, ruler)] == [
        True,
        True,
        False,
        False,
    ]
    assert "Only a DM" in text(await server.dm.slash(server.hall, "clock advance"))


async def test_threads_are_made_again_in_a_new_home(server, ruler):
    annex = server.guild.create_text_channel("annex")
    for place in (*server.hall.threads, server.hall):
        server.env.backend.delete_channel(place.id)
    await server.env.settle()
    advanced = await server.dm.slash(annex, "clock advance")
    assert "/campaign setup with its name" in text(*advanced.followups)
    await server.dm.slash(annex, "campaign channels", chronicle=annex)

    (court,) = [each for each in annex.threads if each.name == "court-ashford"]
    assert "Statement of Ashford" in server.read(court)
    assert "Turn 2 is open" in server.read(annex)
    assert "Statement" not in server.read(annex)


async def test_a_co_dm_shares_the_role(table, ashford):
    second = table.join("second")
    assert "Only a DM" in text(await ashford.slash(table.hall, "campaign dm", member=ashford))
    await table.dm.slash(table.hall, "campaign dm", member=second)

    assert table.can_read(second, table.court("Ashford"))
    assert "has been played" in text(await second.slash(table.desk, "clock advance"))
    await table.dm.slash(table.hall, "campaign dm", member=second, remove=True)
    assert "Only a DM" in text(await second.slash(table.hall, "clock advance"))


async def test_check_finds_nothing_wrong_with_a_sound_campaign(table, ashford):
    assert "all in order" in text(await table.dm.slash(table.desk, "campaign check"))
    assert "Only a DM" in text(await ashford.slash(table.hall, "campaign check"))


async def test_check_repairs_what_it_can_and_names_the_rest(table, ashford):
    backend, carrow, onlooker = (
        table.env.backend,
        await table.found("Carrow"),
        table.join("onlooker"),
    )
    court = table.court("Ashford")
    await table.dm.slash(court, "campaign admit", member=onlooker)
    table.env.inject_error("POST", f"/channels/{court.id}/messages", status=403, code=50013)
    await table.advance()
    backend.delete_channel(table.chronicle.id)
    with patch.object(backend, "subscribers", []):
        backend.delete_overwrite(table.desk.id, table.guild.id)
    table.guild.remove_member(carrow)
    await table.env.settle()
    report = text(await table.dm.slash(table.hall, "campaign check"))

    assert f"{table.chronicle.mention} was missing" in report
    assert f"{table.desk.mention} was open to the whole server" in table.read(table.desk)
    assert f"1 stuck post went out to {court.mention}" in report
    assert f"{onlooker.mention} (onlooker) can also read {court.mention}" in report
    assert "of Carrow has left the server" in report
    assert not table.can_read(ashford, table.desk)


async def test_check_names_a_lost_permission_and_the_posts_that_it_holds(table, ashford):
    table.allow_bot(NEEDED & ~discord.Permissions(manage_roles=True))
    table.env.backend.delete_overwrite(table.court("Ashford").id, table.env.backend.bot_user.id)
    await table.advance()
    report = text(await table.dm.slash(table.hall, "campaign check"))

    assert "My role lacks Manage Roles" in report
    assert f"I cannot post to {table.court('Ashford').mention}: I lack" in report
    assert "1 post held" in report


async def test_nothing_is_posted_to_a_court_that_has_come_open_until_it_is_shut(table, ashford):
    table.env.backend.delete_overwrite(table.court("Ashford").id, table.guild.id)
    await table.env.settle()
    await table.advance()

    assert "Statement" in table.read(table.court("Ashford"))
    assert not table.can_read(table.join("rival"), table.court("Ashford"))


async def test_a_campaign_that_lost_its_channel_is_found_by_name_among_several(server, ruler):
    annex, spare = (server.guild.create_text_channel(name) for name in ("annex", "spare"))
    await server.env.settle()
    await server.dm.slash(annex, "campaign setup", name="Second")
    for place in (*server.hall.threads, server.hall):
        server.env.backend.delete_channel(place.id)
    await server.env.settle()
    await server.dm.slash(spare, "campaign setup", name="The Marches")

    assert sorted(each.name for each in spare.threads) == ["court-ashford", "dm-desk"]
    assert "Ashford" in text(await ruler.slash(spare, "domain sheet"))


async def test_a_campaign_that_the_host_stored_can_move_into_threads(server):
    server.allow_bot(IN_HOME)
    await campaigns.start(server.bot.store, server.guild.id, Scenario(name="Stored"), None)
    reply = await server.dm.slash(server.hall, "campaign setup", name="Stored")

    assert "Stored is ready" in text(reply)
    assert "has been played" in text(
        await server.dm.slash(thread(server, "dm-desk"), "clock advance")
    )


async def test_an_edit_in_a_thread_mentions_no_former_ruler(server, ruler):
    await server.dm.slash(server.hall, "dm event", event="Raid", domain="Ashford")
    await server.dm.react(server.prompt(thread(server, "dm-desk"), "Raid"), "✅")
    court, heir = thread(server, "court-ashford"), await server.seat("Ashford")
    assert ruler.mention in server.prompt(court, "Raid").content
    before = len(server.env.http_requests)
    await heir.click(server.prompt(court, "Raid"), label="Ignore")

    assert str(ruler.id) not in str([request.json for request in server.env.http_requests[before:]])


async def test_what_a_player_s_closed_direct_messages_refuse_goes_to_the_dm_once(table, ashford):
    table.env.inject_error("POST", "/users/@me/channels", status=403, code=50007, times=None)
    await table.confirmed(ashford, "domain invite", player=table.join("guest"))
    await table.start_bot()

    assert "all in order" in text(await table.dm.slash(table.hall, "campaign check"))
    assert table.read(table.desk).count("I could not reach a player") == 1
    assert "You are invited to rule Ashford" in table.read(table.desk)
