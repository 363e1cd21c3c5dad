import re

import pytest

from demesne_bot.demo.server import labels
from demesne_rules.systems.dominion.events.plans import Plan
from tests.harness.table import form_values, raw, text


async def test_a_founding_waits_for_the_dm(table):
    player = table.join("player")
    reply = await player.slash(table.hall, "domain found", name="Ashford")

    assert reply.ephemeral
    assert "on the DM's desk" in text(reply)
    (prompt,) = table.waiting(table.desk)
    assert [reaction.emoji for reaction in prompt.reactions] == ["✅", "❌"]
    assert table.pinged(prompt) == {table.guild.roles["Demesne DM"].id}
    assert "court-ashford" not in table.guild.channels
    assert "You rule no domain yet" in await table.sheet(player)


async def test_approval_gives_a_private_court_and_a_rolled_domain(table, ashford):
    court = table.court("Ashford")
    assert table.can_read(ashford, court)
    assert table.can_read(table.dm, court)
    assert not table.can_read(table.join("rival"), court)
    assert "Ashford is founded" in table.read(table.chronicle)
    assert f"Approved · {table.dm.mention}" in table.read(table.desk)
    assert not table.waiting(table.desk)
    sheet = await table.sheet(ashford)
    for line in (
        "People: 3,000 (600 families)",
        "Treasury: 1,000 gp",
        "Services: 5,400 gp",
        "hex 0101, hills, borderlands",
        "Title: Baron (independent)",
        "Confidence: 250",
        "Household: 20 light foot",
    ):
        assert line in sheet


async def test_the_dm_can_edit_a_founding(table):
    player = table.join("player")
    await player.slash(table.hall, "domain found", name="Ashford")
    values = {
        "Name of the domain": "Elm",
        "Terrain": " Swamp",
        "Families": "1,200",
        "Treasury": "2k",
    }

    await table.fill(table.dm, table.waiting(table.desk)[0], "Edit", values)
    await table.dm.react(table.waiting(table.desk)[0], "✅")

    sheet = await table.sheet(player)
    assert all(part in sheet for part in ("Elm", "swamp", "1,200 families", "Treasury: 2,000 gp"))


async def test_a_refused_player_is_told_in_private(table):
    player = table.join("player")
    await player.slash(table.hall, "domain found", name="Ashford")

    await table.dm.react(table.waiting(table.desk)[0], "❌")

    assert "turned down your request to found Ashford" in table.read(player.user.dm_channel)
    assert "Ashford" not in table.read(table.chronicle)


async def test_a_request_lapses_after_two_whole_turns(table):
    player = table.join("player")
    await player.slash(table.hall, "domain found", name="Ashford")

    await table.advance(2)
    assert table.waiting(table.desk)
    await table.advance()

    assert not table.waiting(table.desk)
    assert "has lapsed" in table.read(player.user.dm_channel)


async def test_a_name_is_checked_again_on_approval(table):
    for name in ("first", "second"):
        await table.join(name).slash(table.hall, "domain found", name="Ashford")
    first, second = table.waiting(table.desk)

    await table.dm.react(first, "✅")
    await table.dm.react(second, "✅")

    assert "already a domain called Ashford" in text(table.current(second))
    (again,) = table.waiting(table.desk)
    assert form_values(await table.dm.click(again, label="Edit"))["Name of the domain"] == "Ashford"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        (" ASHFORD ", "already a domain called Ashford"),
        ("***", "at least one letter or digit"),
    ],
)
async def test_a_bad_name_is_refused(table, ashford, name, cause):
    before = table.state()
    assert cause in text(await table.join("rival").slash(table.hall, "domain found", name=name))
    assert table.state() == before


async def test_one_player_cannot_flood_the_desk(table):
    player = table.join("player")
    replies = [await player.slash(table.hall, "domain found", name=name) for name in "AABCD"]

    assert "already on the DM's desk" in text(replies[1])
    assert "3 of your requests are waiting" in text(replies[4])
    assert len(table.waiting(table.desk)) == 3


async def test_a_name_stays_text(table):
    name = f"@everyone **x** [a](b) {table.dm.mention}"
    player = await table.found(name)

    news = table.posts(table.chronicle)[-1]
    assert not table.pinged(news)
    assert not re.search(r"@everyone|(?<!\\)[*\[<]", raw(news))
    assert name in (await table.sheet(player)).replace("\u200b", "")


async def test_a_scenario_s_domain_is_the_dm_s_until_a_player_takes_it(server, dice):
    await server.dm.slash(server.hall, "campaign setup", scenario="The Marches")
    await server.dm.slash(server.desk, "dm ruler", domain="Ashford", temperament="none")
    await server.arrange(lambda game: [game.remove(plan) for plan in game.all(Plan)])
    dice.report(22)
    await server.advance()
    assert "Statement of Ashford" in server.read(server.desk)
    await server.dm.react(server.waiting(server.desk)[0], "✅")
    player = server.join("player")
    offered = await player.autocomplete(server.hall, "domain found", "name", "ash")
    assert [choice["name"] for choice in offered] == ["Ashford"]

    await player.slash(server.hall, "domain found", name="ashford")
    await server.dm.react(server.waiting(server.desk)[-1], "✅")

    assert "sworn to Carrow" in await server.sheet(player)
    assert not server.waiting(server.desk)
    (decision,) = server.waiting(server.court("Ashford"))
    assert "Send troops" in labels(decision)
