"""Each dominion command, as a player or the DM types it."""

import pytest

from demesne_rules.engine.world import Charter
from demesne_rules.systems.dominion.settings import DominionSettings
from tests.harness.table import text


@pytest.fixture
async def carrow(table, ashford):
    """A second player, who has claimed the title of count."""
    player = await table.found("Carrow")
    await player.slash(table.hall, "title", claim="count")
    await table.dm.react(table.prompt(table.desk, "claims the title of Count"), "✅")
    return player


@pytest.fixture
async def sworn(table, ashford, carrow):
    await table.confirmed(ashford, "fealty offer", liege="Carrow")
    await carrow.click(table.prompt(table.court("Carrow"), "offers you fealty"), label="Agree")


async def test_tax_tithe_and_steward(table, ashford):
    await table.arrange(lambda game: game.put(game.one(DominionSettings).with_(steward=True)))
    assert "1 → 2.50 gp a family" in text(await ashford.slash(table.hall, "tax", rate="2 gp 5 sp"))
    await ashford.slash(table.hall, "tithe", pay=False)
    await ashford.slash(table.hall, "appoint", name="Osric", office="seneschal")
    shown = text(await ashford.slash(table.hall, "tax"))
    assert "Tax: 2.50 gp a family (1 gp this month)\nTithe: withheld\nSteward: Osric" in shown
    assert text(await ashford.slash(table.hall, "tithe")) == shown

    await table.advance(2)

    statement = text(table.posts(table.court("Ashford"))[-1])
    for line in (
        "Your Lordship",
        "Tax: +1,500 gp",
        "Tithe: 0 gp (withheld)",
        "wage: −120 gp",
        "Tax of 2.50 gp: −15",
    ):
        assert line in statement
    assert "this domain needs a steward" in text(await ashford.slash(table.hall, "dismiss"))


async def test_deposit_withdraw_and_pay(table, ashford, carrow):
    await ashford.slash(table.hall, "domain deposit", amount="1.5k", source="A dragon's hoard")
    await table.dm.react(table.prompt(table.desk, "A dragon's hoard"), "✅")

    assert "2,500 → 2,300 gp" in await table.confirmed(ashford, "domain withdraw", amount="200")
    await table.confirmed(ashford, "domain pay", to="carrow", amount="300", note="For the bridge")

    assert "withdrew 200 gp" in table.read(table.desk)
    assert "For the bridge\n\nTreasury: 1,000 → 1,300 gp" in table.read(table.court("Carrow"))
    assert "2,000" not in table.seen_by(carrow)
    assert "Treasury: 2,000 gp" in await table.sheet(ashford)


async def test_a_warning_changes_nothing_until_its_own_sender_confirms_it_once(table, ashford):
    before = table.state()
    offer = await ashford.slash(table.court("Ashford"), "domain withdraw", amount="100")
    refused = await table.dm.click(offer.response, label="Confirm")
    assert "Only whoever gave that order" in text(*refused.followups)
    assert table.state() == before

    await table.start_bot()
    table.env.inject_error("PATCH", "/webhooks/*", times=2)
    await ashford.click(offer.response, label="Confirm")
    again = await ashford.click(offer.response, label="Confirm")

    assert "That is already done" in text(*again.followups)
    assert "Treasury: 900 gp" in await table.sheet(ashford)


async def test_a_warning_that_is_no_longer_true_cannot_be_confirmed(table, ashford):
    offer = await ashford.slash(table.hall, "domain withdraw", amount="100")
    await table.advance()
    before = table.state()

    result = await ashford.click(offer.response, label="Confirm")

    assert "Things have changed" in text(*result.followups)
    assert table.state() == before


async def test_guests_and_a_tournament(table, ashford):
    reply = await table.confirmed(ashford, "visit", guest="duke", retinue=2, days=3)
    assert "2,100 gp (Duke with 2 titled guests: 600 + 100 gp a day, for 3 days)" in reply
    assert "400 gp" in await table.confirmed(ashford, "visit", guest="count", prince=True)
    assert "days: it must be at" in text(
        await ashford.slash(table.hall, "visit", guest="baron", days=0)
    )
    await table.advance(3)

    await table.confirmed(ashford, "tournament", guest="king")

    assert "Confidence: 250 → 260" in table.read(table.court("Ashford"))
    assert "A tournament at Ashford" in table.read(table.chronicle)


