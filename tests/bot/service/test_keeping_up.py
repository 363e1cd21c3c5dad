"""A ruler's inbox, pings, reminders and readiness, and the DM's hand on deadlines."""

from datetime import UTC, datetime, timedelta

import pytest

from demesne_bot.render.cards import timestamp
from demesne_rules.realm.desk.standing import Absence
from demesne_rules.realm.domains.domains import Domain
from tests.harness.table import text

SUNDAY = datetime(2026, 1, 4, 18, tzinfo=UTC)
DAY, WEEK = timedelta(days=1), timedelta(days=7)


@pytest.fixture
async def deciding(table, ashford, dice):
    """Turn 2, in which Ashford has two caravans to answer by the end of turn 3."""
    await table.dm.slash(table.desk, "clock pace")
    dice.visitor(1)
    dice.visitor(1)
    await table.wake(SUNDAY)
    for prompt in table.waiting(table.desk):
        await table.dm.react(prompt, "✅")
    return table


def turn(table):
    return table.read(table.chronicle).count(" is open") + 1


def reminders(table):
    return [post for post in table.posts(table.court("Ashford")) if "A reminder" in text(post)]


async def test_the_inbox_shows_what_to_decide_by_when_and_what_happened(deciding, ashford):
    await deciding.wake(SUNDAY + WEEK)
    reply = await ashford.slash(deciding.hall, "inbox")
    shown, first = text(reply), deciding.waiting(deciding.court("Ashford"))[0]

    assert reply.ephemeral
    assert "Ashford: 2 decisions to make" in shown
    assert f"If you do nothing by {timestamp(SUNDAY + 2 * WEEK)}" in shown
    assert first.jump_url in shown
    assert shown.count("Statement of Ashford") == 2
    treasury = (await deciding.sheet(ashford)).split("Treasury: ")[1].split(" gp")[0]
    assert f"Treasury: 0 → {treasury} gp" in shown


async def test_acting_leaves_the_news_and_a_lapsed_decision_is_news(deciding, ashford):
    await ashford.slash(deciding.hall, "domain deposit", amount="5")
    shown = text(await ashford.slash(deciding.hall, "inbox"))
    assert "Statement of Ashford" in shown
    assert "Your request to deposit 5 gp" in shown

    await deciding.advance(2)
    shown = text(await ashford.slash(deciding.hall, "inbox"))
    assert shown.count("Time ran out") == 2
    assert "nothing to decide" in shown


async def test_a_ruler_is_pinged_once_a_turn_over_all_their_domains(deciding, ashford):
    await deciding.found("Carrow", ashford)
    await deciding.dm.slash(deciding.desk, "dm event", domain="Carrow", event="Bandits")
    await deciding.dm.react(deciding.waiting(deciding.desk)[0], "✅")
    prompts = [
        *deciding.waiting(deciding.court("Ashford")),
        *deciding.waiting(deciding.court("Carrow")),
    ]

    assert [deciding.pinged(prompt) for prompt in prompts] == [{ashford.id}, set(), set()]


async def test_one_reminder_comes_a_day_before_the_deadline(deciding, ashford):
    for moment in (SUNDAY + WEEK - DAY, SUNDAY + WEEK, SUNDAY + 2 * WEEK - DAY * 1.01):
        await deciding.wake(moment)
    assert not reminders(deciding)

    await deciding.wake(SUNDAY + 2 * WEEK - DAY)
    await deciding.start_bot()
    await deciding.dm.slash(deciding.desk, "clock extend", by="2 days")
    await deciding.wake(SUNDAY + 2 * WEEK + DAY * 1.5)

    (reminder,) = reminders(deciding)
    assert deciding.pinged(reminder) == {ashford.id}
    assert text(reminder).count("A caravan") == 2


@pytest.mark.parametrize("excuse", ["reminders", "ready", "away"])
async def test_no_reminder_for_one_who_wants_none(deciding, ashford, excuse):
    await deciding.wake(SUNDAY + WEEK)
    if excuse == "away":
        await deciding.arrange(lambda g: g.put(Absence(domain=g.all(Domain)[0].id, last_turn=None)))
    else:
        await ashford.slash(deciding.hall, excuse)
    await deciding.wake(SUNDAY + 2 * WEEK - DAY)

    assert not reminders(deciding)


async def test_reminders_can_be_had_back(table, ashford):
    replies = [text(await ashford.slash(table.hall, "reminders")) for _ in range(2)]
    assert ["are off" in replies[0], "are on" in replies[1]] == [True, True]
    assert "rule no domain" in text(await table.join("passer-by").slash(table.hall, "ready"))


