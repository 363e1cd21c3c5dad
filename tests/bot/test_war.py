"""Two players fight a whole war, and the DM only reacts."""

import pytest
import tomli_w

from demesne_rules.realm.settings import CampaignSettings
from tests.harness.table import text

DEFAULT = ["dominion", "encounters", "liege"]


def scenario(systems):
    """Ashford's Host stands at the border, where Carrow's Guard holds the hills before its fort."""
    downs = {"terrain": "plains", "region": "The Downs", "domain": "Ashford"}
    vale = {"terrain": "plains", "region": "The Vale", "domain": "Carrow"}
    hexes = [
        downs | {"hex": "0101", "families": 900, "fort": "stronghold"},
        downs | {"hex": "0201", "families": 100},
        vale | {"hex": "0301", "families": 100, "terrain": "hills"},
        vale | {"hex": "0401", "families": 600, "fort": "wooden fort"},
        *({"hex": f"0{n}02", "terrain": "forest", "region": "The Weald"} for n in range(1, 5)),
    ]
    host = {"heavy foot": 100, "heavy horse": 20, "wagons": 12}
    forces = {
        "Ashford": [{"name": "Host", "hex": "0201", "troops": host}],
        "Carrow": [
            {"name": "Guard", "hex": "0301", "troops": {"light foot": 150}},
            {"name": "Bowmen", "hex": "0401", "troops": {"archers": 10}},
        ],
    }
    file = {
        "name": "The Border",
        "systems": systems,
        "hexes": hexes,
        "settings": {"campaign": {"hex_miles": 6}, "dominion": {"events": "manual"}},
        "domains": [{"name": n, "treasury": 5000, "forces": f} for n, f in forces.items()],
    }
    return "border.toml", tomli_w.dumps(file).encode()


async def begin(server, systems):
    await server.dm.slash(server.hall, "campaign setup", file=scenario(systems))
    rulers = await server.seat("Ashford"), await server.seat("Carrow")
    await server.dm.slash(server.desk, "clock pace", turn="week")
    server.dice.always |= {"war.siege": 1, "war.morale_check": 1}
    return rulers


@pytest.mark.parametrize(
    "systems", [DEFAULT, ["holdings"], [*DEFAULT, "holdings", "mandate"]], ids=" ".join
)
async def test_a_war_from_the_first_sighting_to_a_siege_and_a_peace(server, systems):
    ashford, carrow = await begin(server, systems)
    ours, theirs = server.court("Ashford"), server.court("Carrow")
    await server.advance()
    assert "Troops of Carrow in 0301: about" in server.read(ours)

    order = {"target": "0301", "force": "Host", "plan": "At dawn, from the woods."}
    warning = await server.confirmed(ashford, "force attack", **order)
    assert "This means war with Carrow" in warning
    assert "starts no war" not in warning
    assert "Your chance in the field: 44.4% to 66.4%" in warning
    assert "Ashford makes war on Carrow" in server.read(theirs)

    server.dice.script("war.attack", 4, 5)
    server.dice.script("war.defence", 2, 3)
    await server.advance()
    # Strength 280 against 150 is +1, and so are the hills.
    battle = server.prompt(server.desk, "Attacker's chance: 44.4%")
    assert "in a battle" in text(await carrow.slash(server.hall, "force disband", force="Guard"))
    await server.dm.react(battle, "✅")
    assert "Troops in Host: 120 → 114" in server.read(ours)
    assert "Troops in Guard: 150 → 128" in server.read(theirs)
    assert "Host: 95 heavy foot, 19 heavy horse" in await server.sheet(ashford)
    assert "Guard: 128 light foot (in hex 0401)" in await server.sheet(carrow)
    assert "Ashford has beaten Carrow at The Vale" in server.read(server.chronicle)

    await server.confirmed(ashford, "force attack", target="Carrow", force="Host")
    await server.advance(2)
    assert "Ashford besieges The Vale (hex 0401)" in server.read(server.chronicle)
    assert "The gates stay shut" in server.read(theirs)

    await server.confirmed(carrow, "peace offer", words="Enough.")
    await ashford.click(server.prompt(ours, "Enough."), label="Accept")
    await server.advance()
    assert "The siege of The Vale (hex 0401) is over" in server.read(theirs)
    assert "Host reaches" in server.read(ours)
    assert "At war" not in await server.sheet(ashford)
    assert "from the woods" not in server.seen_by(carrow)
    assert "Guard" not in server.seen_by(ashford)
    assert not server.waiting(server.desk)


async def test_the_rules_have_a_page_on_war_that_leads_to_the_rest(server):
    ashford, _ = await begin(server, ["holdings"])
    page = text(await ashford.slash(server.hall, "rules", topic="war"))
    assert page.startswith("Waging war\n")
    assert "Battles · Morale and desertion · Walls and sieges" in page
    assert text(await ashford.slash(server.hall, "rules")).count("The realm") == 1


async def test_without_dice_only_the_dm_s_own_word_decides_a_battle(server):
    ashford, carrow = await begin(server, DEFAULT)
    await server.arrange(lambda game: game.put(game.one(CampaignSettings).with_(battle_dice=False)))
    await server.confirmed(ashford, "force attack", target="0301")
    await server.advance()
    await server.dm.react(server.prompt(server.desk, "Attacker's chance"), "✅")
    assert "has beaten" not in server.read(server.chronicle)
    await server.dm.react(server.prompt(server.desk, "Attacker's chance"), "❌")
    assert "No battle at The Vale" in server.read(server.court("Carrow"))

    await server.confirmed(ashford, "force attack", target="0301")
    card = server.prompt(server.desk, "Attacker's chance")
    await server.fill(server.dm, card, "Edit", {"Winner: dice, attacker or defender": "defender"})
    await server.dm.react(server.prompt(server.desk, "Attacker's chance"), "✅")
    assert "Carrow has beaten Ashford" in server.read(server.chronicle)
    assert "Guard: 143 light foot (in hex 0301)" in await server.sheet(carrow)
