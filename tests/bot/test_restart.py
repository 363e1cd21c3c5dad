from datetime import timedelta

import aiohttp
import pytest

from tests.harness.table import text


@pytest.fixture
async def event(table, ashford, dice):
    dice.visitor(1)
    await table.advance()
    return table.waiting(table.desk)[0]


async def test_old_reactions_buttons_and_open_forms_work(table, ashford, event):
    shown = await table.dm.click(event, label="Edit")
    await table.start_bot()
    await table.dm.submit_modal(shown, {"words": "", "price": "0", "boon.amount": "5"})
    await table.start_bot()
    await table.dm.react(table.waiting(table.desk)[0], "✅")
    await table.start_bot()
    await ashford.click(table.waiting(table.court("Ashford"))[0], label="Accept")

    assert "Treasury: 3,165 gp" in await table.sheet(ashford)


async def test_a_restart_posts_nothing_and_changes_nothing(table, ashford, event):
    before = table.state(), table.seen_by(table.dm)
    await table.start_bot()
    assert (table.state(), table.seen_by(table.dm)) == before


async def test_a_reaction_added_while_the_bot_was_down_is_acted_on_once(table, event):
    await table.stop_bot()
    await table.dm.react(event, "✅")
    await table.start_bot()
    await table.start_bot()

    assert len(table.waiting(table.court("Ashford"))) == 1
    assert f"Approved · {table.dm.mention}" in text(table.current(event))


async def test_someone_else_s_reaction_during_downtime_is_not(table, event):
    owner = table.guild.add_member(table.guild.owner)
    await table.stop_bot()
    await owner.react(event, "✅")
    await table.start_bot()

    assert table.waiting(table.desk)[0].id == event.id


async def test_conflicting_reactions_during_downtime_are_asked_again(table, event):
    await table.stop_bot()
    await table.dm.react(event, "✅")
    await table.dm.react(event, "❌")
    await table.start_bot()

    assert "more than one answer" in text(table.current(event))
    assert len(table.waiting(table.desk)) == 1
    assert not table.waiting(table.court("Ashford"))


async def test_a_deleted_prompt_is_asked_again(table, event):
    table.env.backend.delete_message(table.desk.id, event.id)
    await table.start_bot()

    assert "A caravan at Ashford" in text(*table.waiting(table.desk))


async def test_unsent_posts_go_out_after_a_restart(table, ashford):
    table.env.inject_error("POST", "/channels/*/messages", status=503, times=None)
    await table.advance(2)
    assert "Statement" not in table.read(table.court("Ashford"))

    table.env.backend.faults.clear()
    await table.start_bot()

    court = table.read(table.court("Ashford"))
    assert court.count("Statement") == 2
    assert court.index("early fall") < court.index("mid-fall")


@pytest.mark.parametrize("recover", ["wake", "start_bot"])
async def test_a_post_whose_reply_was_lost_is_not_sent_twice(
    table, ashford, dice, monkeypatch, recover
):
    request = table.bot.http.request

    async def lose_the_reply(route, **options):
        reply = await request(route, **options)
        if route.method == "POST":
            raise aiohttp.ServerDisconnectedError
        return reply

    dice.visitor(1)
    with monkeypatch.context() as patch:
        patch.setattr(table.bot.http, "request", lose_the_reply)
        await table.advance()
    table.now += timedelta(days=3)
    await getattr(table, recover)()

    assert table.read(table.court("Ashford")).count("Statement") == 1
    (prompt,) = table.waiting(table.desk)
    assert len(prompt.reactions) == 3
    await table.dm.react(prompt, "✅")
    assert table.waiting(table.court("Ashford"))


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


async def test_the_same_client_can_log_in_again(table, ashford):
    await table.env.restart_bot()
    assert "Ashford" in await table.sheet(ashford)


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


async def test_a_court_whose_creation_was_never_confirmed_is_not_made_twice(table, monkeypatch):
    request = table.bot.http.request

    async def lose_the_reply(route, **options):
        reply = await request(route, **options)
        if route.path == "/guilds/{guild_id}/channels":
            raise aiohttp.ServerDisconnectedError
        return reply

    with monkeypatch.context() as patch:
        patch.setattr(table.bot.http, "request", lose_the_reply)
        await table.found("Ashford")
    await table.start_bot()

    assert [c.name for c in table.env.backend.channels.values()].count("court-ashford") == 1
    assert "You rule Ashford" in table.read(table.court("Ashford"))
