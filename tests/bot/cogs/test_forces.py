"""The commands of forces, under rules that have no forage."""

from tests.bot.cogs.test_liege import begin
from tests.harness.table import text


async def test_a_levy_marches_fights_and_is_paid_off_under_dominion_alone(server):
    ashford, _ = await begin(server, "dominion")
    court, army = server.court("Ashford"), {"force": "Peasant army"}
    await server.dm.slash(server.desk, "clock pace", turn="week")
    await server.confirmed(ashford, "fealty call-to-arms")
    quote = await server.confirmed(ashford, "muster", peasants="100")
    assert "200 gp a month" in quote
    assert "All income" in quote

    warning = await server.confirmed(ashford, "force move", to="The Chase", **army)
    assert "Enters Carrow" in warning
    assert "Food" not in warning
    assert "marching to 0202" in await server.sheet(ashford)
    await server.advance(2)
    assert "The border of Carrow is crossed" in server.read(server.court("Carrow"))
    assert not [post for post in server.waiting(server.desk) if "border" in text(post)]

    sides = {"winner": "Ashford", "loser": "Carrow", "winner_force": "Peasant army"}
    await server.confirmed(server.dm, "dm battle", winner_losses="40", **sides)
    assert "3,000 → 2,960" in server.read(court)
    assert "120 gp" in await server.confirmed(ashford, "force disband", **army)
    await server.advance(2)
    assert "−120 gp" in server.read(court)


async def test_an_attack_from_the_order_to_the_battle(server):
    ashford, carrow = await begin(server, "liege")
    await server.dm.slash(server.desk, "clock pace", turn="month")
    await carrow.slash(server.hall, "force stance", stance="engage")
    await ashford.slash(server.hall, "forage")
    warning = await server.confirmed(ashford, "force attack", target="Carrow", plan="At dawn.")
    for part in ("This means war with Carrow", "Route", "Food", "Your chance", "At dawn."):
        assert part in warning
    listed = text(await ashford.slash(server.hall, "force list"))
    assert "to attack Carrow there, with your plan; morale 9; stance: hold" in listed

    await server.advance()
    assert "waits for the DM" in text(await ashford.slash(server.hall, "force list"))
    assert "At dawn." not in server.seen_by(carrow)
    await server.dm.react(server.prompt(server.desk, "At dawn."), "✅")
    assert "waits for the DM" not in text(await ashford.slash(server.hall, "force list"))
