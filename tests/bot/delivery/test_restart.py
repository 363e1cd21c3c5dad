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
    await table.dm.submit_modal(shown, {"words": "", "price": "0", "boon.coin": "5"})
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


async def test_the_same_client_can_log_in_again(table, ashford):
    await table.env.restart_bot()
    assert "Ashford" in await table.sheet(ashford)
