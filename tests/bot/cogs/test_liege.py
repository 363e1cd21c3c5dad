"""The commands of LIEGE and of forces, on the bundled map."""

import pytest

from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.military.forces import HungryWeek, Muster, forces_of
from demesne_rules.realm.military.levies import take_the_field
from tests.harness.realm import ASHFORD
from tests.harness.table import text


async def begin(server, *systems):
    await server.dm.slash(
        server.hall, "campaign setup", scenario="The Marches", systems=" ".join(systems)
    )
    ashford, carrow = await server.seat("Ashford"), await server.seat("Carrow")
    # As a vassal, Ashford could never be Carrow's enemy.
    await server.arrange(lambda game: game.put(game.get(Domain, ASHFORD).with_(overlord=None)))
    return ashford, carrow


@pytest.fixture
async def rulers(server):
    return await begin(server, "liege")


async def suggested(who, table, command, option, **others):
    return [c["name"] for c in await who.autocomplete(table.hall, command, option, "", **others)]


async def test_a_raid_from_the_first_order_to_the_battle(server, rulers):
    table, (ashford, carrow) = server, rulers
    court = table.court("Ashford")
    await table.dm.slash(table.desk, "clock pace", turn="week")
    await ashford.slash(court, "force hire", count="30", arm="archers", name="Ravens")
    await table.advance(2)
    await ashford.slash(court, "forage")
    places = await suggested(ashford, table, "force move", "to")
    assert places[:4] == ["Ashford", "Carrow", "Dunmere", "Ashford Downs"]
    warning = await table.confirmed(ashford, "force move", to="The Chase", force="Ravens")
    assert "0101 → 0102 → 0202" in warning
    await table.confirmed(ashford, "force standing-order", force="Ravens")
    await table.advance(2)

    assert "The border of Carrow is crossed" in table.read(table.court("Carrow"))
    await table.confirmed(ashford, "forage", force="Ravens")
    before = table.state()
    assert "Torch The Chase?" in text(await ashford.slash(court, "torch", force="Ravens"))
    assert table.state()[0] == before[0]
    await table.confirmed(ashford, "torch", force="Ravens")

    assert "Fire in The Chase" in table.read(table.court("Carrow"))
    assert "The Chase: unrest 3" in await table.sheet(carrow)
    assert "Ravens" not in table.seen_by(carrow)
    assert "forages when low" in text(await ashford.slash(court, "force list"))
    assert "Ravens: 30 archers (in hex 0202" in text(await table.dm.slash(table.desk, "dm forces"))

    forces = await suggested(table.dm, table, "dm battle", "winner_force", winner="Ashford")
    assert forces == ["Household", "Ravens"]
    options = {"winner": "Ashford", "loser": "Carrow", "winner_losses": "4", "land": "The Chase"}
    await table.confirmed(table.dm, "dm battle", **options)
    sheet = await table.sheet(ashford)
    assert "Ravens: 26 archers" in sheet
    assert "The Chase: unrest 3" in sheet
    assert "Ashford has beaten Carrow" in table.read(table.chronicle)


async def test_recruiting_abroad_once_the_dm_allows_it(server, rulers):
    ashford, _ = rulers
    court = server.court("Ashford")
    await server.arrange(lambda game: game.put(forces_of(game, ASHFORD)[0].with_(hex="0202")))
    refused = await ashford.slash(court, "recruit", region="The Chase")
    assert "no region that you can recruit from" in text(refused)

    allow = {"setting": "liege.recruit_abroad", "value": "on"}
    await server.dm.slash(server.desk, "campaign settings", **allow)
    assert "The Chase" in await suggested(ashford, server, "recruit", "region")
    await server.confirmed(ashford, "recruit", region="The Chase")

    assert "53 light foot (in hex 0202)" in server.read(court)
    assert "Unrest in The Chase: 0 → 1" in server.read(server.court("Carrow"))


