import asyncio

import pytest

from demesne_bot.demo.server import labels
from demesne_bot.service.matters import prompts
from demesne_rules.engine.audience import Actor
from demesne_rules.engine.refusal import Refusal
from demesne_rules.realm.desk.answers import Answer
from tests.harness.table import form_values, text


@pytest.fixture
async def caravan(table, ashford, dice):
    """A caravan worth 700 gp on the desk. Ashford's treasury stands at 3,160 gp."""
    dice.visitor(25)
    dice.script("encounters.amount", 3, 4)
    await table.advance()
    return table.waiting(table.desk)[0]


async def test_an_encounter_is_secret_until_approved(table, ashford, caravan):
    assert [reaction.emoji for reaction in caravan.reactions] == ["✅", "❌", "🎲"]
    assert labels(caravan) == ["Edit"]
    assert "caravan" not in (await table.sheet(ashford)) + table.seen_by(ashford)

    await table.dm.react(caravan, "✅")

    (decision,) = table.waiting(table.court("Ashford"))
    assert "Coin: 700 gp" in text(decision)
    assert "If you do nothing by the end of turn 3: Accept" in text(decision)
    assert table.pinged(decision) == {ashford.id}
    assert "A caravan at Ashford" in await table.sheet(ashford)


async def test_the_ruler_decides_by_button(table, ashford, caravan):
    await table.dm.react(caravan, "✅")
    (decision,) = table.waiting(table.court("Ashford"))

    await ashford.click(decision, label="Accept")

    assert "Treasury: 3,160 → 3,860 gp" in table.read(table.court("Ashford"))
    assert f"Accept · {ashford.mention}" in text(table.current(decision))
    assert not table.current(decision).components


async def test_the_default_applies_after_one_whole_turn(table, ashford, caravan):
    await table.dm.react(caravan, "✅")
    (decision,) = table.waiting(table.court("Ashford"))

    await table.advance()
    assert table.waiting(table.court("Ashford"))
    await table.advance()

    assert "Time ran out: Accept\n" in text(table.current(decision))
    assert "Treasury: 5,320 → 6,020 gp" in table.read(table.court("Ashford"))


async def test_a_dropped_encounter_leaves_no_trace_for_the_player(table, ashford, caravan):
    await table.dm.react(caravan, "❌")
    await table.dm.react(caravan, "✅")

    assert "Dropped" in text(table.current(caravan))
    assert "caravan" not in table.seen_by(ashford)


async def test_a_reroll_gets_a_fresh_message_and_spends_the_old_one(table, caravan, dice):
    dice.script("encounters.civilized", 26)
    await table.dm.react(caravan, "🎲")
    await table.dm.react(caravan, "✅")

    (again,) = table.waiting(table.desk)
    assert "Newcomers at Ashford" in text(again)
    assert not table.pinged(again)
    assert not table.waiting(table.court("Ashford"))


async def test_edit_changes_words_and_numbers(table, ashford, caravan):
    values = {"What the players read": "Gnomes bring *cheese*.", "Coin gained": "1,250 gp 5 sp"}
    await table.fill(table.dm, caravan, "Edit", values)
    await table.dm.react(caravan, "✅")
    assert not table.waiting(table.court("Ashford"))

    await table.dm.react(table.waiting(table.desk)[0], "✅")
    (decision,) = table.waiting(table.court("Ashford"))
    await ashford.click(decision, label="Accept")

    assert "Gnomes bring *cheese*." in text(decision)
    assert "Treasury: 4,410.50 gp" in await table.sheet(ashford)


async def test_stock_words_follow_an_edited_number(table, ashford, dice):
    dice.report(1)
    await table.advance()

    await table.fill(table.dm, table.waiting(table.desk)[0], "Edit", {"Number of creatures": "77"})

    shown = await table.dm.click(table.waiting(table.desk)[0], label="Edit")
    assert "77 " in form_values(shown)["What the players read"]


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"Coin gained": "lots"}, "Coin gained: “lots” is not a plain number"),
        ({"Coin gained": "-5"}, "zero or more"),
        ({"Coin gained": "999999999999999"}, "the most that can be entered"),
        ({}, "You changed nothing"),
    ],
)
async def test_a_bad_edit_changes_nothing(table, caravan, values, cause):
    before = table.state()

    result = await table.fill(table.dm, caravan, "Edit", values)

    assert cause in text(*result.followups)
    assert result.followups[0].ephemeral
    assert table.state() == before
    assert table.waiting(table.desk)[0].id == caravan.id


