"""The DM's one sitting a turn."""

from datetime import UTC, datetime, timedelta

import pytest

from demesne_bot.demo.server import labels
from demesne_bot.render.cards import timestamp
from demesne_bot.service.matters import asking
from demesne_rules.realm.desk.approvals import ApprovalSettings
from demesne_rules.systems.encounters.settings import EncounterSettings
from tests.harness.crowd import NAMES, crowded
from tests.harness.realm import ALL_ON_THE_DESK
from tests.harness.table import text

SUNDAY = datetime(2026, 1, 4, 18, tzinfo=UTC)
QUIET = '[settings.dominion]\nevents = "manual"'


def ask_about_caravans(game):
    game.put(game.one(EncounterSettings).with_(answer_gifts=True))
    game.put(ApprovalSettings(**ALL_ON_THE_DESK))


@pytest.fixture
async def busy(server, dice):
    """Eight domains, of which Ashford has a player, after a turn that brought six caravans."""
    await server.dm.slash(server.hall, "campaign setup", file=crowded(8, QUIET))
    await server.arrange(ask_about_caravans)
    player = await server.seat("Ashford")
    await server.dm.slash(server.desk, "clock pace")
    server.before = len(server.posts(server.desk))
    for _ in range(6):
        dice.visitor(1)
    await server.wake(SUNDAY)
    return player


def choices(message):
    menus = [
        part for row in message.components for part in row.children if hasattr(part, "options")
    ]
    return {option.label: option.value for menu in menus for option in menu.options}


async def test_a_busy_turn_gives_one_summary_and_one_ping(server, busy):
    news, summary = server.posts(server.desk)[server.before :]

    assert "To approve: 6 events" in text(summary)
    assert text(summary).count("A caravan at") == 6
    assert server.pinged(summary) == {server.guild.roles["The Crowd DM"].id}
    assert not server.pinged(news)
    assert not server.waiting(server.desk)
    assert "caravan" not in server.seen_by(busy)


async def test_two_matters_are_one_summary_only_in_a_crowd_of_turns(server, dice, monkeypatch):
    await server.dm.slash(server.hall, "campaign setup", file=crowded(2, QUIET))
    await server.arrange(ask_about_caravans)
    await server.dm.slash(server.desk, "clock pace")
    for _ in range(2):
        dice.visitor(1)
    await server.wake(SUNDAY)
    assert len(server.waiting(server.desk)) == 2
    assert server.summary() is None

    monkeypatch.setattr(asking, "CROWD", 0)
    for _ in range(2):
        dice.visitor(1)
    await server.wake(SUNDAY + timedelta(weeks=1))
    assert len(server.waiting(server.desk)) == 2
    assert "To approve: 4 events" in text(server.summary())


async def test_the_news_of_unruled_domains_is_a_line_each_and_can_be_read_in_full(server, busy):
    for name in NAMES[1:8]:
        assert f"{name} (Statement of {name}" in server.read(server.desk)
    full = text(await server.dm.slash(server.desk, "inbox", domain="carrow"))
    assert "Statement of Carrow" in full
    assert "Treasury: 1,000 →" in full
    assert "do not rule" in text(await busy.slash(server.hall, "inbox", domain="Carrow"))


async def test_approve_all_is_one_order(server, busy):
    before = server.state()
    result = await server.dm.click(server.summary(), label="Approve all")

    assert "Approved 6 matters" in text(*result.followups)
    assert server.prompt(server.court("Ashford"), "A caravan")
    assert "Nothing is left to approve" in text(server.summary())
    assert not server.waiting(server.desk)
    await server.undo()
    assert server.state() == before
    assert "To approve: 6 events" in text(server.summary())
    await server.dm.click(server.summary(), label="Approve all")
    assert server.prompt(server.court("Ashford"), "A caravan")


