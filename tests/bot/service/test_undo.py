from demesne_bot.demo.server import labels
from demesne_rules.engine.dice import SecretDice
from tests.harness.table import text


async def test_undo_shows_the_order_and_waits_to_be_confirmed(table, ashford):
    before = table.state()
    await ashford.slash(table.court("Ashford"), "declare-holiday", name="Harvest Home")
    after = table.state()

    offer = await table.dm.slash(table.desk, "dm undo")

    assert offer.ephemeral
    assert labels(offer.response.message) == ["Undo", "Cancel"]
    for part in (ashford.mention, "Harvest Home", "Services: 2,400 → 5,400 gp", "255 → 250"):
        assert part in text(offer)
    assert table.state() == after

    await table.dm.click(offer.response, label="Undo")

    assert table.state() == before
    assert "Harvest Home" not in table.seen_by(ashford)
    assert "The DM took this back" in table.read(table.court("Ashford"))


async def test_the_offer_shows_no_morale_for_a_force_that_comes_or_goes(table, ashford):
    await ashford.slash(table.hall, "force hire", count="30", name="Ravens")
    await table.advance(2)
    await ashford.slash(table.hall, "force split", force="Ravens", count="4", name="Scouts")

    offer = text(await table.dm.slash(table.desk, "dm undo"))

    assert "Troops in Scouts: 4 → 0" in offer
    assert "Morale" not in offer


async def test_a_stale_offer_takes_back_nothing(table, ashford):
    await ashford.slash(table.hall, "forage")
    offers = [await table.dm.slash(table.desk, "dm undo") for _ in range(2)]
    await table.dm.click(offers[0].response, label="Undo")
    before = table.state()

    result = await table.dm.click(offers[1].response, label="Undo")

    assert "That is already done" in text(*result.followups)
    assert table.state() == before


async def test_undo_goes_back_through_everything_to_the_start(table, dice):
    states = [table.state()]

    async def step(action):
        await action
        states.append(table.state())

    player = table.join("player")
    await step(player.slash(table.hall, "domain found", name="Ashford"))
    await step(table.dm.react(table.waiting(table.desk)[0], "✅"))
    await step(player.slash(table.hall, "forage"))
    dice.visitor(1)
    await step(table.advance())
    await step(table.dm.react(table.waiting(table.desk)[0], "✅"))
    await step(player.click(table.waiting(table.court("Ashford"))[0], label="Accept"))
    await table.start_bot()

    for state in reversed(states[:-1]):
        await table.undo()
        assert table.state() == state

    assert "nothing to take back" in text(await table.dm.slash(table.desk, "dm undo"))
    assert not table.waiting(table.desk)
    assert not table.can_read(player, table.court("Ashford"))


async def test_an_undone_approval_is_asked_again_on_a_fresh_message(table, ashford, dice):
    dice.visitor(1)
    await table.advance()
    (event,) = table.waiting(table.desk)
    await table.dm.react(event, "✅")

    await table.undo()
    await table.start_bot()

    assert "caravan" not in table.seen_by(ashford)
    (again,) = table.waiting(table.desk)
    assert again.id != event.id
    assert "Taken back, and asked again" in text(table.current(event))
    await table.dm.react(again, "✅")
    assert table.waiting(table.court("Ashford"))


async def test_an_undone_founding_s_court_never_passes_to_another_player(table, ashford):
    old_court = table.court("Ashford")
    await table.undo()
    await table.undo()

    rival = await table.found("Ashford", table.join("rival"))

    assert table.court("Ashford").id != old_court.id
    assert not table.can_read(rival, old_court)
    assert not table.can_read(ashford, table.court("Ashford"))


async def test_undoing_a_turn_pauses_the_clock_and_gives_no_free_reroll(table, ashford):
    table.dice = SecretDice
    await table.dm.slash(table.desk, "clock pace", turn="season")
    await table.wake(table.now.replace(day=5))
    first = table.state()

    await table.undo()
    assert "paused" in text(await table.dm.slash(table.desk, "calendar"))
    assert "Statement" not in table.seen_by(table.dm)
    await table.dm.slash(table.desk, "clock resume")
    await table.wake(table.now.replace(day=12))
    assert table.state()[0] == first[0]

    await table.undo("Take back with fresh dice")
    await table.advance()
    rolls = [row[0] for row in table.sql("SELECT rolls FROM journal WHERE tag = 'advance'")]
    assert rolls[0] == rolls[1] != rolls[2]


async def test_a_court_left_by_undo_speaks_for_no_domain_and_is_not_remade(table, ashford):
    old_court = table.court("Ashford")
    await table.undo()
    await table.undo()
    await table.found("Ashford", table.join("rival"))

    reply = await table.dm.slash(old_court, "forage")
    table.env.backend.delete_channel(old_court.id)
    await table.dm.slash(table.hall, "campaign setup")

    assert reply.ephemeral
    assert "Supplies found" in table.read(table.court("Ashford"))
    assert [c.name for c in table.env.backend.channels.values()].count("court-ashford") == 1


async def test_a_whole_turn_and_the_orders_since_go_back_at_once(table, ashford, dice):
    states = [table.state()]
    dice.visitor(1)
    await table.advance()
    states.append(table.state())
    await table.dm.react(table.waiting(table.desk)[0], "✅")
    await ashford.slash(table.hall, "forage")
    offer = await table.dm.slash(table.desk, "dm undo", back="every order of this turn")
    assert "Take these 2 back?" in text(offer)
    await table.dm.click(offer.response, label="Undo")
    assert table.state() == states[1]

    await table.dm.react(table.waiting(table.desk)[0], "✅")
    offer = await table.dm.slash(table.desk, "dm undo", back="the last turn, and every order since")
    for part in ("Turn 1 has been played", "A caravan", "Treasury: 3,160 → 1,000 gp", "will pause"):
        assert part in text(offer)
    await table.dm.click(offer.response, label="Undo")
    assert table.state() == states[0]
    assert "caravan" not in table.seen_by(ashford)
    assert not table.waiting(table.desk)


async def test_undo_keeps_six_turns_and_no_more(table, ashford):
    await table.dm.slash(table.desk, "clock pace", turn="week")
    await table.advance(8)
    assert table.sql("SELECT min(turn) FROM journal JOIN before_images ON entry_id = id") == [(3,)]
    for _ in range(6):
        await table.undo()

    assert "reaches back 6 turns" in text(await table.dm.slash(table.desk, "dm undo"))


async def test_undo_withdraws_the_replies_that_a_court_could_read(table, ashford):
    await table.found("Carrow")
    court = table.court("Ashford")
    await ashford.slash(court, "domain deposit", amount="777")
    warning = await ashford.slash(court, "domain pay", to="Carrow", amount="333")
    await ashford.click(warning.response, label="Confirm")
    assert [sum_ in table.read(court) for sum_ in ("777 gp", "333 gp")] == [True, True]
    await table.undo()
    await table.undo()

    assert [sum_ in table.read(court) for sum_ in ("777 gp", "333 gp")] == [False, False]
