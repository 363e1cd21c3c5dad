import discord
import pytest

from demesne_bot.delivery.permissions import NEEDED
from tests.harness.table import text


async def test_setup_makes_a_role_and_channels_and_says_what_to_do_next(server):
    reply = await server.dm.slash(server.hall, "campaign setup")

    assert reply.ephemeral
    for expected in (server.desk.mention, "/domain found", "/clock pace", "paused"):
        assert expected in text(reply)
    role = server.guild.roles["Demesne DM"]
    assert role.id in server.env.backend.get_member(server.guild.id, server.dm.id).role_ids
    player = server.join("player")
    assert server.can_read(player, server.chronicle)
    assert not server.can_read(player, server.desk)
    assert server.can_read(server.dm, server.desk)
    assert "Demesne begins" in server.read(server.chronicle)


async def test_only_a_server_manager_can_set_up(server):
    reply = await server.join("player").slash(server.hall, "campaign setup")

    assert "Manage Server" in text(reply)
    assert list(server.guild.channels) == ["general"]
    assert not server.sql("SELECT * FROM campaigns")


@pytest.mark.parametrize(
    ("permission", "name"),
    [
        ("manage_channels", "Manage Channels"),
        ("manage_roles", "Manage Roles"),
        ("embed_links", "Embed Links"),
        ("add_reactions", "Add Reactions"),
    ],
)
async def test_a_missing_bot_permission_is_named(server, permission, name):
    lacking = discord.Permissions(**{permission: True})
    server.allow_bot(NEEDED & ~lacking)
    everyone = server.env.backend.get_role(server.guild.id, server.guild.id)
    server.env.backend.edit_role(
        server.guild.id, everyone.id, {"permissions": everyone.permissions & ~lacking.value}
    )

    reply = await server.dm.slash(server.hall, "campaign setup", threads=False)

    assert f"My role lacks {name}." in text(reply)
    assert not server.sql("SELECT * FROM campaigns")


async def test_the_clock_starts_paused_and_can_still_be_advanced(table):
    await table.wake(table.now.replace(year=2027))
    assert "turn 1. The clock is paused" in text(await table.dm.slash(table.hall, "calendar"))

    await table.advance()

    assert "Fall, week 5, year 1" in text(await table.dm.slash(table.hall, "calendar"))


async def test_setting_up_again_changes_nothing_and_makes_nobody_a_dm(table, ashford):
    before, channels = table.state(), list(table.guild.channels)
    staff = table.guild.add_member(
        table.env.create_user("staff"), roles=[table.guild.roles["Staff"]]
    )

    reply = await staff.slash(table.hall, "campaign setup")

    assert "already set up" in text(reply)
    assert (table.state(), list(table.guild.channels)) == (before, channels)
    assert not table.can_read(staff, table.desk)
    assert "Only a DM" in text(await staff.slash(table.hall, "clock advance"))


async def test_setting_up_again_restores_a_deleted_role_and_desk(table, ashford):
    await table.join("second").slash(table.hall, "domain found", name="Carrow")
    table.env.backend.delete_channel(table.desk.id)
    table.env.backend.delete_role(table.guild.id, table.guild.roles["Demesne DM"].id)

    await table.dm.slash(table.hall, "campaign setup")

    assert not table.can_read(ashford, table.desk)
    assert table.can_read(table.dm, table.court("Ashford"))
    assert table.can_read(ashford, table.court("Ashford"))
    (prompt,) = table.waiting(table.desk)
    await table.dm.react(prompt, "✅")
    assert "You rule Carrow" in table.read(table.court("Carrow"))


async def test_a_setup_that_discord_interrupts_is_finished_by_the_next(server):
    server.env.inject_error("POST", "/guilds/*/channels", status=400, code=30013, times=None)

    first = await server.dm.slash(server.hall, "campaign setup")
    server.env.backend.faults.clear()
    await server.dm.slash(server.hall, "campaign setup")

    assert "would not let me make its channels" in text(first)
    assert "Demesne begins" in server.read(server.chronicle)
    assert len(server.sql("SELECT * FROM campaigns")) == 1


async def test_commands_before_setup_say_how_to_start(server):
    assert "/campaign setup" in text(await server.dm.slash(server.hall, "domain sheet"))
    assert await server.dm.autocomplete(server.hall, "domain sheet", "domain", "") == []


