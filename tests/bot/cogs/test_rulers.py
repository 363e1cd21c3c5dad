"""The bot's rulers, as the DM and an absent player see them."""

import re

from demesne_rules.realm.domains.domains import called
from demesne_rules.realm.land.hexes import Region
from demesne_rules.realm.npc.rivals.tables import RivalTables
from tests.harness.crowd import crowded
from tests.harness.table import text

QUIET = '[settings.dominion]\nevents = "manual"'


def rise(game):
    game.put(game.all(Region)[0].with_(rebels=100))


async def test_the_dm_reads_what_a_ruler_intends_and_then_a_line_for_each_deed(server):
    dm, realm = server.dm, crowded(1, QUIET, "caretaker")
    await dm.slash(server.hall, "campaign setup", file=realm, systems="dominion liege")
    await server.arrange(rise)

    intent = text(await dm.slash(server.desk, "dm ruler", domain="Ashford"))
    refused = text(await server.join("stranger").slash(server.hall, "dm ruler", domain="Ashford"))
    await server.advance()
    await dm.slash(server.desk, "dm ruler", domain="Ashford", temperament="none")

    assert "Ruled by: a caretaker" in intent
    assert "light foot: without them, the chance against the rebels" in intent
    assert "Only a DM" in refused
    (line,) = [row for row in server.read(server.desk).splitlines() if "Ashford hired" in row]
    assert "the chance against the rebels" in line
    assert "Statement of Ashford" not in line
    assert "Statement of Ashford" in server.read(server.desk)
    assert "Ashford hires" not in server.read(server.desk)
    assert "Ashford: you, by hand" in text(await dm.slash(server.desk, "dm ruler"))


async def test_a_player_can_refuse_a_caretaker_and_the_dm_can_appoint_one(table, ashford):
    offer = await ashford.slash(table.court("Ashford"), "domain away")
    assert "Leave Ashford to a caretaker until further notice?" in text(offer)
    await ashford.click(offer.response, label="Go without a caretaker")
    assert "standing orders, while" in text(await table.dm.slash(table.desk, "dm ruler"))

    await table.confirmed(table.dm, "domain away", domain="Ashford")

    assert "A caretaker sees to the rest" in table.read(table.court("Ashford"))
    assert "a caretaker, while" in text(await table.dm.slash(table.desk, "dm ruler"))


async def test_a_ruler_answers_in_its_own_words_and_the_dm_reads_its_memory(table, ashford):
    await table.found("Carrow")
    await table.arrange(lambda game: game.put(called(game, "Carrow").with_(players=())))
    await table.dm.slash(table.desk, "dm ruler", domain="Carrow", temperament="warlord")
    await ashford.slash(table.hall, "tribute propose", to="Carrow", coin="100", they_pay=True)
    assert not table.waiting(table.desk)
    assert "Ashford demands tribute" in text(await table.dm.slash(table.desk, "inbox"))
    await table.advance()

    news = table.read(table.court("Ashford"))
    assert "Carrow declines tribute" in news
    assert any(line in news for line in RivalTables.printed().voices["warlord"]["unafraid"])
    mind = text(await table.dm.slash(table.desk, "dm ruler", domain="Carrow"))
    assert "Ashford demanded tribute: regard −2" in mind


async def test_a_dilemma_says_what_each_answer_does_and_the_sheet_bears_it_out(table, ashford):
    await table.dm.slash(
        table.desk, "campaign settings", setting="campaign.dilemmas", value="Always"
    )
    table.dice.script("dilemma.check", 1)
    table.dice.script("dilemma.card", 1)
    await table.advance()
    prompt = table.prompt(table.court("Ashford"), "A banker bids for your taxes")
    (gain,) = re.findall(r"Take his money: Coin gained ([\d,]+) gp · Unrest \+4", text(prompt))

    await ashford.click(prompt, label="Take his money")

    assert "The chests arrive at once" in table.read(table.court("Ashford"))
    assert f"+{gain} gp" in text(await ashford.slash(table.hall, "domain ledger"))
    assert "unrest 4" in await table.sheet(ashford)
