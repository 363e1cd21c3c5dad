from tests.harness.table import text


async def test_the_dm_asks_to_approve_the_weather(table, ashford, dice):
    dm, desk = table.dm, table.desk
    await dm.slash(desk, "campaign settings", setting="approval.weather", value="ask")
    dice.script("liege.weather", 1, 2)
    await table.advance(3)

    assert "cannot start until" in text(await dm.slash(desk, "clock advance"))
    await table.fill(dm, table.prompt(desk, "Drought"), "Edit", {"Weather": "good"})
    assert "Good rainfall" not in table.seen_by(ashford)
    await dm.react(table.prompt(desk, "Good rainfall"), "✅")

    assert "Good rainfall" in table.seen_by(ashford)
    assert "Drought" not in table.seen_by(ashford)
    await table.advance()


async def test_the_dm_sees_what_was_published_automatically(table, ashford, dice):
    dm, desk = table.dm, table.desk
    await dm.slash(desk, "campaign settings", setting="approval.encounters", value="auto")
    dice.report(1)
    await table.advance()

    assert table.prompt(table.court("Ashford"), "Raid")
    assert "Raid" in text(await dm.slash(desk, "events published"))
    assert "Only a DM" in text(await ashford.slash(table.hall, "events published"))


async def test_the_dm_enters_a_roll_made_at_the_table(table, ashford):
    dm, desk = table.dm, table.desk
    (choice,) = await dm.autocomplete(desk, "dm event", "event", "harv")
    assert "2 to 12" in text(await dm.slash(desk, "dm event", event="harvest", roll=20))

    await dm.slash(desk, "dm event", event=choice["value"], roll=12)
    await dm.react(table.prompt(desk, "Bountiful"), "✅")

    assert "harvest at the table 2d6: 12" in table.read(table.court("Ashford"))


async def test_a_ruler_leaves_standing_orders_and_goes_away(table, ashford):
    court, command = table.court("Ashford"), "domain standing-orders"
    await ashford.slash(court, command, decision="quests", answer="accept")
    await ashford.slash(court, "domain away", turns=2, caretaker=False)
    shown = text(await ashford.slash(court, command))
    await table.dm.slash(table.desk, "dm event", event="defend")
    await table.dm.react(table.waiting(table.desk)[-1], "✅")

    await table.advance(2)

    for words in ("Away to the end of turn 2", "Quests: always accept", "/force standing-order"):
        assert words in shown
    assert "Ashford's ruler is away" in table.read(table.desk)
    assert "Standing order: Accept" in table.read(court)
    assert "You have taken on a quest" in table.read(court)


async def test_only_the_dm_gives_and_reads_the_orders_of_all_npcs(table, ashford):
    command, options = "domain standing-orders", {"decision": "pacts", "answer": "accept"}
    await table.dm.slash(table.desk, command, all_npcs=True, **options)

    assert "always accept" in text(await table.dm.slash(table.desk, command, all_npcs=True))
    assert "Only a DM" in text(await ashford.slash(table.hall, command, all_npcs=True))
    assert "always" not in text(await ashford.slash(table.hall, command))


async def test_an_order_in_the_ruler_s_own_words(table, ashford):
    court, desk = table.court("Ashford"), table.desk
    await ashford.slash(court, "order", text="Drain the marsh, @everyone.")
    boxes = {
        "Your words to the player (optional)": "It takes all spring.",
        "Treasury, such as +200 or -50 gp": "-150",
        "More: item A horn; xp 50; confidence -5": "item A bog oak",
    }
    await table.fill(table.dm, table.prompt(desk, "Drain the marsh"), "Edit", boxes)
    await table.dm.react(table.prompt(desk, "Coin paid: 150 gp"), "✅")

    assert "It takes all spring." in table.read(court)
    assert "1,000 → 850 gp" in table.read(court)
    assert "A bog oak" in await table.sheet(ashford)
