"""/relief, /settle, /tribute and a campaign with no DM, on the bundled map."""

from demesne_rules.realm.land.hexes import home_of
from demesne_rules.realm.land.settling import regions_to_settle
from demesne_rules.realm.money.treasury import move_cash
from tests.bot.cogs.test_liege import begin
from tests.harness.realm import ASHFORD
from tests.harness.table import text


async def test_money_buys_things_with_no_dm_to_ask(server):
    ashford, carrow = await begin(server, "dominion", "encounters", "liege")
    court, found = server.court("Ashford"), {}

    def look(game):
        move_cash(game, ASHFORD, 50_000_00, "A legacy")
        found.update(home=home_of(game, ASHFORD).id, free=regions_to_settle(game, ASHFORD)[0].name)

    await server.arrange(look)
    no_dm = {"setting": "approval.all_automatic", "value": "on"}
    await server.dm.slash(server.desk, "campaign settings", **no_dm)
    await server.dm.slash(server.desk, "dm countryside", region=found["home"], unrest=2)

    assert "2 → 1" in await server.confirmed(ashford, "relief")
    assert "1,000 gp" in await server.confirmed(
        ashford, "settle", region=found["free"], families="20"
    )
    assert f"{found['free']} is settled" in server.read(court)
    assert "5% more resource income" in await server.confirmed(
        ashford, "build project", project="mill"
    )
    assert "no coin comes" in text(await ashford.slash(server.hall, "domain deposit", amount="9"))

    terms = {"to": "Carrow", "they_pay": True, "tribute": "100", "months": 3}
    await ashford.slash(server.hall, "tribute propose", **terms)
    await carrow.click(server.prompt(server.court("Carrow"), "demands tribute"), label="Agree")
    await server.advance()
    sheet = await server.sheet(ashford)
    assert "Tribute from Carrow" in sheet
    assert "mill (5% more resource income" in sheet
    await server.confirmed(carrow, "tribute stop", partner="Ashford")
    assert "Carrow will pay no more tribute" in server.read(court)
