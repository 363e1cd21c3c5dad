"""Posts keep their order, a broken channel blocks no other, retries end, and the DM is told."""

from datetime import timedelta

import discord
import pytest
import simcord
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from demesne_bot.delivery import courier
from demesne_bot.delivery.permissions import IN_CHANNEL, NEEDED
from demesne_bot.render.cards import timestamp
from demesne_bot.service.posts import outbox, places
from tests.harness.faults import invite_bot, reconnect, remove_bot
from tests.harness.table import SUNDAY, text

HOUR, WEEK = timedelta(hours=1), timedelta(days=7)


def refuse(table, channel, status=403, code=50013, times=None, method="POST"):
    path = f"/channels/{channel.id}/messages*"
    table.env.inject_error(method, path, status=status, code=code, times=times)


def dm_role(table):
    return table.guild.roles["Demesne DM"]


async def is_idle(table):
    """Whether the bot has nothing to wake for but its hourly round."""
    due = await outbox.next_due(table.bot.store)
    return due is None and await table.bot.get_in_touch(1)


@pytest.mark.parametrize("status", [429, 503])
async def test_a_hiccup_delays_posts_in_order_and_troubles_nobody(table, ashford, status):
    court = table.court("Ashford")
    refuse(table, court, status, code=0, times=2)
    await table.advance(3)
    assert "Statement" not in table.read(court)
    await table.wake(table.now + timedelta(minutes=1))

    assert table.read(court).count("Statement") == 3
    assert table.read(court).index("early fall") < table.read(court).index("mid-fall")
    assert "being held" not in table.read(table.desk)


async def test_a_post_that_discord_rejects_keeps_its_place(table, ashford):
    court = table.court("Ashford")
    table.expect_error("will not accept post")
    refuse(table, court, 503, code=0, times=1)
    refuse(table, court, 400, code=50035, times=1)
    await table.advance(2)

    assert table.read(court).index("would not show") < table.read(court).index("mid-fall")


async def test_a_court_that_alone_answers_500_stops_no_turn_and_is_given_up(running, event):
    await running.dm.react(event, "✅")
    refuse(running, running.court("Ashford"), 500, code=0, method="*")
    await running.advance()
    for _ in range(places.GIVE_UP_AFTER):
        await running.wake(running.now + HOUR)
    asked = len(running.env.http_requests)
    await running.wake(running.now + HOUR)
    assert len(running.env.http_requests) == asked

    await running.wake(SUNDAY)
    assert running.turns_played() == 3
    assert running.read(running.desk).count("Posts are being held") == 1


async def test_a_post_that_the_bot_itself_trips_over_blocks_no_other_channel(
    table, ashford, monkeypatch
):
    def fragile(post_id, contents, pictures):
        assert "Gazette" not in contents.cards[-1].title, "a broken renderer"
        return message(post_id, contents, pictures)

    message = courier.new_message
    monkeypatch.setattr(courier, "new_message", fragile)
    table.expect_error("a broken renderer")
    await table.advance()

    assert "Statement" in table.read(table.court("Ashford"))
    assert "can look up reference" in table.read(table.desk)


async def test_a_reply_stuck_in_a_broken_court_does_not_wake_the_bot_for_ever(table, ashford):
    table.env.inject_error("PATCH", "/webhooks/*", status=500)
    await ashford.slash(table.court("Ashford"), "forage")
    refuse(table, table.court("Ashford"))
    for _ in range(places.GIVE_UP_AFTER):
        await table.wake(table.now + HOUR)

    assert await is_idle(table)


async def test_posts_go_out_as_soon_as_a_lost_permission_is_given_back(table, ashford):
    backend, court = table.env.backend, table.court("Ashford")

    def overwrite(denied):
        allow = IN_CHANNEL & ~denied
        given = Overwrite(backend.bot_user.id, OverwriteType.MEMBER, allow.value, denied.value)
        backend.set_overwrite(court.id, given)

    overwrite(discord.Permissions(send_messages=True))
    await table.advance(2)
    assert "I lack Send Messages" in table.read(table.desk)
    overwrite(discord.Permissions.none())
    await table.env.settle()

    assert table.read(court).count("Statement") == 2