async def test_a_single_event_is_opened_and_answered_by_reaction(server, busy):
    summary = server.summary()
    await server.dm.select(summary, [choices(summary)["1. A caravan at Ashford"]])
    await server.dm.react(server.prompt(server.desk, "Ashford"), "❌")

    assert "To approve: 5 events" in text(server.summary())
    await server.dm.click(server.summary(), label="Approve all")
    assert "caravan" not in server.seen_by(busy)


async def test_approve_all_covers_only_what_was_shown(server, busy):
    inbox = await server.dm.slash(server.hall, "inbox")
    await busy.slash(server.hall, "domain deposit", amount="1,000,000")
    await server.dm.click(inbox.response, label="Approve all")

    assert "Approved 6 matters" in text(inbox)
    assert "To approve: 1 request" in text(inbox)
    assert server.prompt(server.desk, "A deposit")


async def test_requests_can_be_left_out_and_the_oldest_is_first(server, busy):
    await busy.slash(server.hall, "domain deposit", amount="5")
    inbox = await server.dm.slash(server.hall, "inbox")

    assert "`7` A deposit in Ashford (request)" in text(inbox)
    await server.dm.click(inbox.response, label="Approve the events only")
    assert labels(inbox.response.message) == ["Approve all"]
    assert server.prompt(server.desk, "A deposit")


async def test_a_list_from_before_an_undo_approves_nothing(server, busy):
    await busy.slash(server.hall, "domain deposit", amount="5")
    inbox = await server.dm.slash(server.hall, "inbox")
    await server.undo()
    await busy.slash(server.hall, "domain deposit", amount="1,000,000")
    before = server.state()
    result = await server.dm.click(inbox.response, label="Approve all")

    assert "has been undone since" in text(*result.followups)
    assert server.state() == before


async def test_undoing_the_turn_withdraws_its_summary_and_filed_news(server, busy):
    await server.undo()

    assert server.summary() is None
    assert "caravan" not in server.seen_by(server.dm)
    assert "Statement" not in text(await server.dm.slash(server.desk, "inbox", domain="Carrow"))
    assert "The desk is clear" in text(await server.dm.slash(server.desk, "inbox"))


async def test_a_new_player_is_asked_the_decisions_that_had_no_prompt(server, busy):
    await server.dm.click(server.summary(), label="Approve all")
    name = next(name for name in NAMES[1:8] if f"caravan at {name}" in text(server.summary()))
    await server.seat(name)

    assert server.prompt(server.court(name), "A caravan")
    assert name not in text(server.summary())


async def test_the_dm_is_pinged_only_to_a_desk_that_was_clear(table, ashford):
    for name in ("Carrow", "Dunmere"):
        await table.join(name).slash(table.hall, "domain found", name=name)

    assert [bool(table.pinged(prompt)) for prompt in table.waiting(table.desk)] == [True, False]


async def test_an_event_approves_itself_after_its_hours_even_on_a_paused_clock(
    table, ashford, dice
):
    await table.dm.slash(
        table.desk, "campaign settings", setting="approval.encounters", value="24h"
    )
    dice.visitor(1)
    await table.advance()
    due = table.now + timedelta(hours=24)

    assert f"publishes itself at {timestamp(due)}" in text(*table.waiting(table.desk))
    await table.wake(due - timedelta(minutes=1))
    assert not table.waiting(table.court("Ashford"))
    await table.wake(due)
    assert table.prompt(table.court("Ashford"), "A caravan")

    await table.undo()
    await table.wake(due + timedelta(hours=1))
    assert table.prompt(table.desk, "A caravan")


async def test_a_veto_made_while_the_bot_was_down_beats_the_timer(table, ashford, dice):
    await table.dm.slash(table.desk, "campaign settings", setting="approval.encounters", value="1h")
    dice.visitor(1)
    await table.advance()
    (event,) = table.waiting(table.desk)
    await table.stop_bot()
    await table.dm.react(event, "❌")
    table.now += timedelta(hours=5)
    await table.start_bot()

    assert "caravan" not in table.seen_by(ashford)


