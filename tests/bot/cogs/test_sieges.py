"""/siege and /peace, on the bundled map."""

from demesne_rules.realm.land.hexes import home_of
from demesne_rules.realm.military.forces import Unit, raise_force
from tests.bot.cogs.test_liege import begin
from tests.harness.realm import ASHFORD, CARROW
from tests.harness.table import text


async def at_the_gates(server):
    ashford, carrow = await begin(server, "dominion")
    await server.dm.slash(server.desk, "clock pace", turn="week")
    await server.arrange(
        lambda game: raise_force(
            game, ASHFORD, "Host", Unit(count=900), at=home_of(game, CARROW).id
        )
    )
    server.dice.always["war.siege"] = 1
    assert "This means war with Carrow" in await server.confirmed(ashford, "siege lay")
    return ashford, carrow


async def test_a_siege_ends_in_plunder_surrender_and_annexation(server):
    ashford, carrow = await at_the_gates(server)
    court = server.court("Ashford")
    assert "/siege relieve" in server.read(server.court("Carrow"))
    assert "Ashford against Carrow" in text(await carrow.slash(server.hall, "siege list"))
    await server.advance()
    odds = text(await ashford.slash(server.hall, "siege assault"))
    assert "Your chance in an assault: 100.0%" in odds
    assert "The gates stay shut" in server.read(court)
    await server.confirmed(carrow, "siege surrender")
    await server.advance()
    assert "It could be plundered for" in server.read(court)
    assert "1 month of" in await server.confirmed(ashford, "siege plunder")

    await server.confirmed(carrow, "peace surrender")
    await ashford.click(server.prompt(court, "The fate of Carrow"), label="Annex it")
    assert "Ashford annexes Carrow" in server.read(court)
    assert "You rule no domain" in await server.sheet(carrow)
    await server.undo()
    assert "Treasury" in await server.sheet(carrow)


async def test_a_siege_is_lifted_and_peace_is_made(server):
    ashford, carrow = await at_the_gates(server)
    court = server.court("Ashford")
    assert (
        "attack"
        in text(await carrow.slash(server.hall, "siege relieve", force="Household")).lower()
    )
    await server.confirmed(ashford, "siege lift")
    await server.confirmed(carrow, "peace offer", words="Let us talk.")
    await ashford.click(server.prompt(court, "Let us talk."), label="Accept")
    assert "The war between Carrow and Ashford is over" in server.read(court)
    assert "At war" not in await server.sheet(ashford)