async def test_the_dm_s_commands_tell_a_player_nothing(server, rulers):
    _, carrow = rulers
    before = server.state()
    for command, options in (
        ("dm forces", {}),
        ("dm battle", {"winner": "Carrow"}),
        ("dm countryside", {"region": "Ashford Downs"}),
        ("dm countryside", {"region": "Ashford Downs", "unrest": 9}),
    ):
        assert "Only a DM" in text(await carrow.slash(server.hall, command, **options))
    assert await suggested(carrow, server, "dm battle", "loser_force", loser="Ashford") == []
    assert await suggested(carrow, server, "force split", "force", domain="Ashford") == []
    assert server.state() == before


async def test_a_winter_of_plague_and_diplomacy(server, rulers, dice):
    table, (ashford, carrow) = server, rulers
    court = table.court("Ashford")
    await table.dm.slash(table.desk, "clock pace", turn="season")
    dice.script("liege.plague", 6)
    dice.always["liege.plague_spread"] = 1
    await table.advance()

    assert await suggested(ashford, table, "quarantine", "region") == ["Ashford Downs"]
    assert "Ashford Downs: +1 unrest" in await table.confirmed(ashford, "quarantine")
    assert "Unrest in Ashford Downs: 0 → 1" in table.read(court)
    assert await suggested(ashford, table, "pact propose", "partner") == ["Carrow", "Dunmere"]
    await ashford.slash(court, "pact propose", partner="Carrow", kind="marriage", terms="@everyone")
    offer = table.prompt(table.court("Carrow"), "Ashford proposes a marriage")
    assert table.pinged(offer) == {carrow.id}
    await carrow.click(offer, label="Accept")
    await table.advance(2)

    assert "The marriage of Ashford and Carrow is sealed" in table.read(table.chronicle)
    assert "1 plague marker" in table.read(court).rpartition("The mood in Ashford")[2]
    assert "Marriage with Ashford: sealed" in text(await carrow.slash(table.hall, "pact list"))
    await table.confirmed(carrow, "pact end")
    assert "No pact" in text(await ashford.slash(court, "pact list"))


async def test_an_offer_is_taken_back_and_loses_its_buttons(server, rulers):
    table, (ashford, carrow) = server, rulers
    await ashford.slash(table.court("Ashford"), "pact propose", partner="Carrow")
    assert "No offer of yours" in text(
        await carrow.slash(table.hall, "withdraw-offer", to="Ashford")
    )
    assert table.waiting(table.court("Carrow"))
    await ashford.slash(table.court("Ashford"), "withdraw-offer", to="Carrow")
    assert "Ashford takes back its offer of an alliance" in table.read(table.court("Carrow"))
    assert not table.waiting(table.court("Carrow"))


async def test_a_policy_pays_for_recruits(server, rulers):
    table, (ashford, _) = server, rulers
    court = table.court("Ashford")
    assert "Feudal custom" in text(await ashford.slash(court, "policy"))
    await ashford.slash(court, "policy", text="Soldiers are paid.")
    request = table.prompt(table.desk, "Soldiers are paid.")
    await table.fill(table.dm, request, "Edit", {"Recruits are paid (on or off)": "on"})
    await table.dm.react(table.prompt(table.desk, "Soldiers are paid."), "✅")

    assert "Price: 214 gp" in await table.confirmed(ashford, "recruit", name="Downsmen")
    await table.advance()
    assert "Downsmen has mustered" in table.read(court)
    assert "Treasury: 786 gp" in await table.sheet(ashford)


async def test_the_dm_reads_and_sets_a_region(server, rulers):
    dm, desk = server.dm, server.desk
    await dm.slash(desk, "dm countryside", region="the chase", secure="no", unrest=4, plague=2)
    shown = text(await dm.slash(desk, "dm countryside", region="0202"))
    assert "unrest 4 (2 plague markers" in shown
    assert "Held securely: no" in shown
    assert "The DM rules on The Chase" in server.read(server.court("Carrow"))