async def test_the_church_s_holiday_is_a_decision(table, ashford):
    await table.arrange(
        lambda game: game.put(
            game.one(DominionSettings).with_(first_church_month=2, services_expire=False)
        )
    )
    await table.advance()
    prompt = table.prompt(table.court("Ashford"), "The church's holiday")
    assert "If skipped" in text(prompt)

    await ashford.click(prompt, label="Skip it")

    assert "Confidence check in Ashford: a holiday was skipped" in table.read(
        table.court("Ashford")
    )


@pytest.mark.usefixtures("sworn")
async def test_a_vassal_s_life(table, ashford, carrow):
    court = table.court("Carrow")
    assert "Duty visits this year: 1 of 2" in text(await ashford.slash(table.hall, "visit"))
    await carrow.click(table.prompt(court, "Baron of Ashford asks"), label="Receive them")
    await ashford.slash(table.hall, "fealty dues", how="troops")
    await carrow.click(table.prompt(court, "in place of salt tax"), label="Agree")
    await carrow.slash(table.hall, "fealty demand-coin", vassal="Ashford")
    await table.confirmed(ashford, "fealty dues", how="withheld")
    await table.advance(2)
    assert "Owed by Ashford: 1,680 gp" in await table.sheet(carrow)
    (debtor,) = await carrow.autocomplete(table.hall, "fealty forgive", "debtor", "")
    await table.confirmed(carrow, "fealty forgive", debtor=debtor["value"])

    await table.confirmed(carrow, "fealty call-to-arms", troops="15")
    await ashford.click(
        table.prompt(table.court("Ashford"), "A Call to Arms"), label="Answer the call"
    )
    assert "Troops pledged: 15" in table.read(court)
    await ashford.slash(table.hall, "stand-down")
    await table.confirmed(ashford, "fealty renounce")

    assert "Ashford renounces its oath to Carrow" in table.read(table.chronicle)
    assert "Owed" not in await table.sheet(ashford)


async def test_a_peasant_army(table, ashford):
    await table.arrange(lambda game: game.put(game.get(Charter).with_(systems=("dominion",))))
    await table.confirmed(ashford, "fealty call-to-arms")
    assert "All income: −10.0%" in await table.confirmed(ashford, "muster")
    assert "Peasant army: 300 peasants" in await table.sheet(ashford)


async def test_land_grants_and_titles_in_a_scenario(server):
    await server.dm.slash(server.hall, "campaign setup", scenario="The Marches")
    carrow, newcomer = server.join("carrow"), server.join("newcomer")
    await carrow.slash(server.hall, "domain found", name="Carrow")
    await server.dm.react(server.waiting(server.desk)[0], "✅")
    assert "May appoint: Seneschal, Baron" in text(await carrow.slash(server.hall, "title"))
    reply = await carrow.slash(server.hall, "appoint", name="Ashford", office="viscount")
    assert "takes a Duke or higher" in text(reply)

    await server.confirmed(carrow, "fealty grant", region="the chase", to="Elm")
    await server.dm.react(server.prompt(server.desk, "A land grant for Elm"), "✅")
    options = {"way": "colonization", "liege": "Carrow", "alignment": "lawful", "abilities": 70}
    await newcomer.slash(server.hall, "domain found", name="Gull", hex="302", **options)
    await server.fill(server.dm, server.waiting(server.desk)[0], "Edit", {"Treasury": "50"})
    await server.dm.react(server.prompt(server.desk, "By: colonization"), "✅")
    await carrow.click(server.prompt(server.court("Carrow"), "settle new land"), label="Agree")

    assert "Vassals: Ashford, Elm and Gull" in await server.sheet(carrow)
    sheet = await server.sheet(newcomer)
    assert all(part in sheet for part in ("Gull Strand", "Treasury: 50 gp"))