async def test_the_turn_runs_early_when_all_are_ready_and_the_desk_is_clear(table, ashford):
    carrow = await table.found("Carrow")
    await table.dm.slash(table.desk, "clock pace", early=True)
    table.now = SUNDAY - DAY
    assert "Not ready yet: Carrow" in text(await ashford.slash(table.hall, "ready"))
    await carrow.slash(table.hall, "domain deposit", amount="5")
    await carrow.slash(table.hall, "ready")
    await table.wake(table.now + timedelta(minutes=5))
    assert turn(table) == 1

    await table.dm.react(table.waiting(table.desk)[0], "✅")
    await table.wake(table.now + timedelta(minutes=1))
    assert turn(table) == 2
    await table.wake(SUNDAY)
    assert turn(table) == 2
    assert timestamp(SUNDAY + WEEK) in text(await ashford.slash(table.hall, "calendar"))
    assert "ran late" not in table.read(table.desk)


@pytest.mark.parametrize("early", [False, True])
async def test_no_early_turn_unless_asked_for_or_once_taken_back(table, ashford, early):
    await table.dm.slash(table.desk, "clock pace", early=early)
    await ashford.slash(table.hall, "ready")
    if early:
        await ashford.slash(table.hall, "ready", ready=False)
    await table.wake(table.now + timedelta(hours=1))

    assert turn(table) == 1


@pytest.mark.parametrize(
    ("by", "later"),
    [
        ("2 days", 2 * DAY),
        ("36h", 1.5 * DAY),
        ("1d 12 hours", 1.5 * DAY),
        ("a week", WEEK),
        ("Tue", 2 * DAY),
        ("tuesday at 6am", 1.5 * DAY),
        ("9pm", DAY / 8),
        (None, WEEK),
    ],
)
async def test_a_turn_is_put_off_as_people_would_say_it(table, by, later):
    await table.dm.slash(table.desk, "clock pace")
    await table.dm.slash(table.desk, "clock extend", **({"by": by} if by else {}))

    assert timestamp(SUNDAY + later) in table.read(table.chronicle)
    await table.wake(SUNDAY + later - timedelta(minutes=1))
    assert turn(table) == 1
    await table.wake(SUNDAY + later)
    assert turn(table) == 2


@pytest.mark.parametrize(
    ("by", "cause"),
    [("soon", "Try 2 days"), ("7", "morning or evening"), ("999 weeks", "a year at most")],
)
async def test_an_extension_that_cannot_be_read_changes_nothing(table, by, cause):
    await table.dm.slash(table.desk, "clock pace")
    before = table.sql("SELECT * FROM campaigns")

    assert cause in text(await table.dm.slash(table.desk, "clock extend", by=by))
    assert table.sql("SELECT * FROM campaigns") == before


async def test_one_decision_is_given_another_turn_on_the_same_message(deciding, ashford):
    first, second = deciding.waiting(deciding.court("Ashford"))
    offered = await deciding.dm.autocomplete(deciding.desk, "clock extend", "matter", "")
    assert await ashford.autocomplete(deciding.hall, "clock extend", "matter", "") == []
    await deciding.dm.slash(deciding.desk, "clock extend", matter=offered[1]["value"])

    assert timestamp(SUNDAY + 3 * WEEK) in text(deciding.current(second))
    assert timestamp(SUNDAY + 2 * WEEK) in text(deciding.current(first))
    await deciding.advance(2)
    left = [p.id for p in deciding.waiting(deciding.court("Ashford")) if "caravan" in text(p)]
    assert left == [second.id]


async def test_a_preview_saves_nothing_and_is_what_the_turn_then_does(table, ashford, dice):
    dice.always |= {"encounters.civilized_check": 18, "encounters.civilized": 1}
    before = table.state(), table.read(table.desk), table.sql("SELECT * FROM journal")
    preview = await table.dm.slash(table.hall, "clock preview")

    assert preview.ephemeral
    assert (table.state(), table.read(table.desk), table.sql("SELECT * FROM journal")) == before
    assert "Only a DM" in text(await ashford.slash(table.hall, "clock preview"))
    await table.advance()
    assert text(preview).count("A caravan") == len(table.waiting(table.desk)) == 4
    assert "treasury 1,000 → 3,160 gp" in text(preview)
    assert "Treasury: 3,160 gp" in await table.sheet(ashford)