async def test_two_campaigns_on_a_server_keep_apart(table, ashford):
    first_desk = table.desk
    await table.dm.slash(table.hall, "campaign setup", name="Second", scenario="the marches")

    assert "several campaigns" in text(await ashford.slash(table.hall, "domain sheet"))
    assert "Ashford" in text(await ashford.slash(table.court("Ashford"), "domain sheet"))
    await table.dm.slash(first_desk, "clock advance")
    assert table.sql("SELECT campaign_id FROM entities WHERE kind = 'clock'") == [(1,)]


async def test_an_unknown_scenario_is_refused(server):
    reply = await server.dm.slash(server.hall, "campaign setup", scenario="The Marshes")

    assert "Did you mean The Marches?" in text(reply)
    assert not server.sql("SELECT * FROM campaigns")


async def test_settings_can_be_read_by_all_and_changed_by_the_dm(table, ashford):
    options = {"setting": "campaign.starting_treasury", "value": "2,500"}
    assert "Only a DM" in text(await ashford.slash(table.hall, "campaign settings", **options))

    await table.dm.slash(table.desk, "campaign settings", **options)

    assert "1,000 gp → 2,500 gp" in table.read(table.chronicle)
    assert "starting_treasury: 2,500 gp" in text(
        await ashford.slash(table.hall, "campaign settings")
    )
    assert "Treasury: 2,500 gp" in await table.sheet(await table.found("Carrow"))


async def test_a_bad_setting_is_refused(table):
    before = table.state()
    reply = await table.dm.slash(
        table.desk, "campaign settings", setting="dominion.holiday", value="99"
    )

    assert "it must be at most 10" in text(reply)
    assert table.state() == before


async def test_a_role_that_cannot_be_given_is_not_left_behind(server):
    server.env.inject_error("PUT", "/guilds/*/members/*/roles/*", status=403, code=50013)
    first, second = [await server.dm.slash(server.hall, "campaign setup") for _ in range(2)]

    assert "would not give you the DM role" in text(first)
    assert "What to do next" in text(second)
    roles = server.env.backend.get_guild(server.guild.id).roles.values()
    assert [role.name for role in roles].count("Demesne DM") == 1


async def test_repairing_means_the_campaign_whose_channel_it_is(table):
    await table.dm.slash(table.hall, "campaign setup", name="Second")
    before = len(table.env.http_requests)

    assert "Second is already set up" in text(await table.dm.slash(table.desk, "campaign setup"))
    assert not [
        r
        for r in table.env.http_requests[before:]
        if r.path.startswith("/channels") and r.method == "PATCH"
    ]
    assert "several campaigns" in text(await table.dm.slash(table.hall, "campaign setup"))


async def test_a_campaign_can_start_with_other_systems(server):
    assert "Did you mean liege?" in text(
        await server.dm.slash(server.hall, "campaign setup", systems="leige")
    )
    await server.dm.slash(server.hall, "campaign setup", systems="Liege and encounters")

    listed = text(await server.dm.slash(server.hall, "campaign systems"))

    assert "dominion: off\nencounters: on" in listed
    await server.offer_every_command()
    assert "switched off" in text(await server.dm.slash(server.hall, "tax", rate="2"))


async def test_switching_a_system_off_closes_its_matters_and_keeps_its_records(table, ashford):
    await ashford.slash(table.hall, "declare-holiday", name="Feast")
    await table.dm.slash(table.desk, "dm event", domain="Ashford", event="Storm")

    warning = await table.confirmed(table.dm, "campaign systems", system="dominion", on=False)
    await table.advance()

    assert "1 open matter will be closed" in warning
    assert not table.waiting(table.desk)
    assert "Treasury: 1,000 gp\nXP: 0" in await table.sheet(ashford)
    late = table.join("late")
    await late.slash(table.hall, "domain found", name="Carrow")
    await table.dm.react(table.waiting(table.desk)[0], "✅")

    await table.confirmed(table.dm, "campaign systems", system="dominion", on=True)
    await table.advance()

    assert "Confidence: 255" in await table.sheet(ashford)
    assert "Treasury: 3,160 gp" in await table.sheet(ashford)
    assert "Statement of Carrow" in table.read(table.court("Carrow"))