async def test_a_court_is_made_as_soon_as_the_bot_s_role_allows_it(table):
    table.allow_bot(NEEDED & ~discord.Permissions(manage_channels=True))
    await table.found("Ashford")
    assert "my role lacks Manage Channels" in table.read(table.desk)
    table.allow_bot(NEEDED)
    await table.env.settle()

    assert "You rule Ashford" in table.read(table.court("Ashford"))


async def test_a_broken_desk_is_reported_once_in_the_chronicle(running, ashford, dice):
    refuse(running, running.desk)
    refuse(running, running.court("Ashford"))
    dice.visitor(1)
    for hours in range(3):
        await running.wake(SUNDAY + hours * HOUR)

    (warning,) = [post for post in running.posts(running.chronicle) if "being held" in text(post)]
    assert running.desk.mention in text(warning)
    assert running.pinged(warning) == {dm_role(running).id}
    assert "caravan" not in running.seen_by(ashford)
    del running.env.backend.faults[0]
    await running.wake(running.now + HOUR)
    assert running.read(running.desk).count(running.court("Ashford").mention) == 1


@pytest.mark.parametrize("is_running", [True, False])
async def test_a_deleted_dm_role_is_reported_and_renewed(table, event, is_running):
    if not is_running:
        await table.stop_bot()
    table.env.backend.delete_role(table.guild.id, dm_role(table).id)
    await (table.env.settle() if is_running else table.start_bot())
    assert table.read(table.chronicle).count("the DM role has been deleted") == 1

    await table.dm.slash(table.hall, "campaign check")
    await table.dm.react(event, "✅")
    assert table.waiting(table.court("Ashford"))


@pytest.mark.parametrize("noticed_by", ["an edit", "a restart"])
async def test_a_deleted_summary_is_posted_again(table, ashford, dice, noticed_by):
    await table.found("Carrow")
    for _ in range(6):
        dice.visitor(1)
    await table.advance()
    table.env.backend.delete_message(table.desk.id, table.summary().id)
    if noticed_by == "an edit":
        await ashford.slash(table.hall, "domain deposit", amount="5")
    else:
        await table.start_bot()

    await table.dm.click(table.summary(), label="Approve all")
    assert table.waiting(table.court("Ashford"))


async def test_a_deleted_desk_is_made_again_with_its_prompts(table, ashford, event):
    table.env.backend.delete_channel(table.desk.id)
    await table.start_bot()

    assert not table.can_read(ashford, table.desk)
    await table.dm.react(table.prompt(table.desk, "A caravan"), "✅")
    assert table.waiting(table.court("Ashford"))


async def test_the_archived_thread_of_a_former_court_is_not_tried_without_end(server):
    await server.dm.slash(server.hall, "campaign setup", scenario="The Marches", threads=True)
    await server.join("player").slash(server.hall, "domain found", name="Ashford")
    (desk,) = server.hall.threads
    await server.dm.react(server.waiting(desk)[0], "✅")
    (court,) = [thread for thread in server.hall.threads if thread.id != desk.id]
    await server.confirmed(server.dm, "dm handover", domain="Ashford")
    refuse(server, court, 400, code=50083, times=50, method="PATCH")
    server.sql("UPDATE posts SET version = version + 1 WHERE kind = 'court' AND message_id")
    await server.wake()

    (fault,) = server.env.backend.faults
    assert fault["times"] == 48


async def test_a_player_who_has_left_holds_nothing_up(running, ashford, event):
    await running.dm.react(event, "✅")
    running.guild.remove_member(ashford)
    running.env.backend.delete_channel(running.court("Ashford").id)
    for week in range(2):
        await running.wake(SUNDAY + week * WEEK)

    assert running.turns_played() == 3
    heir = await running.seat("Ashford", running.join("heir"))
    assert "Time ran out" in running.seen_by(heir)


async def test_a_direct_message_to_one_who_has_left_is_reported_and_given_up(table):
    player = table.join("player")
    await player.slash(table.hall, "domain found", name="Ashford")
    table.guild.remove_member(player)
    refuse(table, table.env.backend.get_dm_channel(player.id), code=50278)
    await table.dm.react(table.waiting(table.desk)[0], "❌")
    for _ in range(places.GIVE_UP_AFTER):
        await table.wake(table.now + HOUR)

    assert table.read(table.desk).count("has left the server, or") == 1
    assert await is_idle(table)


