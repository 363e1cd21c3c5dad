"""A battle on the desk, as the DM and both rulers see it."""

from demesne_rules.realm.military.forces import Unit, raise_force
from tests.bot.cogs.test_liege import begin
from tests.harness.table import text
from tests.rules.realm.military.combat.test_fighting import ASHFORD, CARROW, HOST


def meet(game):
    raise_force(game, ASHFORD, "Host", *HOST, at="0202")
    game.put(raise_force(game, CARROW, "Guard", Unit(count=150), at="0202").with_(morale=8))


async def test_the_dm_weighs_a_plan_applies_the_battle_and_takes_it_back_exactly(server):
    ashford, carrow = await begin(server, "dominion")
    server.dice.script("war.attack", 4, 5)
    server.dice.script("war.defence", 2, 3)
    await server.arrange(meet)
    order = {"target": "0202", "force": "Host", "plan": "Take the ford by night"}
    await server.confirmed(ashford, "force attack", **order)
    card = server.prompt(server.desk, "Attacker's chance")
    assert "Take the ford by night" in text(card)
    assert "✅ let the result stand · ❌ call the battle off" in text(card)
    assert "in a battle" in text(await ashford.slash(server.hall, "force split", force="Host"))

    await server.fill(server.dm, card, "Edit", {"For plans: + helps the attacker, − hinders": "+1"})
    card = server.prompt(server.desk, "plan +1")
    before = server.state()
    await server.dm.react(card, "✅")
    assert "120 → 114" in server.read(server.court("Ashford"))
    assert "Ashford has beaten Carrow at" in server.seen_by(carrow)
    assert "ford by night" not in server.seen_by(carrow)

    await server.undo()
    assert server.state() == before
    assert server.prompt(server.desk, "plan +1")
