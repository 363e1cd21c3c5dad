"""Warnings that wait for a click, and forms that are refused."""

import pytest

from demesne_bot.demo.server import labels
from tests.harness.panel import Panel
from tests.harness.table import form_values, text


@pytest.fixture
async def warn(table, ashford):
    async def warn(channel=table.hall):
        return await ashford.slash(channel, "domain invite", player=table.join("guest"))

    return warn


def clicking(who, message):
    """Clicks a button as it was first shown, as does a phone that has yet to see an edit."""
    stored = who._env.backend.get_message(message.message.channel.id, message.id)
    components = list(stored.components)

    async def click(label):
        stored.components = list(components)
        return await who.click(message, label=label)

    return click


async def test_cancel_drops_the_order(table, ashford, warn):
    before, warning = table.state(), await warn()
    assert labels(warning.response.message) == ["Confirm", "Cancel"]
    click = clicking(ashford, warning.response)

    await click("Cancel")
    assert text(warning) == "Cancelled. Nothing was done."
    assert not warning.response.components

    assert "no longer waits" in text(*(await click("Confirm")).followups)
    assert not warning.response.components
    assert table.state() == before


@pytest.mark.parametrize("label", ["Confirm", "Cancel"])
async def test_a_second_click_says_that_it_is_done(table, ashford, warn, label):
    click = clicking(ashford, (await warn()).response)
    await click("Confirm")
    once = table.state()

    assert text(*(await click(label)).followups) == "That is already done."
    assert table.state() == once


async def test_a_replaced_warning_loses_its_buttons(table, ashford, warn):
    first, second = await warn(), await warn(table.court("Ashford"))
    assert not first.response.components
    assert "replaced this one" in text(first)

    await ashford.click(second.response, label="Confirm")
    await warn()
    assert text(second) == "Confirmed."


async def test_a_panel_s_warning_replaces_a_command_s_and_is_replaced(table, ashford, warn):
    async def withdraw():
        await panel.tap("Realm")
        await panel.fill(await panel.tap("Withdraw coin"), "5")
        assert "Confirm" in panel.buttons

    first, panel = await warn(table.court("Ashford")), await Panel.open(ashford, table.hall)
    await withdraw()
    assert not first.response.components

    await panel.tap("Cancel")
    await warn()
    await withdraw()
    await warn()
    assert (panel.buttons, "replaced this one" in panel.text) == ([], True)


async def test_one_replaced_across_a_restart_loses_them_when_clicked(table, ashford, warn):
    first = await warn()
    await table.start_bot()
    await warn()
    before = table.state()

    assert "no longer waits" in text(
        *(await ashford.click(first.response, label="Confirm")).followups
    )
    assert not first.response.components
    assert table.state() == before


async def test_nobody_else_can_cancel_it(table, warn):
    warning = await warn(table.court("Ashford"))
    refused = await table.dm.click(warning.response, label="Cancel")
    assert "Only whoever gave that order" in text(*refused.followups)
    assert labels(warning.response.message) == ["Confirm", "Cancel"]


@pytest.mark.parametrize("command", ["dm undo", "campaign delete"])
async def test_the_dm_s_offers_can_be_cancelled(table, ashford, command):
    before, offer = table.state(), await table.dm.slash(table.desk, command)
    await table.dm.click(offer.response, label="Cancel")
    assert text(offer) == "Cancelled. Nothing was done."
    assert table.state() == before


TYPED = {"Your words to the player (optional)": "It *holds*.", "People, such as +30 or -5": "lots"}


@pytest.fixture
async def refusal(table, ashford):
    await ashford.slash(table.hall, "order", text="Dam the river.")
    (refusal,) = (await table.fill(table.dm, table.waiting(table.desk)[0], "Edit", TYPED)).followups
    return refusal


async def test_a_refused_form_comes_back_with_all_that_was_typed(table, refusal):
    assert refusal.ephemeral
    assert form_values(await table.dm.click(refusal, label="Try again")).items() >= TYPED.items()

    await table.fill(table.dm, refusal, "Try again", {"People, such as +30 or -5": "+30"})
    assert "It *holds*." in text(table.waiting(table.desk)[0])
    assert not refusal.components


async def test_what_was_typed_can_be_copied_after_a_restart(table, refusal):
    await table.start_bot()
    assert "copy your words" in text(await table.dm.click(refusal, label="Try again"))
    assert "It *holds*." in text(refusal)