async def test_a_removed_bot_keeps_the_campaign_and_does_not_wake_for_it(running, event):
    before = running.state()
    await remove_bot(running)
    asked = len(running.env.http_requests)
    await running.wake(SUNDAY + WEEK)

    assert await is_idle(running)
    assert (running.state(), len(running.env.http_requests)) == (before, asked)


async def test_a_server_that_is_only_down_is_waited_for(running):
    running.env.backend.emit("GUILD_DELETE", {"id": str(running.guild.id), "unavailable": True})
    await running.wake(SUNDAY)

    assert await outbox.next_due(running.bot.store) <= SUNDAY
    assert running.turns_played() == 0


async def test_a_bot_that_is_invited_again_says_what_it_needs_and_plays_on(
    running, event, monkeypatch
):
    # Discord tells a bot of its own roles whatever its intents, and simcord does not.
    monkeypatch.delitem(simcord.intents.EVENT_INTENTS, "GUILD_MEMBER_UPDATE")
    await remove_bot(running)
    running.now = SUNDAY + 24 * HOUR
    await invite_bot(running)

    assert running.read(running.chronicle).count("Give me the role Demesne DM") == 1
    assert timestamp(SUNDAY + WEEK) in running.read(running.chronicle)
    await running.dm.react(event, "✅")
    backend = running.env.backend
    backend.add_member_role(running.guild.id, backend.bot_user.id, dm_role(running).id)
    await running.env.settle()
    assert running.waiting(running.court("Ashford"))
    assert running.turns_played() == 1

    backend.remove_member_role(running.guild.id, backend.bot_user.id, dm_role(running).id)
    await running.wake(SUNDAY + WEEK)
    assert running.read(running.court("Ashford")).count("Statement") == 2
    assert "Drag mine above it" in text(await running.dm.slash(running.desk, "campaign check"))


async def test_no_timer_publishes_an_event_whose_veto_cannot_be_read(table, ashford, dice):
    await table.dm.slash(table.desk, "campaign settings", setting="approval.encounters", value="1h")
    dice.visitor(1)
    await table.advance()
    table.env.backend.delete_overwrite(table.desk.id, table.env.backend.bot_user.id)
    await table.wake(table.now + HOUR)

    assert "caravan" not in table.seen_by(ashford)
    assert "Posts are being held" in table.read(table.chronicle)


async def test_a_campaign_in_threads_needs_nothing_but_the_invitation(server):
    await server.dm.slash(server.hall, "campaign setup", threads=True)
    await server.dm.slash(server.hall, "clock pace")
    await remove_bot(server)
    await invite_bot(server)
    await server.wake(SUNDAY)

    assert "Turn 2 is open" in server.read(server.hall)
    assert "being held" not in server.read(server.hall)


async def test_a_reaction_that_a_new_connection_missed_is_acted_on_once(table, event):
    await reconnect(table, lambda: table.dm.react(event, "✅"))
    await reconnect(table, table.env.settle)

    assert len(table.waiting(table.court("Ashford"))) == 1
    assert table.turns_played() == 1


async def test_a_deleted_prompt_is_asked_again(table, event):
    table.env.backend.delete_message(table.desk.id, event.id)
    await table.start_bot()

    assert "A caravan at Ashford" in text(*table.waiting(table.desk))


async def test_a_deleted_decision_is_looked_for_with_the_reminders_and_not_the_turn(running, event):
    court = running.court("Ashford")
    await running.wake(SUNDAY - HOUR)
    await running.dm.react(event, "✅")
    (decision,) = running.waiting(court)
    running.env.backend.delete_message(court.id, decision.id)
    await running.wake(SUNDAY)
    assert not any(
        str(decision.id) in r.path for r in running.env.http_requests if r.method == "GET"
    )

    await running.wake(SUNDAY + WEEK - HOUR)

    assert "A caravan at Ashford" in text(*running.waiting(court))


async def test_a_report_whose_reply_fails_still_reaches_the_court(table, ashford):
    table.env.inject_error("PATCH", "/webhooks/*", status=500)
    reply = await ashford.slash(table.court("Ashford"), "forage")
    assert text(reply) == "That is done."

    await table.wake(table.now + timedelta(minutes=1))

    assert table.read(table.court("Ashford")).count("Supplies found") == 1