async def test_silent_players_are_listed(table, ashford):
    carrow = await table.found("Carrow")
    await table.advance()
    assert "Nobody is silent" in text(await table.dm.slash(table.desk, "dm silent"))
    await carrow.slash(table.hall, "ready")
    await table.advance()
    listed = text(await table.dm.slash(table.desk, "dm silent"))

    assert f"{ashford.mention} (ashford-player) of Ashford: last heard from in turn 1" in listed
    assert "Carrow" not in listed


async def test_a_handover_moves_the_court_and_changes_nothing_in_the_game(deciding, ashford):
    court, sheet = deciding.court("Ashford"), await deciding.sheet(ashford)
    heir = await deciding.seat("ashford", deciding.join("heir"))

    assert (deciding.can_read(heir, court), deciding.can_read(ashford, court)) == (True, False)
    assert await deciding.sheet(heir) == sheet
    assert "rule no domain" in await deciding.sheet(ashford)
    await heir.click(deciding.waiting(court)[0], label="Accept")
    await deciding.confirmed(deciding.dm, "dm handover", domain="Ashford")
    assert deciding.prompt(deciding.desk, "A caravan")
    assert not deciding.can_read(heir, court)


async def test_a_standing_order_shows_at_once_on_the_prompts_that_are_open(deciding, ashford):
    offered = await ashford.autocomplete(
        deciding.hall, "domain standing-orders", "decision", "visit"
    )
    await ashford.slash(
        deciding.hall, "domain standing-orders", decision=offered[0]["value"], answer="decline"
    )

    assert text(*deciding.waiting(deciding.court("Ashford"))).count(": Decline") == 2


async def test_the_inbox_of_one_who_has_only_asked_for_a_domain_says_so(table):
    player = table.join("player")
    await player.slash(table.hall, "domain found", name="Ashford")

    assert "Your request to found Ashford" in text(await player.slash(table.hall, "inbox"))
    assert "/domain found" in text(await table.join("other").slash(table.hall, "inbox"))


async def test_a_new_pace_or_a_pause_cuts_no_turn_short(table):
    await table.dm.slash(table.desk, "clock pace")
    await table.wake(SUNDAY)
    moved = await table.dm.slash(table.desk, "clock pace", time="7pm")
    assert timestamp(SUNDAY + WEEK + DAY / 24) in text(moved)

    await table.dm.slash(table.desk, "clock extend", by="2 weeks")
    await table.dm.slash(table.desk, "clock pause")
    assert timestamp(SUNDAY + 3 * WEEK + DAY / 24) in text(
        await table.dm.slash(table.desk, "clock resume")
    )


async def test_a_co_ruler_s_own_request_stays_out_of_the_other_s_inbox(table, ashford):
    await table.confirmed(ashford, "domain invite", player=(second := table.join("second")))
    await second.slash(table.hall, "domain join")
    await second.slash(table.hall, "domain found", name="Breakaway")

    shown = [text(await who.slash(table.hall, "inbox")) for who in (ashford, second)]
    assert ["Breakaway" in each for each in shown] == [False, True]


async def test_acting_in_one_domain_leaves_the_other_s_news_and_a_letter_is_whole(table, ashford):
    await table.found("Carrow", ashford)
    words = "My lord, " + "it is a long road. " * 20 + "Meet me at the ford."
    await (await table.found("Dunmere")).slash(table.hall, "letter", to="Carrow", text=words)
    await ashford.slash(table.court("Ashford"), "forage")
    table.env.backend.delete_channel(table.court("Carrow").id)
    await table.dm.slash(table.hall, "campaign check")
    shown = text(await ashford.slash(table.hall, "inbox", domain="Carrow"))

    assert f"A letter from Dunmere to Carrow · {words}" in shown


async def test_a_turn_played_again_pings_again(deciding, ashford, dice):
    offer = await deciding.dm.slash(
        deciding.desk, "dm undo", back="the last turn, and every order since"
    )
    await deciding.dm.click(offer.response, label="Undo")
    dice.visitor(1)
    await deciding.advance()
    await deciding.dm.react(deciding.prompt(deciding.desk, "A caravan"), "✅")

    assert deciding.pinged(*deciding.waiting(deciding.court("Ashford"))) == {ashford.id}


async def test_a_player_who_has_just_arrived_is_not_silent(table, ashford):
    await table.advance(3)
    await table.seat("Ashford", table.join("heir"))
    assert "Nobody is silent" in text(await table.dm.slash(table.desk, "dm silent"))
    await table.advance(2)
    assert "never heard from" in text(await table.dm.slash(table.desk, "dm silent"))
