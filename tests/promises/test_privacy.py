"""A desk or court that comes open is shut, the DM is told, and no secret goes there meanwhile."""

import discord
import pytest
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from demesne_bot.cogs import base
from demesne_bot.delivery.permissions import IN_CHANNEL, NEEDED
from tests.harness.heavy import InProcess
from tests.harness.table import text

VIEW = discord.Permissions(view_channel=True).value


def let_in(table, place, who, kind=OverwriteType.MEMBER, allow=VIEW):
    table.env.backend.set_overwrite(place.id, Overwrite(who.id, kind, allow, 0))


def sync_now(table, place):
    backend = table.env.backend
    category = backend.get_channel(backend.get_channel(place.id).parent_id)
    backend.edit_channel(place.id, {}, overwrites=list(category.overwrites))


def grant(table, role_id, **permissions):
    role = table.env.backend.get_role(table.guild.id, role_id)
    now = discord.Permissions(role.permissions)
    now.update(**permissions)
    table.env.backend.edit_role(table.guild.id, role_id, {"permissions": now.value})


@pytest.mark.parametrize("is_running", [True, False])
async def test_a_court_is_shut_whoever_it_was_opened_to(table, ashford, is_running):
    backend, court, members = (
        table.env.backend,
        table.court("Ashford"),
        table.guild.create_role("M"),
    )
    named, in_role = (
        table.join("named"),
        table.guild.add_member(table.env.create_user("r"), roles=[members]),
    )
    if not is_running:
        await table.stop_bot()
    backend.delete_overwrite(table.desk.id, table.guild.id)
    let_in(table, court, named)
    let_in(table, court, members, OverwriteType.ROLE)
    await (table.env.settle() if is_running else table.start_bot())

    assert [table.can_read(who, court) for who in (ashford, named, in_role)] == [True, False, False]
    assert not table.can_read(ashford, table.desk)
    told = table.read(table.desk)
    assert told.count("came open") == 2
    assert f"{table.desk.mention} was open to the whole server" in told
    assert f"<@&{members.id}> and {named.mention} (named), and is private again" in told


async def test_a_public_category_is_made_private_and_sync_now_then_opens_nothing(table, ashford):
    backend, rival, court = table.env.backend, table.join("rival"), table.court("Ashford")
    category = backend.get_channel(backend.get_channel(court.id).parent_id)
    assert any(each.target_id == table.guild.id and each.deny for each in category.overwrites)
    await table.stop_bot()
    category.overwrites = [
        Overwrite(backend.bot_user.id, OverwriteType.MEMBER, IN_CHANNEL.value, 0)
    ]
    sync_now(table, court)
    await table.start_bot()
    assert [table.can_read(who, court) for who in (ashford, table.dm, rival)] == [True, True, False]
    # On Discord, a chronicle that was still synced would have followed its category.
    assert len(backend.get_channel(table.chronicle.id).overwrites) == 2

    for place in (court, table.desk, table.chronicle):
        sync_now(table, place)
    assert not table.can_read(rival, court)
    await table.env.settle()
    assert table.can_read(ashford, court)
    assert table.can_read(rival, table.chronicle)
    assert table.read(table.desk).count("came open") == 1


async def test_a_court_that_cannot_be_shut_gets_no_post_and_no_public_reply(table, ashford):
    court, rival = table.court("Ashford"), table.join("rival")
    table.allow_bot(NEEDED & ~discord.Permissions(manage_roles=True))
    for place in (court, table.desk):
        let_in(table, place, rival)
    await table.env.settle()
    before = table.read(court), table.read(table.desk)
    replies = [await ashford.slash(court, typed) for typed in ("forage", "domain sheet", "map")]
    replies.append(await table.dm.slash(table.desk, "map"))
    await table.advance()

    assert all(reply.ephemeral for reply in replies)
    assert (table.read(court), table.read(table.desk)) == before
    assert "My role lacks Manage Roles" in table.read(table.chronicle)
    table.allow_bot(NEEDED)
    await table.env.settle()
    assert "Statement" in table.read(court)
    assert not table.can_read(rival, court)


async def test_a_role_that_opens_everything_is_reported(table, ashford):
    court, staff = table.court("Ashford"), table.guild.roles["Staff"]
    grant(table, staff.id, administrator=True)
    await table.env.settle()
    assert f"<@&{staff.id}> has been given Administrator" in table.read(table.desk)

    grant(table, table.guild.id, administrator=True)
    await table.advance()
    assert (await ashford.slash(court, "domain sheet")).ephemeral
    assert "Statement" not in table.read(court)
    assert "@\u200beveryone has Administrator" in table.read(table.chronicle)
    grant(table, table.guild.id, administrator=False)
    await table.env.settle()
    assert "Statement" in table.read(court)


