import pytest

from demesne_rules.realm.land.grid import read_place
from demesne_rules.systems.holdings.building.orders import BuildSettlement
from demesne_rules.systems.holdings.settings import HoldingsSettings
from tests.harness.table import text

HOME = "0404"
RING = [place.id for place in read_place(HOME).neighbours()]


@pytest.fixture
async def ruler(server):
    """Ashford's player, alone with the holdings rules on a blank map."""
    await server.dm.slash(server.hall, "campaign setup", systems="holdings")
    return await found(server, "Ashford")


async def found(server, name):
    player = server.join(f"{name.lower()}-player")
    server.dice.script("land.terrain", 1)
    await player.slash(server.hall, "domain found", name=name)
    await server.dm.react(server.prompt(server.desk, f"Founding of {name}"), "✅")
    return player


async def deposit(server, ruler, amount):
    await ruler.slash(server.hall, "domain deposit", amount=amount)
    await server.dm.react(server.prompt(server.desk, "A deposit"), "✅")


async def begin_settlements(server, *labels):
    """The same orders as /build settlement gives, without a round trip for each."""
    orders = [BuildSettlement(domain="Ashford", hex=label) for label in labels]
    await server.arrange(lambda game: [order.carry_out(game) for order in orders])


def described(reply):
    return reply.response.attachments[0].description


async def test_a_wooden_fort_grows_into_a_town(server, ruler, dice):
    # A 9 is Locality at +3 and at +2.
    dice.always["holdings.hazard"] = 9
    await deposit(server, ruler, "300k")
    assert "Price: 45,000 gp" in await server.confirmed(ruler, "build fort", kind="stone tower")
    await server.advance()
    assert "Territory: 7 hexes" in await server.sheet(ruler)

    await server.confirmed(ruler, "build settlement", hex=HOME)
    await begin_settlements(server, HOME, HOME, *RING * 3)
    await server.advance()
    await begin_settlements(server, HOME, *RING[1:])
    await server.advance()
    refusal = text(await ruler.slash(server.hall, "build settlement", kind="town", hex=HOME))
    assert "needs 6 Villages in range; 5 count" in refusal

    await server.confirmed(ruler, "build settlement", kind="village")
    await server.advance()
    await server.confirmed(ruler, "build settlement", name="Elmford")
    assert "clock 0 of 4" in text(await ruler.slash(server.hall, "build list"))
    await server.advance()

    sheet = await server.sheet(ruler)
    # The tower with 450 laborers, 21 Hamlets with 20 each, six Villages with 580 in all.
    left = 302_600 - 58_500 - 54_600 - 77_400 - 10_000 - 50_000
    for words in ("D4, borderlands", "1 Town, 6 Villages, 21 Hamlets", "People: 15,000"):
        assert words in sheet
    assert f"Treasury: {left:,} gp" in sheet
    assert "XP: 250,500" in sheet
    assert "Ashford rises to D4" in server.read(server.court("Ashford"))
    picture = described(await ruler.slash(server.hall, "map", zone="Elmford"))
    assert "Zone as a Town 7" in picture


async def test_a_new_domain_can_pay_for_a_hamlet_and_its_map_grows(server, ruler):
    sheet = await server.sheet(ruler)
    assert "People: 0" in sheet
    assert "wilderness" in sheet
    assert "Treasury: 2,600 → 0 gp" in await server.confirmed(ruler, "build settlement")

    options = {"kind": "major castle", "garrison": "250", "mounted": True}
    await server.dm.slash(server.desk, "dm fort", hex=HOME, **options)
    assert "Territory: 91 hexes" in await server.sheet(ruler)
    assert "Defended 91" in described(await ruler.slash(server.hall, "map", reach=HOME))
    assert "Wooden Fort" in await server.sheet(await found(server, "Carrow"))


async def test_threats_and_crises_go_by_the_desk(server, ruler, dice):
    court = server.court("Ashford")
    dice.script("holdings.hazard", 4, 7, 5, 12)
    dice.script("holdings.threat", 15)
    dice.script("holdings.crisis", 1)
    await server.advance()
    assert "Treasury: 2,600 → 2,550 gp" in server.read(court)
    assert "campfires" not in server.seen_by(ruler)

    for title in ("Too many campfires", "The short bushel"):
        await server.dm.react(server.prompt(server.desk, title), "✅")
    dice.always |= {"war.attack": 6, "war.defence": 1}
    await ruler.click(server.prompt(court, "campfires"), label="Turn out the garrison")
    assert "Too many campfires (Ashford): met" in server.read(court)
    forts = text(await ruler.slash(court, "fort list"))
    assert "Garrison: 19 on foot" in forts
    assert "Crisis: The short bushel" in forts

    await ruler.click(server.prompt(court, "bushel"), label="Hear it in person")
    await server.dm.react(server.prompt(server.desk, "bushel"), "✅")
    assert "The short bushel (Ashford): resolved" in server.read(court)


