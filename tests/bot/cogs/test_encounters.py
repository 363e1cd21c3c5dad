"""The commands of the encounter rules, as players and the DM use them."""

from demesne_bot.demo.server import labels
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.systems.encounters.visitors.favours import owe_favour
from tests.harness.table import form_values, text


async def publish(table, kind, title, **options):
    """The DM calls for an encounter in Ashford and approves it. Returns the ruler's prompt."""
    await table.dm.slash(table.desk, "dm event", domain="Ashford", event=kind, **options)
    await table.dm.react(table.prompt(table.desk, title), "✅")
    return table.prompt(table.court("Ashford"), title)


async def suggested(who, channel, command, option, **options):
    return [c["value"] for c in await who.autocomplete(channel, command, option, "", **options)]


async def take_quest(table, ruler, dice, kind, title):
    """For 600 gp."""
    dice.script("encounters.reward", 1)
    dice.script("encounters.amount", 1, 2, 3)
    await ruler.click(await publish(table, kind, title), label="Accept")


async def test_a_build_quest_is_finished_by_its_project(table, ashford, dice):
    court = table.court("Ashford")
    dice.script("encounters.target", 2)
    await take_quest(table, ashford, dice, "build", "A petition")
    assert "Build a watchtower\nReward: 600 gp\n12 weeks left" in text(
        await ashford.slash(court, "quests")
    )
    assert (await suggested(ashford, court, "build project", "project"))[:2] == [
        "watchtower",
        "shrine",
    ]

    begun = await ashford.slash(court, "build project", project="watchtower")

    assert "Services: 5,400 → 4,400 gp" in text(begun)
    assert "Watchtower in hex 0101: 4 weeks to go" in text(await ashford.slash(court, "build list"))
    await table.advance()
    assert "Watchtower in hex 0101: finished" in table.read(court)
    assert "Quest: Build a watchtower\nTreasury: 1,000 → 1,600 gp" in table.read(court)
    assert "None at present" in text(await ashford.slash(court, "quests"))


async def test_a_project_is_cancelled_after_a_warning(table, ashford):
    court = table.court("Ashford")
    await ashford.slash(court, "build project", project="Bridge", hex="101")
    assert await suggested(ashford, court, "build cancel", "project") == ["Bridge in hex 0101"]

    warning = await ashford.slash(court, "build cancel")
    assert "Returned: 2,000 gp" in text(warning)
    await ashford.click(warning.response, label="Confirm")

    assert "Services: 3,400 → 5,400 gp" in table.read(court)
    assert "Bridge" not in await table.sheet(ashford)


async def test_the_dm_prices_a_project_that_is_not_on_the_list(table, ashford):
    court = table.court("Ashford")
    await ashford.slash(court, "build project", project="*library* @everyone")
    await table.fill(table.dm, table.prompt(table.desk, "library"), "Edit", {"Cost": "1.5k"})
    await table.dm.react(table.prompt(table.desk, "library"), "✅")

    await ashford.click(table.prompt(court, "Cost: 1,500 gp"), label="Build it")

    assert "*library* @\u200beveryone in hex 0101: 4 weeks to go" in await table.sheet(ashford)


async def test_quests_are_their_court_s_and_the_dm_s_to_see(table, ashford, dice):
    carrow = await table.found("Carrow")
    await take_quest(table, ashford, dice, "sabotage", "A quiet word")

    everything = await table.dm.slash(table.hall, "quests")

    assert everything.ephemeral
    assert "Ashford: Sabotage " in text(everything)
    assert " of Carrow" in text(everything)
    assert "None at present" in text(await carrow.slash(table.hall, "quests"))
    assert "do not rule" in text(await carrow.slash(table.hall, "quests", domain="Ashford"))
    assert not await suggested(carrow, table.hall, "dm quest", "quest", domain="Ashford")
    assert "Sabotage" not in table.seen_by(carrow)


async def test_a_ruler_claims_a_quest_and_the_dm_marks_it_failed(table, ashford, dice):
    court = table.court("Ashford")
    await take_quest(table, ashford, dice, "host", "An occasion")
    await ashford.slash(court, "domain quest-done", how="We had a maypole.")
    claim = table.prompt(table.desk, "We had a maypole.")
    assert "waiting for the DM" in text(await ashford.slash(court, "quests"))

    await table.dm.slash(table.desk, "dm quest", domain="Ashford", outcome="failed", words="No.")

    assert "A quest has failed\nNo." in table.read(court)
    assert not table.current(claim).components


async def test_an_ignored_lair_is_cleared_later(table, ashford, dice):
    court = table.court("Ashford")
    dice.script("encounters.number", 2, 2)
    await ashford.click(await publish(table, "lair", "A lair", creature="ogre"), label="Ignore")
    assert await suggested(ashford, court, "domain clear-lair", "hex") == ["0101"]

    await ashford.slash(court, "domain clear-lair", how="Smoke them out.")
    ruling = table.prompt(table.desk, "Against: four ogres")
    await table.fill(table.dm, ruling, "Edit", {"Troops lost": "5", "Coin gained": "80"})
    await table.dm.react(table.prompt(table.desk, "four ogres"), "✅")

    assert "Troops lost: 5\nTreasury: 1,000 → 1,080 gp" in table.read(court)
    assert "lair" not in (await table.sheet(ashford)).lower()