async def test_the_dm_s_list_of_events_is_secret(table, ashford):
    dm, desk, storm = table.dm, table.desk, {"domain": "Ashford", "event": "Storm"}
    await dm.slash(desk, "dm event", **storm, month=5)
    await dm.slash(desk, "dm event", domain="Ashford", event="comet", month=1)
    await dm.slash(desk, "events veto", domain="Ashford", event="Comet")
    await dm.slash(desk, "events move", **storm, month=1)
    listed = await dm.slash(table.court("Ashford"), "events list")
    assert listed.ephemeral
    assert "Ashford\nStorm: month 1 (early fall, year 1)" in text(listed)
    assert await dm.autocomplete(desk, "events veto", "event", "", domain="Ashford")
    assert not await ashford.autocomplete(table.hall, "events veto", "event", "", domain="Ashford")
    assert "Only a DM" in text(await ashford.slash(table.hall, "events list"))
    await table.advance()
    assert "Storm" not in table.seen_by(ashford)

    await table.fill(
        dm, table.prompt(desk, "Storm in Ashford"), "Edit", {"Coin lost": "7", "Confidence": "-2"}
    )
    await dm.react(table.waiting(desk)[0], "✅")

    assert "Treasury: 3,160 → 3,153 gp" in table.read(table.court("Ashford"))
    assert "Confidence: 248" in await table.sheet(ashford)


async def test_from_ruin_to_a_new_ruler(table, ashford, dice):
    dm, desk, court = table.dm, table.desk, table.court("Ashford")
    await dm.slash(desk, "dm clan", domain="Ashford", name="The Deepdelve dwarves")
    (clan,) = await dm.autocomplete(desk, "dm clan", "name", "deep", domain="Ashford")
    assert clan["value"] == "The Deepdelve dwarves"
    await dm.slash(
        desk,
        "dm confidence",
        domain="Ashford",
        reason="Tyranny",
        points=-220,
        past_caps=True,
        check=True,
    )
    assert "The Deepdelve dwarves: aiding the rebels" in table.read(court)
    assert "Ashford is Turbulent" in table.read(desk)
    await table.advance()
    await ashford.slash(court, "collect")
    await dm.react(table.prompt(desk, "Collection by force"), "✅")
    assert "Resources and tax: 792 gp" in table.read(court)

    heir = table.join("heir")
    dice.script("dominion.reacts", 1)
    dice.script("dominion.reaction", 16)
    await table.confirmed(dm, "dm succession", domain="Ashford", player=heir)

    assert "Reaction: unfavorable" in table.read(court)
    assert table.can_read(heir, court)
    assert not table.can_read(ashford, court)
    assert "You rule no domain" in await table.sheet(ashford)


async def test_the_dm_brings_out_a_defiant_domain_s_militia(table, ashford):
    anger = {"reason": "Tyranny", "points": -60, "past_caps": True, "check": True}
    await table.dm.slash(table.desk, "dm confidence", domain="Ashford", **anger)
    await table.dm.slash(table.desk, "dm militia", domain="Ashford", afield=True)
    assert "resource income: 1/3 of normal" in table.read(table.court("Ashford"))


async def test_a_survey(table, ashford):
    assert await table.dm.autocomplete(table.desk, "dm survey", "hex", "0101")
    warning = await table.confirmed(table.dm, "dm survey", hex="101", location="civilized")
    assert "the rules suggest borderlands" in warning
    assert "hills, civilized" in await table.sheet(ashford)


async def test_a_king_s_holiday_reaches_his_vassal_and_his_title_outlasts_his_reign(
    table, ashford, carrow, sworn
):
    await carrow.slash(table.hall, "title", claim="king")
    await table.dm.react(table.prompt(table.desk, "claims the title of King"), "✅")
    await carrow.slash(table.hall, "domain deposit", amount="5k", source="The crown jewels")
    await table.dm.react(table.prompt(table.desk, "The crown jewels"), "✅")
    await carrow.slash(table.hall, "declare-holiday", name="Crown Day")
    assert "Also binds: 1 vassal" in table.read(table.court("Carrow"))
    prompt = table.prompt(table.court("Ashford"), "The King's holiday in Ashford")
    await ashford.click(prompt, label="Skip it")
    assert "at the last check" in await table.sheet(ashford)

    await table.confirmed(carrow, "domain leave")
    await carrow.slash(table.hall, "domain found", name="Exile")
    await table.dm.react(table.prompt(table.desk, "Founding of Exile"), "✅")
    assert "The founder of Exile is a King" in table.read(table.desk)
    assert "Title: King" in await table.sheet(carrow)


async def test_a_season_s_second_holiday_asks_first(table, ashford):
    await ashford.slash(table.hall, "declare-holiday", name="Harvest Home")
    await table.advance()
    before = table.state()

    asked = await ashford.slash(table.hall, "declare-holiday", name="Apple Day")

    assert "adds no confidence" in text(asked)
    assert table.state() == before
    await ashford.click(asked.response, label="Confirm")
    assert "Apple Day" in table.read(table.chronicle)