async def test_a_rival_sees_the_fort_but_not_its_garrison_reach_or_projects(server, ruler):
    rival = await found(server, "Carrow")
    options = {"kind": "stone tower", "name": "Greywatch", "garrison": "37", "mounted": True}
    await server.dm.slash(server.desk, "dm fort", hex=HOME, **options)
    await server.dm.slash(server.desk, "dm land", hex="0403", cleared=False)
    await deposit(server, ruler, "5000")
    await server.confirmed(ruler, "build road", to="0406")

    own = described(await ruler.slash(server.hall, "map", reach="greywatch"))
    assert "Defended 18, Influence only 1" in own
    assert "Being built in 0404" in own
    theirs = described(await rival.slash(server.hall, "map"))
    assert "Fort Stone Tower in 0404" in theirs
    assert "Being built" not in theirs
    assert "no fort of yours" in text(await rival.slash(server.hall, "map", reach=HOME))
    assert [c["name"] for c in await rival.autocomplete(server.hall, "map", "reach", "")] == [
        "Wooden Fort (1104)"
    ]
    assert "Only a DM" in text(await rival.slash(server.hall, "dm fort", hex=HOME, kind="none"))

    await ruler.slash(server.hall, "fort claim")
    await server.dm.react(server.prompt(server.desk, "claims hex 0403"), "✅")
    assert "Territory: 19 hexes" in await server.sheet(ruler)
    assert "Returned: 650 gp" in await server.confirmed(
        ruler, "build cancel", project="Road in hex 0406"
    )
    await server.undo()
    assert "Road in hex 0406" in await server.sheet(ruler)


async def test_a_party_shares_a_domain(server, ruler):
    friend, court = server.join("Bea"), server.court("Ashford")
    await server.confirmed(ruler, "domain invite", player=friend)
    assert not server.can_read(friend, court)
    await friend.slash(server.hall, "domain join")
    assert server.can_read(friend, court)
    assert not server.waiting(server.desk)
    assert "left to you" in text(await friend.slash(court, "fort maintain", automatic=False))

    await server.confirmed(friend, "domain leave")
    assert not server.can_read(friend, court)


async def test_trade_taxes_levies_vassals_and_retirement(server, ruler, dice):
    hall, rival = server.hall, await found(server, "Carrow")
    await server.arrange(lambda game: game.put(HoldingsSettings(levy_percent=20)))
    await server.dm.slash(server.desk, "dm land", hex=HOME, hamlets=3)
    await server.dm.slash(server.desk, "dm fort", hex="0101", kind="manorhouse", holder="Ashford")
    await ruler.slash(hall, "trade offer", partner="Carrow")
    await rival.click(server.prompt(server.court("Carrow"), "offers"), label="Agree")
    assert "Trades with: Carrow" in await server.sheet(ruler)
    await server.confirmed(rival, "trade end", partner="Ashford")

    dice.script("holdings.requisition", 1)
    reply = text(await ruler.slash(hall, "requisition", what="a crossbow", value="25"))
    assert "provides a crossbow" in reply
    assert "Tries left this turn: 3" in reply
    assert "leaves 10 more" in text(await ruler.slash(hall, "fort levy", count="11", fort=HOME))
    assert "Garrison: 10" in text(await ruler.slash(hall, "fort garrison", fort="0101", count="10"))

    await server.confirmed(ruler, "fort entrust", fort="0101", to="Westmark")
    await server.dm.react(server.prompt(server.desk, "would entrust"), "✅")
    await server.confirmed(ruler, "fort retire", character="Brand", level=5)
    await server.dm.react(server.prompt(server.desk, "would retire"), "✅")
    assert "Ashford passes to Brand" in server.read(server.chronicle)
    assert not server.can_read(ruler, server.court("Ashford"))
    reply = await ruler.slash(hall, "requisition", what="a mule", value="8", retired="Ashford")
    assert "on the DM's desk" in text(reply)