async def test_a_captive_goes_on_the_sheet_and_can_be_crossed_off(table, ashford, dice):
    court, captive = table.court("Ashford"), "A lone wyvern, held captive"
    report = await publish(table, "lost", "Stranded", creature="wyvern")
    assert labels(report) == ["Capture", "Study", "Keep watch", "Ignore", "Other orders…"]
    dice.always |= {"war.attack": 6, "war.defence": 1}
    await ashford.click(report, label="Capture")
    assert await suggested(ashford, court, "domain use", "item") == [captive]

    warning = await ashford.slash(court, "domain use", how="A gift for the king.")
    await ashford.click(warning.response, label="Confirm")

    assert f"A gift for the king.\n\nCrossed off: {captive}" in table.read(table.desk)
    assert "wyvern" not in await table.sheet(ashford)


async def test_the_sage_s_map_leads_to_its_treasure(table, ashford, dice):
    dice.script("encounters.price", 1, 1)
    dice.script("encounters.item", 3)
    await ashford.click(await publish(table, "sage", "A sage"), label="Accept")
    await ashford.slash(table.hall, "domain use")
    await table.dm.react(table.prompt(table.desk, "Following: Map to the Carpet of Flying"), "✅")
    assert "Belongings\nCarpet of Flying" in await table.sheet(ashford)


async def test_the_bard_s_two_visitors_reach_the_ruler_as_a_choice(table, ashford, dice):
    court = table.court("Ashford")
    dice.script("encounters.price", 1, 1)
    await ashford.click(await publish(table, "bard", "A bard"), label="Accept")
    dice.script("encounters.civilized", 1, 26)
    await table.advance()
    await table.dm.react(table.prompt(table.desk, "A choice of visitors"), "✅")

    await ashford.click(table.prompt(court, "Second: Newcomers"), label="The second")

    assert labels(table.prompt(court, "Newcomers at Ashford")) == ["Accept", "Decline"]


async def test_the_largest_forms_fit_discord(table, ashford):
    for kind, boxes in {"raid": 5, "healer": 4, "resource access": 4, "defend": 5}.items():
        table.dice.always["encounters.reward"] = 1
        await table.dm.slash(table.desk, "dm event", domain="Ashford", event=kind)
        form = await table.dm.click(table.waiting(table.desk)[-1], label="Edit")
        assert len(form_values(form)) == boxes


async def test_the_dm_s_own_creatures_are_a_secret_until_one_is_reported(table, ashford):
    dm, desk = table.dm, table.desk
    await dm.slash(desk, "bestiary add", name="moor hound", cr="7", terrains="hills")
    await dm.slash(desk, "bestiary remove", name="wolf")

    listing = text(await dm.slash(desk, "bestiary list", terrain="hills"))

    assert "Moor hound: CR 7" in listing
    assert "Wolf" not in listing
    assert "Only a DM" in text(await ashford.slash(table.hall, "bestiary list"))
    assert "Only a DM" in text(await ashford.slash(table.hall, "dm event", event="raid"))
    assert await dm.autocomplete(desk, "dm event", "creature", "moor")
    assert not await ashford.autocomplete(table.hall, "dm event", "creature", "moor")
    assert "lone moor hound" in text(await publish(table, "raid", "Raid", creature="moor hound"))


async def test_the_desk_s_list_gives_the_stakes(table, ashford, dice):
    court = table.court("Ashford")
    faces = {"number": 2, "deaths_percent": 4, "plunder": 3, "price": 2, "amount": 3}
    dice.always |= {f"encounters.{step}": face for step, face in faces.items()}
    await ashford.click(await publish(table, "raid", "Raid", creature="ogre"), label="Parley")
    await ashford.slash(court, "build project", project="library")
    await table.dm.slash(table.desk, "dm event", event="raid", creature="orc")
    await table.arrange(lambda game: owe_favour(game, game.all(Domain)[0].id, "bard"))
    dice.script("encounters.civilized", 1, 61)
    dice.script("encounters.services", 2)
    await table.dm.slash(table.desk, "dm event", event="civilized check")

    listing = text(await table.dm.slash(table.desk, "inbox"))

    # The second raid's 4% is of the 2,940 whom the first has left.
    losses = "117 people lost, up to 300 gp lost"
    rest = "60 more people lost, up to 50 gp more lost"
    assert f"Against: four ogres; Orders: Parley; If it fails: {rest}" in listing
    assert "Project: Library; Cost: not set yet; Time: 4 weeks\n" in listing
    assert f"Seen: eight orcs; If ignored: {losses}; To pay them off: 200 gp\n" in listing
    assert "First: A caravan, 600 gp; Second: A healer, 600 settlers for 600 gp\n" in listing


async def test_troops_are_quoted_their_odds_and_fight_without_the_dm(table, ashford, dice):
    court = table.court("Ashford")
    dice.always |= {"encounters.number": 2, "war.attack": 1, "war.defence": 6}
    report = await publish(table, "lair", "A lair", creature="manticore")
    assert "Their chance: 15.9%" in table.read(court)
    await ashford.click(report, label="Send troops")
    assert "Defeat for Ashford" in table.read(court)

    dice.always |= {"war.attack": 6, "war.defence": 1}
    asked = await ashford.slash(court, "domain clear-lair")
    assert "For two chances in three" in text(asked)
    await ashford.click(asked.response, label="Confirm")
    assert "Hex 0101 is cleared" in table.read(court)