async def test_an_order_in_a_ruler_s_own_words_is_not_approved_unread(server, busy):
    await busy.slash(server.hall, "order", text="Make me emperor")
    await busy.slash(server.hall, "domain deposit", amount="5")
    inbox = await server.dm.slash(server.hall, "inbox")
    assert "An order from Ashford (request, to answer on its own) · Make me emperor" in text(inbox)
    await server.dm.click(inbox.response, label="Approve all")

    assert "Approved 7 matters. “An order from Ashford” still waits" in text(inbox)
    assert not labels(inbox.response.message)


async def test_a_turn_that_is_due_waits_for_its_weather_and_then_runs(table, ashford):
    await table.dm.slash(table.desk, "campaign settings", setting="approval.weather", value="ask")
    await table.advance(3)
    await table.dm.slash(table.desk, "clock pace")
    for hours in (0, 1, 2):
        await table.wake(SUNDAY + timedelta(hours=hours))

    assert table.read(table.desk).count("The turn is waiting for you") == 1
    assert "Turn 5" not in table.read(table.chronicle)
    await table.dm.react(table.prompt(table.desk, "weather"), "✅")
    await table.wake()
    assert "Turn 5 is open" in table.read(table.chronicle)


async def test_an_attempt_says_what_approving_means_and_an_invitation_is_left_to_its_guest(
    table, ashford
):
    await table.dm.slash(table.desk, "dm event", event="Raid", domain="Ashford", creature="orc")
    await table.dm.react(table.prompt(table.desk, "Raid"), "✅")
    await table.confirmed(ashford, "domain invite", player=(guest := table.join("guest")))
    await ashford.click(table.prompt(table.court("Ashford"), "Raid"), label="Parley")
    inbox = await table.dm.slash(table.desk, "inbox")
    assert "(request; approving means that it succeeds)" in text(inbox)
    await table.dm.click(inbox.response, label="Approve all")

    assert "Another ruler for Ashford (request, to answer on its own)" in text(inbox)
    assert not table.can_read(guest, table.court("Ashford"))


async def test_undoing_the_second_busy_turn_brings_back_a_summary_of_the_first(server, busy, dice):
    for _ in range(6):
        dice.visitor(1)
    await server.advance()
    await server.undo()

    assert "To approve: 6 events" in text(server.summary())


async def test_a_timed_event_that_is_given_time_waits_its_hours_again(table, ashford, dice):
    await table.dm.slash(table.desk, "campaign settings", setting="approval.encounters", value="1d")
    dice.visitor(1)
    await table.advance()
    table.now += timedelta(hours=20)
    await table.dm.slash(table.desk, "clock extend", matter="Desk: A caravan at Ashford")
    due = table.now + timedelta(days=1)

    assert f"publishes itself {timestamp(due, 'R')}" in text(
        await table.dm.slash(table.desk, "inbox")
    )
    await table.wake(due - timedelta(minutes=1))
    assert table.prompt(table.desk, "A caravan")


async def test_a_letter_to_a_domain_without_a_player_calls_the_dm(server, busy):
    await busy.slash(server.hall, "letter", to="Carrow", text="Yield")
    letter = server.posts(server.desk)[-1]

    assert "A letter from Ashford to Carrow" in text(letter)
    assert server.pinged(letter) == {server.guild.roles["The Crowd DM"].id}


async def test_a_setting_set_to_what_it_is_is_neither_recorded_nor_announced(table):
    before = table.sql("SELECT * FROM journal"), table.read(table.chronicle)
    reply = await table.dm.slash(
        table.desk, "campaign settings", setting="approval.weather", value="auto"
    )
    assert text(reply) == "approval.weather is already automatic."
    assert (table.sql("SELECT * FROM journal"), table.read(table.chronicle)) == before
