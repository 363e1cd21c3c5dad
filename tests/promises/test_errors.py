"""An unexpected error gives a short apology, with a reference that the host can find in the log."""

import re
from datetime import timedelta

import pytest

from demesne_bot.service import orders
from demesne_bot.service.lifecycle import campaigns
from demesne_bot.service.turns import schedule
from tests.harness.table import SUNDAY, text


@pytest.fixture
def spoil(table, monkeypatch):
    def broken(*_, **__):
        raise RuntimeError("a secret detail")

    table.expect_error("a secret detail")
    return lambda module, name: monkeypatch.setattr(module, name, broken)


@pytest.fixture
def apologises(caplog):
    def check(shown):
        (reference,) = re.findall(r"Sorry, something went wrong\. .* reference (\w+)\.", shown)
        (record,) = [r for r in caplog.records if f"Reference {reference}" in r.getMessage()]
        return "a secret detail" in str(record.exc_info[1]) and "a secret detail" not in shown

    return check


async def test_in_a_command(table, ashford, spoil, apologises):
    spoil(orders, "decide")
    assert apologises(text(await ashford.slash(table.hall, "forage")))


async def test_in_a_command_that_has_not_been_acknowledged(table, ashford, spoil, apologises):
    spoil(campaigns, "locate")
    assert apologises(text(await ashford.slash(table.hall, "forage")))


async def test_in_a_button(table, ashford, event, spoil, apologises):
    await table.dm.react(event, "✅")
    (decision,) = table.waiting(table.court("Ashford"))
    spoil(orders, "decide")
    click = await ashford.click(decision, label="Accept")

    assert apologises(text(*click.followups))
    assert table.waiting(table.court("Ashford")) == [decision]


async def test_in_a_form(table, event, spoil, apologises):
    spoil(orders, "decide")
    assert apologises(text(*(await table.fill(table.dm, event, "Edit", {})).followups))


async def test_in_a_list_of_suggestions(table, ashford, spoil, apologises):
    spoil(campaigns, "view")
    (choice,) = await ashford.autocomplete(table.hall, "domain sheet", "domain", "Ash")

    assert apologises(choice["name"])
    assert choice["value"] == "Ash"


@pytest.mark.parametrize("is_running", [True, False])
async def test_in_a_reaction(table, event, spoil, apologises, monkeypatch, is_running):
    spoil(orders, "decide")
    if not is_running:
        await table.stop_bot()
    await table.dm.react(event, "✅")
    await table.start_bot()

    assert apologises(table.read(table.desk))
    assert table.prompt(table.desk, "A caravan") != event


async def test_in_a_scheduled_turn(running, spoil, apologises):
    before = running.state()
    spoil(orders, "decide")
    await running.wake(SUNDAY)
    await running.wake(SUNDAY)

    assert apologises(running.read(running.desk))
    assert running.pinged(running.posts(running.desk)[-1])
    assert running.state() == before


async def test_in_a_reminder_which_stops_no_turn(running, spoil, apologises):
    spoil(schedule, "remind")
    for hours in (2, 1, 0):
        await running.wake(SUNDAY - timedelta(hours=hours))

    assert apologises(running.read(running.desk))
    assert running.turns_played() == 1


async def test_in_a_timed_approval_which_stops_no_turn(running, dice, spoil, apologises):
    setting = {"setting": "approval.encounters", "value": "1h"}
    await running.dm.slash(running.desk, "campaign settings", **setting)
    dice.visitor(1)
    await running.advance()
    spoil(schedule, "ApproveAll")
    await running.wake(SUNDAY)
    await running.wake(SUNDAY)

    assert apologises(running.read(running.desk))
    assert running.turns_played() == 2
    assert "publishes itself" not in text(running.prompt(running.desk, "A caravan"))
