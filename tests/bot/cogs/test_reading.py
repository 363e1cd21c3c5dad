"""/help, /chronicle and /letter."""

import re
from unittest.mock import patch

from demesne_bot.cogs.guide import entries
from demesne_bot.demo.server import labels
from demesne_bot.service import orders
from demesne_bot.service.reading import chronicle
from tests.harness.table import raw, text


async def help_for(table, who, **options):
    reply = await who.slash(table.hall, "help", **options)
    return text(reply, *reply.followups)


async def test_help_before_setup_says_how_to_start(server):
    assert "/campaign setup" in await help_for(server, server.dm)


async def test_help_fits_the_reader_and_the_systems(table, ashford):
    newcomer, ruler, dm = [
        await help_for(table, who) for who in (table.join("new"), ashford, table.dm)
    ]

    assert "/domain found` asks the DM" in newcomer
    assert "/inbox` shows what you must decide" in ruler
    assert ["/clock" in each for each in (newcomer, ruler, dm)] == [False, False, True]
    assert "/forage" in ruler
    assert not [word for word in ("/mandate", "/fort", "/requisition") if word in ruler + dm]
    await table.confirmed(table.dm, "campaign systems", system="liege", on=False)
    without_liege = await help_for(table, ashford)
    assert [word in without_liege for word in ("/forage", "/pact", "move")] == [False, False, True]


async def test_help_describes_a_system_or_a_command(table, ashford):
    assert "/forage` Gather supplies" in await help_for(table, ashford, topic="Liege")
    assert "`to` (needed) Which domain" in await help_for(table, ashford, topic="/domain pay")
    assert "Did you mean forage?" in await help_for(table, ashford, topic="forrage")
    assert "no topic" in await help_for(table, ashford, topic="clock")


async def test_a_dm_with_every_system_is_told_of_every_command(server):
    await server.dm.slash(
        server.hall, "campaign setup", systems="dominion liege holdings encounters mandate"
    )
    lines = (await help_for(server, server.dm)).splitlines()

    for entry in entries(server.bot.tree):
        group, _, last = entry.name.partition(" ")
        assert any(f"`/{group}`" in line and last in line for line in lines), entry.name


async def test_the_chronicle_is_public_history_in_pages(table, ashford):
    await ashford.slash(table.hall, "forage")
    for number in range(13):
        await table.dm.slash(
            table.desk, "campaign settings", setting="campaign.household", value=str(number)
        )
    await ashford.slash(table.hall, "declare-holiday", name="Regretted Day")
    await table.undo()
    stranger = table.join("stranger")
    reply = await stranger.slash(table.hall, "chronicle")

    assert "Page 2 of 2" in text(reply)
    assert "Regretted" not in text(reply)
    await stranger.click(reply.response, label="Earlier")
    assert "Ashford is founded · A new banner flies" in text(reply)
    assert "Supplies" not in text(reply)
    assert labels(reply.response.message) == ["Later"]
    assert "Page 1" in text(await stranger.slash(table.hall, "chronicle", year=1))
    assert "nothing for year 7" in text(await stranger.slash(table.hall, "chronicle", year=7))


async def test_the_chronicle_is_exported_as_markdown_in_which_names_stay_text(table, ashford):
    await ashford.slash(table.hall, "declare-holiday", name="[a](b) <b>**x**")
    await table.advance(3)
    reply = await ashford.slash(table.hall, "chronicle", export=True)
    (file,) = reply.response.message.attachments
    markdown = (await file.read()).decode()

    assert file.filename == "chronicle.md"
    assert markdown.startswith(
        "# The chronicle of Demesne\n\n## Fall, week 1, year 1\n\n### Demesne begins"
    )
    assert "## Fall, week 9, year 1\n\n### The Gazette: late fall, year 1" in markdown
    assert r"\[a\](b) \<b\>\*\*x\*\*" in markdown
    assert "Statement" not in markdown


async def test_a_letter_reaches_one_court_and_pings_it(table, ashford):
    carrow, rival = await table.found("Carrow"), await table.found("Dunmere")
    for _ in range(2):
        reply = await ashford.slash(
            table.hall, "letter", to="carrow", text="Meet me @everyone **now**"
        )
        letter = table.posts(table.court("Carrow"))[-1]
        assert table.pinged(letter) == {carrow.id}

    assert reply.ephemeral
    assert "A letter from Ashford" in text(letter)
    assert r"\*\*now\*\*" in raw(letter)
    assert "Meet me" in table.read(table.court("Ashford"))
    assert "Meet me" not in table.seen_by(rival)
    assert "other than Ashford" in text(
        await ashford.slash(table.hall, "letter", to="Ashford", text="Hm")
    )


async def test_a_letter_takes_its_time_on_the_road(table, ashford):
    carrow = await table.found("Carrow")
    await table.dm.slash(
        table.desk, "campaign settings", setting="campaign.letter_miles", value="20"
    )
    await table.dm.slash(table.desk, "clock pace", turn="week")
    reply = await ashford.slash(table.hall, "letter", to="Carrow", text="Beware the ides")

    assert "Arrives: Fall, week 3, year 1 (24 miles at 20 a week)" in text(reply)
    await table.advance()
    assert "Beware" not in table.seen_by(carrow)
    await table.advance()
    assert "Beware the ides\n\nWritten: Fall, week 1, year 1" in table.seen_by(carrow)


async def test_the_chronicles_pages_stay_right_as_it_grows_past_undo_and_is_undone(table, ashford):
    async def pages():
        reply = text(await ashford.slash(table.hall, "chronicle"))
        return int(re.search(r"Page \d+ of (\d+)", reply)[1])

    async def counted_afresh():
        table.bot.store.chronicled.clear()
        return await pages()

    with patch.object(chronicle, "REPORTS_A_PAGE", 1), patch.object(orders, "UNDO_TURNS", 1):
        first = await pages()
        await table.advance(3)
        assert first < await pages() == await counted_afresh()
        grown = await pages()
        await table.undo()
        assert grown > await pages() == await counted_afresh()