async def test_a_blocked_court_holds_its_posts_and_no_other(table, ashford):
    await table.found("Carrow")
    blocked = f"/channels/{table.court('Ashford').id}/messages"
    table.env.inject_error(
        "POST", blocked, status=403, code=50013, message="Missing Permissions", times=None
    )

    await table.advance(2)

    assert table.read(table.court("Carrow")).count("Statement") == 2
    assert table.read(table.desk).count("Posts are being held") == 1
    assert "Statement of Ashford" not in table.seen_by(table.dm)
    table.env.backend.faults.clear()
    await table.wake(table.now + timedelta(minutes=5))
    assert table.read(table.court("Ashford")).count("Statement") == 2


async def test_a_broken_channel_is_not_tried_for_ever(table, ashford):
    path = f"/channels/{table.court('Ashford').id}/messages"
    table.env.inject_error("POST", path, status=403, code=50013, times=None)
    before = len(table.env.http_requests)
    await table.advance()
    for _ in range(30):
        await table.wake(table.now + timedelta(hours=2))

    tries = [r for r in table.env.http_requests[before:] if (r.method, r.path) == ("POST", path)]
    assert len(tries) == 24
    table.env.backend.faults.clear()
    await table.dm.slash(table.hall, "campaign setup")
    assert "Statement" in table.read(table.court("Ashford"))


async def test_a_deleted_court_is_made_again_and_is_private(table, ashford, event):
    await table.dm.react(event, "✅")
    table.env.backend.delete_channel(table.court("Ashford").id)

    await table.advance()

    court = table.court("Ashford")
    assert "Statement" in table.read(court)
    assert len(table.waiting(court)) == 1
    assert not table.can_read(table.join("rival"), court)


async def test_a_catch_up_that_discord_interrupts_is_tried_again(table, event):
    await table.stop_bot()
    await table.dm.react(event, "✅")
    table.env.inject_error("GET", "/channels/*/messages/*", status=503)
    await table.start_bot()
    assert not table.waiting(table.court("Ashford"))

    await table.wake()

    assert table.waiting(table.court("Ashford"))


async def test_the_dm_is_told_of_a_refusal_that_follows_a_hiccup(table, ashford):
    path = f"/channels/{table.court('Ashford').id}/messages"
    table.env.inject_error("POST", path, status=503)
    table.env.inject_error("POST", path, status=403, code=50013, times=None)
    await table.advance(3)
    assert table.read(table.desk).count("Posts are being held") == 1


async def test_a_desk_that_shuts_the_bot_out_is_reported_in_the_dm_s_replies(table, ashford, dice):
    backend = table.env.backend
    backend.delete_overwrite(table.desk.id, backend.bot_user.id)
    dice.visitor(1)

    advanced = await table.dm.slash(table.hall, "clock advance")
    repaired = await table.dm.slash(table.hall, "campaign setup")

    assert "View Channels" in text(*advanced.followups)
    assert "View Channels" in text(repaired)


async def test_a_prompt_that_discord_rejects_can_still_be_answered(table, ashford, dice):
    table.expect_error("will not accept post")
    table.env.inject_error("POST", f"/channels/{table.desk.id}/messages", status=400, code=50035)
    dice.visitor(1)
    await table.advance()

    await table.dm.react(table.prompt(table.desk, "would not show this post"), "✅")

    assert table.waiting(table.court("Ashford"))


async def test_prompts_that_vanish_as_they_arrive_are_not_sent_without_end(table, ashford, dice):
    table.env.inject_error("PUT", "/channels/*/reactions/*", status=404, code=10008, times=None)
    dice.visitor(1)
    await table.advance()
    assert table.read(table.desk).count("A caravan") == 1


async def test_a_decision_s_time_runs_from_when_it_reaches_the_court(table, event):
    path = f"/channels/{table.court('Ashford').id}/messages"
    table.env.inject_error("POST", path, status=403, code=50013, times=None)
    await table.dm.react(event, "✅")
    await table.advance(3)
    table.env.backend.faults.clear()
    await table.dm.slash(table.hall, "campaign setup")

    await table.advance()

    assert len(table.waiting(table.court("Ashford"))) == 1
    assert table.read(table.court("Ashford")).count("A caravan") == 1
