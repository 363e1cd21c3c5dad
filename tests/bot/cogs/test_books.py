import csv
import io

from openpyxl import load_workbook

from demesne_rules.realm.domains.domains import Domain
from tests.harness.table import raw, text


def labels(reply):
    return [button["label"] for row in reply.response.components for button in row["components"]]


async def adjust(table, figure, amount, reason="A correction", **more):
    options = {"domain": "ashford", "figure": figure, "amount": amount, "reason": reason}
    return text(await table.dm.slash(table.desk, "dm adjust", **options, **more))


async def suggested(who, channel, command, typed, **filled):
    return [c["name"] for c in await who.autocomplete(channel, command, "figure", typed, **filled)]


async def test_a_ruler_asks_why_and_looks_ahead(table, ashford):
    await table.advance()
    assert "Treasury · Services · XP" in text(await ashford.slash(table.hall, "domain why"))
    reply = await ashford.slash(table.hall, "domain why", figure="treasury")
    assert "Tax: +600 gp (600 families × 1 gp;" in text(reply)
    assert reply.response.ephemeral
    assert await suggested(ashford, table.hall, "domain why", "house troops") == [
        "Troops in Household"
    ]
    assert await suggested(ashford, table.hall, "domain why", "spies") == []
    ahead = await ashford.slash(table.court("Ashford"), "domain forecast", tax="1 gp 5 sp")
    assert "With a tax of 1.50 gp in place of 1 gp" in text(ahead)
    assert not ahead.response.ephemeral

    stranger = table.join("stranger")
    for command in ("domain why", "domain forecast", "domain ledger"):
        refusal = await stranger.slash(table.hall, command, domain="Ashford")
        assert text(refusal) == "You do not rule Ashford."
    assert await suggested(stranger, table.hall, "domain why", "", domain="Ashford") == []
    assert await suggested(stranger, table.hall, "domain ledger", "", domain="Ashford") == []
    assert await suggested(ashford, table.hall, "dm adjust", "", domain="Ashford") == []


async def test_the_ledger_pages_across_a_restart_and_only_for_its_rulers(table, ashford):
    await table.advance(2)
    court = table.court("Ashford")
    reply = await ashford.slash(court, "domain ledger")
    first = text(reply)
    assert labels(reply) == ["Older", "Oldest"]
    await table.start_bot()
    await ashford.click(reply.response, label="Oldest")
    assert "Opening treasury: +1,000 gp (treasury 1,000 gp)" in text(reply)
    await ashford.click(reply.response, label="Newest")
    assert text(reply) == first

    only = text(await ashford.slash(table.hall, "domain ledger", figure="xp"))
    assert "The month's income" in only
    assert "Tithe" not in only

    private = await ashford.slash(table.hall, "domain ledger")
    await ashford.click(private.response, label="Older")
    assert "Page 2 of" in text(private)
    await table.arrange(lambda game: game.put(game.all(Domain)[0].with_(players=())))
    refusal = await ashford.click(private.response, label="Newer")
    assert "not yours to read" in text(*refusal.followups)
    assert "Page 2 of" in text(private)
    assert "Ledger" not in table.read(table.hall)


async def test_the_ledger_as_a_spreadsheet(table, ashford):
    await adjust(table, "Treasury", "-2 gp 5 sp", "=SUM(A1) @everyone **é**")
    assert "@everyone" not in raw(table.posts(table.court("Ashford"))[-1])

    async def export(kind):
        reply = await ashford.slash(table.hall, "domain ledger", export=kind, figure="Treasury")
        (file,) = reply.response.attachments
        assert (file.filename, reply.response.ephemeral) == (
            f"ledger-ashford-treasury.{kind}",
            True,
        )
        return await file.read()

    *_, cells = load_workbook(io.BytesIO(await export("xlsx"))).active.rows
    start = [1, "Fall, week 1, year 1", "treasury", -2.5, 997.5, "gp", "The DM's ruling"]
    assert [cell.value for cell in cells] == [*start, "=SUM(A1) @everyone **é**"]
    assert cells[-1].data_type == "s"
    *_, row = csv.reader(io.StringIO((await export("csv")).decode("utf-8-sig")))
    assert row == [*map(str, start), "'=SUM(A1) @everyone **é**"]


async def test_the_dm_adjusts_a_number_and_takes_it_back(table, ashford):
    before = table.state()
    names = await suggested(table.dm, table.desk, "dm adjust", "treas", domain="Ashford")
    assert names == ["Treasury", "Treasury tied up"]
    said = await adjust(table, "Troops in Household", "+1.5k", "Volunteers")
    assert said == "Ashford: Troops in Household 20 → 1,520. Reason: Volunteers"
    assert table.sql("SELECT summary FROM journal")[-1] == (said,)
    assert "Volunteers" in table.read(table.court("Ashford"))
    await table.undo()
    assert table.state() == before

    await adjust(table, "Treasury", "-100", "The steward steals", tell=False)
    for command in ("domain ledger", "domain history"):
        await ashford.slash(table.hall, command)
    assert "The DM's ruling: −100 gp" in table.seen_by(ashford)
    assert "steals" not in table.seen_by(ashford)


async def test_counts_are_typed_as_text(table, ashford):
    await adjust(table, "Treasury", "+10k")
    hired = await ashford.slash(table.hall, "force hire", count="1,500")
    assert "hirelings in a month" in text(hired)
    await adjust(table, "People", "=30,000")
    hired = await ashford.slash(table.hall, "force hire", count="1,500")
    assert "1,500 light foot" in text(hired)


async def test_a_ruler_lists_what_the_domain_can_do(table, ashford):
    everything = await ashford.slash(table.hall, "domain options")
    assert "Declare a holiday: 3,000 gp in services" in text(everything)
    assert everything.response.ephemeral
    army = await ashford.slash(table.court("Ashford"), "domain options", group="Army")
    assert "Stand down (Ashford is not at war.)" in text(army)
    assert "holiday" not in text(army)
    refusal = await table.join("stranger").slash(table.hall, "domain options", domain="Ashford")
    assert text(refusal) == "You do not rule Ashford."