async def test_a_guest_whom_the_dm_admits_stays_until_put_out(table, ashford):
    court, guest = table.court("Ashford"), table.join("guest")
    assert "Only a DM" in text(await ashford.slash(court, "campaign admit", member=guest))
    assert "in the court" in text(await table.dm.slash(table.hall, "campaign admit", member=guest))
    await table.dm.slash(court, "campaign admit", member=guest)
    await table.advance()
    assert "Statement" in table.seen_by(guest)

    await table.dm.slash(court, "campaign admit", member=guest, remove=True)
    assert not table.can_read(guest, court)
    assert "came open" not in table.read(table.desk)


async def test_a_new_ruler_changes_only_their_own_overwrite(table, ashford):
    court, staff = table.court("Ashford"), table.guild.roles["Staff"]
    let_in(table, court, staff, OverwriteType.ROLE, discord.Permissions(manage_messages=True).value)
    await table.env.settle()
    before = len(table.env.http_requests)
    heir = await table.seat("Ashford", table.join("heir"))

    changes = [
        (r.method, r.path.removeprefix(f"/channels/{court.id}"))
        for r in table.env.http_requests[before:]
        if r.method != "GET" and str(court.id) in r.path and "/messages" not in r.path
    ]
    assert changes == [("DELETE", f"/permissions/{ashford.id}"), ("PUT", f"/permissions/{heir.id}")]


@pytest.fixture
async def in_threads(server):
    """The desk, Ashford's court and its ruler."""
    await server.dm.slash(server.hall, "campaign setup", scenario="The Marches", threads=True)
    ruler = server.join("ruler")
    await ruler.slash(server.hall, "domain found", name="Ashford")
    await server.dm.react(server.waiting(server.hall.threads[0])[0], "✅")
    return *server.hall.threads, ruler


@pytest.mark.parametrize("may_list", [True, False])
async def test_someone_added_to_a_thread_is_put_out_before_the_next_secret(
    server, in_threads, may_list
):
    (desk, court, ruler), rival = in_threads, server.join("rival")
    server.env.backend.add_thread_member(court.id, rival.id)
    if not may_list:
        server.env.inject_error("GET", "/channels/*/thread-members", status=403, times=None)
        await rival.send(court, "Hello")

    assert (await ruler.slash(court, "forage")).ephemeral
    assert not server.can_read(rival, court)
    assert f"was open to {rival.mention}" in server.read(desk)
    assert not (await ruler.slash(court, "domain sheet")).ephemeral


async def test_an_outsider_is_noticed_in_the_place_of_one_who_left_the_thread(server, in_threads):
    (_, court, ruler), rival = in_threads, server.join("rival")
    server.env.backend.remove_thread_member(court.id, server.dm.id)
    server.env.backend.add_thread_member(court.id, rival.id)

    assert (await ruler.slash(court, "forage")).ephemeral
    assert [server.can_read(who, court) for who in (server.dm, rival)] == [True, False]


async def test_threads_that_everyone_may_manage_get_no_secret(server, in_threads):
    _, court, ruler = in_threads
    grant(server, server.guild.id, manage_threads=True)
    await server.dm.slash(server.hall, "clock advance")

    assert (await ruler.slash(court, "domain sheet")).ephemeral
    assert "Statement" not in server.read(court)
    assert "everyone has Manage Threads" in server.read(server.hall)


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("map", {}),
        ("map", {"centre": "Nowhere"}),
        ("domain forecast", {}),
        ("domain history", {"chart": True}),
        ("domain ledger", {"export": "csv"}),
    ],
)
@pytest.mark.parametrize("threads", [False, True])
async def test_a_reply_that_waited_is_not_shown_to_whoever_came_in_meanwhile(
    server, monkeypatch, threads, command, options
):
    await server.dm.slash(server.hall, "campaign setup", threads=threads)
    player, rival, run = server.join("ruler"), server.join("rival"), InProcess.run
    await player.slash(server.hall, "domain found", name="Ashford")
    desk = server.hall.threads[0] if threads else server.desk
    await server.dm.react(server.waiting(desk)[0], "✅")
    court = server.hall.threads[1] if threads else server.court("Ashford")
    monkeypatch.setattr(base, "_A_LOOK_LASTS", 0)
    usual = await player.slash(court, command, **options)
    assert not usual.ephemeral
    assert not usual.followups

    async def meanwhile(worker, job):
        if threads:
            server.env.backend.add_thread_member(court.id, rival.id)
        else:
            let_in(server, court, rival)
        return await run(worker, job)

    server.env.inject_error("*", "/channels/*/permissions/*", status=403, times=99)
    monkeypatch.setattr(InProcess, "run", meanwhile)
    reply = await player.slash(court, command, **options)
    assert text(reply.response).endswith("only you get the reply.")
    assert not reply.response.attachments
    (aside,) = reply.followups
    assert aside.ephemeral
    assert text(aside) == text(usual)
    assert len(aside.attachments) == len(usual.response.attachments)
