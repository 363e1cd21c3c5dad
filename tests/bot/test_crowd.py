"""A year of 24 players under the default rules, on the scheduler's own turns."""

from collections import Counter
from datetime import UTC, datetime, timedelta

from demesne_bot.demo.server import labels
from demesne_rules.engine.dice import SecretDice
from tests.harness.crowd import NAMES, crowded
from tests.harness.table import text

SUNDAY = datetime(2026, 1, 4, 18, tzinfo=UTC)
DAY, WEEK = timedelta(days=1), timedelta(days=7)


def since(server, channel, start):
    return server.messages(channel, lambda stored: stored.id > start and not stored.is_ephemeral)


async def clear_the_desk(server):
    """Returns how many events had a blank, and so had to be answered on their own."""
    inbox, actions = await server.dm.slash(server.desk, "inbox"), 1
    last = [inbox.response, *inbox.followups][-1]
    while "Approve all" in labels(last.message):
        await server.dm.click(last, label="Approve all")
        actions += 1
        assert actions <= 3, text(last)
    blanks = 0
    while "To approve" in text(inbox := await server.dm.slash(server.desk, "inbox")):
        assert text(inbox).count("\n`") == text(inbox).count("has a blank"), text(inbox)
        if not server.waiting(server.desk):
            (menu,) = inbox.response.message.components[-1].children
            await server.dm.select(inbox.response, [menu.options[0].value])
        await server.dm.react(server.waiting(server.desk)[-1], "❌")
        blanks += 1
    return blanks


async def play(server, rulers, turn):
    """A third of the rulers answer all that they are asked, and one of them writes a letter."""
    for name in NAMES[turn % 3 :: 3]:
        for prompt in server.waiting(server.court(name)):
            label = next(label for label in labels(prompt) if not label.endswith("…"))
            await rulers[name].click(prompt, label=label)
    await rulers[NAMES[turn]].slash(server.hall, "letter", to=NAMES[turn + 1], text="Greetings")


async def test_the_dm_needs_three_actions_a_turn_and_no_ruler_is_pinged_twice(server):
    server.dice = lambda _: SecretDice("crowd")
    await server.dm.slash(server.hall, "campaign setup", file=crowded(24))
    rulers = {name: await server.seat(name) for name in NAMES}
    await server.dm.slash(server.desk, "clock pace")
    approved, blanks, reminded, pinged = 0, 0, 0, 0

    for turn in range(12):
        start = server.env.backend.snowflake()

        await server.wake(SUNDAY + turn * WEEK)
        assert len(since(server, server.desk, start)) <= 2, text(*since(server, server.desk, start))
        approved += text(server.summary()).count("\n`")
        await play(server, rulers, turn)
        blanks += await clear_the_desk(server)
        await server.wake(SUNDAY + (turn + 1) * WEEK - DAY)

        for name, ruler in rulers.items():
            titles = [
                m.embeds[0].title
                for m in since(server, server.court(name), start)
                if ruler.id in server.pinged(m)
            ]
            kinds = Counter(
                t.split()[1] if t.startswith(("A letter", "A reminder")) else "" for t in titles
            )
            assert max(kinds.values(), default=0) <= 1, (name, titles)
            reminded, pinged = reminded + kinds["reminder"], pinged + kinds[""]

    assert "Year 2 begins" in server.read(server.chronicle)
    assert min(approved, pinged) > 150
    assert reminded > 20
    assert 0 < blanks <= 12