async def test_a_small_forage_and_a_plan_against_rebels(server, rulers):
    ashford, _ = rulers
    assert "Taken: 1,500" in text(await ashford.slash(server.hall, "forage", supplies="1.5k"))
    await server.dm.slash(server.desk, "dm countryside", region="0101", rebels="90", unrest=5)
    await ashford.slash(server.hall, "suppress", plan="Offer a pardon.")
    await server.dm.react(server.prompt(server.desk, "The plan: Offer a pardon."), "✅")
    assert "Unrest in Ashford Downs: 5 → 2" in server.read(server.court("Ashford"))


async def test_forces_work_without_liege(server):
    ashford, _ = await begin(server, "dominion")
    court = server.court("Ashford")
    await ashford.slash(court, "force hire", count="10", arm="light horse")
    await server.arrange(lambda game: take_the_field(game, game.all(Muster)[0]))
    await ashford.slash(court, "force merge")
    await ashford.slash(court, "force split", count="4", arm="light horse", name="Scouts")
    await server.confirmed(ashford, "force disband", force="Household", arm="light foot")
    await server.confirmed(server.dm, "dm battle", loser="Ashford", loser_losses="1")

    listed = text(await ashford.slash(court, "force list"))
    assert "Household: 5 light horse (in hex 0101; morale 9; stance: hold; 50 gp a month" in listed
    assert "Scouts: 4 light horse" in listed
    await server.offer_every_command()
    for command in ("force standing-order", "policy", "pact list"):
        assert "switched off" in text(await ashford.slash(court, command))


async def test_the_map_shows_each_viewer_only_their_own_marks(server, rulers):
    ashford, carrow = rulers
    await ashford.slash(server.hall, "forage")
    assert "Ashford Downs: +1 unrest" in await server.confirmed(ashford, "forage")
    await server.confirmed(ashford, "torch")
    await server.dm.slash(server.desk, "dm countryside", region="Carrow Vale", plague=2)

    own, rival = [
        (await who.slash(server.hall, "map")).response.attachments[0].description.lower()
        for who in (ashford, carrow)
    ]

    assert "marks: unrest 3 in 0101, foraged ×2 in 0101, torched in 0101, plague 2 in 0201" in own
    assert "household (20 in 0101)" in own
    assert "plague" in rival
    assert not any(mark in rival for mark in ("unrest", "foraged", "torched"))


async def test_the_dm_rules_on_hunger_after_the_force_has_split(server, rulers):
    ashford, _ = rulers
    starved = {"hungry_weeks": (HungryWeek(week=0, days=7, morale=0),)}
    await server.arrange(lambda game: game.put(forces_of(game, ASHFORD)[0].with_(**starved)))
    await server.advance()
    await ashford.slash(server.hall, "force split", count="19", name="Dodgers")

    hunger = server.prompt(server.desk, "is starving")
    assert "Dodgers: 19 light foot" in text(hunger)
    await server.fill(server.dm, hunger, "Edit", {"Troops lost": "6"})
    await server.dm.react(server.prompt(server.desk, "is starving"), "✅")
    # Its 19 of the 20 bear 5.7 of the 6 losses.
    assert "Dodgers: 13 light foot" in await server.sheet(ashford)


async def test_hirelings_arrive_march_turn_home_and_go_unpaid(server, rulers, dice):
    ashford, _ = rulers
    court = server.court("Ashford")
    await ashford.slash(court, "force hire", count="100", name="Ravens")
    await server.advance()
    assert "Hirelings arrive in hex 0101" in server.read(court)
    await server.confirmed(ashford, "force move", to="The Chase", force="Ravens")
    assert "carried: 0 → 1,500" in server.read(court).lower()
    ruin = {"domain": "Ashford", "figure": "Treasury", "amount": "=0", "reason": "Thieves"}
    await server.dm.slash(server.desk, "dm adjust", **ruin)
    dice.script("war.unpaid_check", 4, 4)
    await server.advance()

    posts = server.read(court)
    assert "Ravens turns for home" in posts
    assert "Morale check: 8 against 7 (10% desert)" in posts
    assert "Ravens: 90 light foot" in await server.sheet(ashford)
    why = text(await ashford.slash(court, "domain why", figure="Morale of Ravens"))
    assert "An unpaid month" in why
