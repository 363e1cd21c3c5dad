"""Servers that refuse things, members who leave, and channels of other kinds."""

import discord
import pytest
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from demesne_bot.render.cards import Card, recut
from demesne_bot.service.lifecycle import campaigns
from demesne_rules.campaign.scenario import Scenario
from tests.harness.table import text


@pytest.mark.parametrize(
    ("path", "status", "code", "cause"),
    [
        ("roles", 403, 60003, "two-factor"),
        ("roles", 400, 30005, "250 roles"),
        ("channels", 403, 60003, "two-factor"),
        ("channels", 400, 30013, "500 channels"),
    ],
)
async def test_a_refused_setup_names_the_cause_and_resumes(server, path, status, code, cause):
    async def set_up():
        return text(await server.dm.slash(server.hall, "campaign setup", scenario="The Marches"))

    server.env.inject_error("POST", f"/guilds/*/{path}", status=status, code=code, times=None)
    assert cause in await set_up()
    assert cause in await set_up()
    server.env.backend.faults.clear()

    assert "The Marches is ready" in await set_up()
    assert server.can_read(server.dm, server.desk)
    assert "already set up" in await set_up()
    roles = server.env.backend.get_guild(server.guild.id).roles.values()
    assert [role.name for role in roles].count("The Marches DM") == 1


async def test_a_campaign_that_was_saved_without_a_role_is_finished(server):
    await campaigns.start(server.bot.store, server.guild.id, Scenario(name="Half"), None)
    reply = text(await server.dm.slash(server.hall, "campaign setup", systems="liege"))

    assert "Half is ready" in reply
    assert "begun earlier" in reply


async def test_an_announcement_channel_is_no_home_for_threads(server):
    news = server.guild.create_news_channel("news")
    await server.env.settle()
    assert "ordinary text" in text(await server.dm.slash(news, "campaign setup", threads=True))
    assert not server.sql("SELECT * FROM campaigns")

    await server.dm.slash(server.hall, "campaign setup", threads=True)
    moved = await server.dm.slash(server.hall, "campaign channels", chronicle=news)
    assert "An announcement channel cannot" in text(moved)


async def test_an_install_without_the_bot_scope_is_given_the_right_link(server):
    server.env.backend.emit("GUILD_DELETE", {"id": str(server.guild.id)})
    reply = text(await server.dm.slash(server.hall, "campaign setup"))

    assert "lacked the bot scope" in reply
    assert "scope=bot+applications.commands" in reply
    assert not server.sql("SELECT * FROM campaigns")


async def test_a_member_who_cannot_be_added_to_a_thread_holds_nothing(server):
    dm, hall, blind = server.dm, server.hall, server.join("blind")
    await dm.slash(hall, "campaign setup", threads=True)
    view = discord.Permissions(view_channel=True).value
    server.env.backend.set_overwrite(hall.id, Overwrite(blind.id, OverwriteType.MEMBER, 0, view))
    server.env.inject_error(
        "PUT", f"*/thread-members/{blind.id}", status=403, code=50001, times=None
    )
    await dm.slash(hall, "campaign dm", member=blind)
    await server.join("player").slash(hall, "domain found", name="Ashford")
    report = text(await dm.slash(hall, "campaign check"))

    (desk,) = hall.threads
    assert server.prompt(desk, "Ashford")
    assert server.read(desk).count(f"would not add {blind.mention} (blind)") == 1
    assert f"{blind.mention} (blind) cannot view {hall.mention}" in report
    assert "all in order" not in report


@pytest.mark.parametrize("threads", [False, True])
async def test_the_seat_can_be_taken_from_one_who_has_left(server, threads):
    dm, hall, gone = server.dm, server.hall, server.join("gone")
    await dm.slash(hall, "campaign setup", threads=threads)
    await dm.slash(hall, "campaign dm", member=gone)
    server.guild.remove_member(gone)

    assert "no longer a DM" in text(
        await dm.slash(hall, "campaign dm", member=gone.user, remove=True)
    )
    assert str(gone.id) not in str(server.sql("SELECT dms FROM campaigns"))
    assert "not on this server" in text(await dm.slash(hall, "campaign dm", member=gone.user))


async def test_a_thread_under_a_court_is_that_court_s(table, ashford):
    court = table.court("Ashford")
    await table.dm.slash(table.hall, "campaign setup", name="Second")
    table.env.backend.create_thread(court.id, "plans", ashford.id)
    await table.env.settle()
    (plans,) = court.threads

    assert "Ashford" in text(await table.dm.slash(plans, "domain sheet"))
    assert (await ashford.slash(plans, "forage")).ephemeral
    assert "Supplies found" in table.read(court)


async def test_undo_withdraws_a_post_from_the_former_chronicle_and_names_who(table, ashford):
    former = table.chronicle
    await table.advance()
    await table.dm.slash(table.desk, "campaign channels", chronicle=table.hall)
    await table.undo()

    assert "Turn 2 is open" not in table.read(former)
    assert "The DM took this back" in table.read(former)
    assert f"Undone by {table.dm.mention} (DM)" in table.read(table.desk)
    assert f"· {table.dm.mention} (DM)" in table.read(table.desk)


def test_a_card_that_names_have_lengthened_is_cut_again():
    body = "\n".join(["x" * 99] * 50)
    first, last = recut(Card(title="Title", body=body, footer="Foot"))

    assert (first.title, first.footer, last.title, last.footer) == ("Title", "", "", "Foot")
    assert f"{first.body}\n{last.body}" == body