async def test_only_a_dm_s_reaction_counts(table, caravan):
    owner = table.guild.add_member(table.guild.owner)
    await owner.react(caravan, "✅")
    await table.dm.react(caravan, "👍")
    assert "Only a DM" in text(await owner.click(caravan, label="Edit"))
    assert table.waiting(table.desk)

    co_dm = table.guild.add_member(
        table.env.create_user("co"), roles=[table.guild.roles["Demesne DM"]]
    )
    await co_dm.react(caravan, "✅\ufe0f")

    assert not table.waiting(table.desk)


async def test_only_the_domain_s_rulers_can_click(table, caravan):
    await table.dm.react(caravan, "✅")
    (decision,) = table.waiting(table.court("Ashford"))

    result = await table.guild.add_member(table.guild.owner).click(decision, label="Accept")

    assert "Only the rulers of Ashford" in text(*result.followups)
    assert table.waiting(table.court("Ashford"))


async def test_a_double_click_does_nothing_twice(table, ashford, caravan):
    await table.dm.react(caravan, "✅")
    (decision,) = table.waiting(table.court("Ashford"))
    table.env.inject_error("PATCH", "/channels/*/messages/*", times=1)

    await ashford.click(decision, label="Accept")
    second = await ashford.click(decision, label="Accept")

    assert "already been settled" in text(*second.followups)
    assert "Treasury: 3,860 gp" in await table.sheet(ashford)


async def test_of_simultaneous_answers_the_first_wins(table, caravan):
    store, dm = table.bot.store, Actor(table.dm.id, is_dm=True)
    post = await prompts.prompt_on(store, caravan.id)

    def answering(option):
        return prompts.answer(store, 1, dm, post.id, lambda m: Answer(matter=m, option=option))

    results = await asyncio.gather(*map(answering, ["approve", "veto"] * 5), return_exceptions=True)
    await table.wake()

    assert results[0] is None
    assert all(isinstance(result, Refusal) for result in results[1:])
    assert len(table.waiting(table.court("Ashford"))) == 1


async def test_free_orders_go_to_the_dm_who_rules_on_them(table, ashford, dice):
    dice.script("encounters.plunder", 3)
    dice.report(1)
    await table.advance()
    await table.dm.react(table.waiting(table.desk)[0], "✅")
    (decision,) = table.waiting(table.court("Ashford"))
    box = "What do you do? The DM will rule on it."
    empty = await table.fill(ashford, decision, "Other orders…", {box: " "})
    assert "Write your orders" in text(*empty.followups)

    await table.fill(ashford, decision, "Other orders…", {box: "Dig a pit."})
    (ruling,) = table.waiting(table.desk)
    assert "Dig a pit." in text(ruling)
    values = {"Your words to the player (optional)": "They fall in.", "Coin gained": "40"}
    await table.fill(table.dm, ruling, "Edit", values)
    assert "They fall in." in text(table.waiting(table.desk)[0])
    await table.dm.react(table.waiting(table.desk)[0], "✅")

    assert "They fall in.\n\nTreasury: 3,010 → 3,050 gp" in table.read(table.court("Ashford"))


async def test_the_dm_marks_a_quest_done(table, ashford, dice):
    dice.visitor(76)
    dice.script("encounters.reward", 1)
    dice.script("encounters.amount", 1, 2, 3)
    await table.advance()
    await table.dm.react(table.waiting(table.desk)[0], "✅")
    await ashford.click(table.waiting(table.court("Ashford"))[0], label="Accept")
    (quest,) = await table.dm.autocomplete(table.desk, "dm quest", "quest", "", domain="Ashford")
    options = {"domain": "Ashford", "quest": quest["value"]}
    assert "Only a DM" in text(await ashford.slash(table.hall, "dm quest", **options))

    await table.dm.slash(table.desk, "dm quest", **options)

    assert "Treasury: 3,160 → 3,760 gp\nConfidence: 250 → 255" in table.read(table.court("Ashford"))
