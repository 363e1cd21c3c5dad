import pytest

from demesne_bot.service import orders
from demesne_rules.engine.audience import Actor
from demesne_rules.engine.refusal import Refusal
from demesne_rules.systems.liege.foraging.forage import Forage
from tests.harness.table import text


async def test_a_holiday_shows_its_arithmetic_once_in_court(table, ashford):
    court = table.court("Ashford")
    reply = await ashford.slash(court, "declare-holiday", name="Harvest Home")

    assert not reply.ephemeral
    assert "Cost: 3,000 gp (600 families × 5 gp, the baron's rate)" in text(reply)
    assert "Services: 5,400 → 2,400 gp" in text(reply)
    assert "Confidence: 250 → 255" in text(reply)
    await table.wake(table.now.replace(hour=13))
    assert table.read(court).count("Cost:") == 1
    assert "Harvest Home" in table.read(table.chronicle)
    assert "gp" not in table.read(table.chronicle)


async def test_an_order_elsewhere_is_answered_in_private_and_recorded_in_court(table, ashford):
    reply = await ashford.slash(table.hall, "forage")

    assert reply.ephemeral
    assert "Supplies found: 53,571 (3,000 people ÷ 28 × 500)" in text(reply)
    assert "Supplies found: 53,571" in table.read(table.court("Ashford"))
    assert not table.posts(table.hall)


async def test_the_second_forage_adds_unrest(table, ashford):
    first = await ashford.slash(table.court("Ashford"), "forage")
    assert "Ashford: +1 unrest" in await table.confirmed(ashford, "forage")
    second = table.read(table.court("Ashford"))

    assert "Unrest in Ashford: 0 (the year's first forage is free)" in text(first)
    assert "Unrest in Ashford: 0 → 1" in second
    assert "Confidence: 250 → 245" in second


async def test_what_cannot_be_afforded_changes_nothing(table, ashford):
    await ashford.slash(table.hall, "declare-holiday", name="One")
    before = table.state()

    reply = await ashford.slash(table.hall, "declare-holiday", name="Two")

    assert "Two costs 3,000 gp and you can spend 2,900 gp" in text(reply)
    assert table.state() == before


async def test_a_rival_can_neither_act_nor_look(table, ashford):
    rival = await table.found("Carrow")
    before = table.state()

    for command in ("forage", "domain sheet"):
        reply = await rival.slash(table.hall, command, domain="Ashford")
        assert text(reply) == "You do not rule Ashford."

    assert table.state() == before
    assert await rival.autocomplete(table.hall, "forage", "force", "", domain="Ashford") == []
    assert [c["name"] for c in await rival.autocomplete(table.hall, "forage", "domain", "")] == [
        "Carrow"
    ]
    assert [c["name"] for c in await rival.autocomplete(table.hall, "forage", "force", "")] == [
        "Household"
    ]


async def test_a_player_with_two_domains_means_the_one_whose_court_it_is(table, ashford):
    await table.found("Carrow", ashford)
    court = table.court("Carrow")

    assert "Which domain?" in text(await ashford.slash(table.hall, "forage"))
    assert "Foraging in Carrow" in text(await ashford.slash(court, "forage"))
    other = await ashford.slash(court, "domain sheet", domain="ashford")
    assert other.ephemeral
    assert text(other).startswith("Ashford")


async def test_the_dm_can_act_for_any_domain(table, ashford):
    assert "Foraging in Ashford" in text(await table.dm.slash(table.court("Ashford"), "forage"))


async def test_a_repeated_interaction_does_nothing(table, ashford):
    arguments = table.bot.store, 1, Actor(ashford.id), Forage(), "the same interaction"
    await orders.submit(*arguments)
    before = table.state()

    with pytest.raises(Refusal, match="already done"):
        await orders.submit(*arguments)

    assert table.state() == before


async def test_a_failure_halfway_saves_nothing_and_apologises(table, ashford, monkeypatch):
    def fail(*_, **__):
        raise RuntimeError("the ink ran out")

    before, entries = table.state(), table.sql("SELECT * FROM journal")
    table.expect_error("the ink ran out")
    with monkeypatch.context() as patch:
        patch.setattr(orders, "post_notices", fail)
        reply = await ashford.slash(table.hall, "forage")

    assert "Sorry" in text(reply)
    assert "ink" not in text(reply)
    assert (table.state(), table.sql("SELECT * FROM journal")) == (before, entries)
    assert "first forage is free" in text(await ashford.slash(table.hall, "forage"))


async def test_a_revolt_is_suppressed_on_the_dm_s_word(table, ashford, dice):
    await ashford.slash(table.hall, "forage")
    for _ in range(3):
        await table.confirmed(ashford, "forage")
    dice.script("liege.revolt", 1)
    await table.dm.slash(table.desk, "clock pace", turn="season")
    await table.advance(4)
    assert "Revolt in Ashford" in table.read(table.chronicle)
    (choice,) = await ashford.autocomplete(table.hall, "suppress", "region", "")

    await ashford.slash(table.hall, "suppress", region=choice["value"], plan="Seize the leaders.")
    await table.fill(table.dm, table.waiting(table.desk)[0], "Edit", {"Troops lost": "4"})
    await table.dm.react(table.waiting(table.desk)[0], "✅")

    assert "The revolt in Ashford is over" in table.read(table.court("Ashford"))
    assert "Household: 16 light foot" in await table.sheet(ashford)
