import pytest

from demesne_bot.demo.server import labels
from demesne_rules.campaign.map_import import ImportMap
from tests.harness.maps import SHEET
from tests.harness.table import text


def alt(reply):
    (picture,) = reply.response.attachments
    assert picture.filename.endswith(".png")
    return picture.description


async def upload(table, sheet=SHEET, who=None, **options):
    file = ("land.csv", sheet.encode() if isinstance(sheet, str) else sheet)
    return await (who or table.dm).slash(table.hall, "campaign import", file=file, **options)


@pytest.fixture
async def ruler(server):
    """The player of Ashford on an imported map, where Ashford holds the hidden Blackspire."""
    await server.dm.slash(server.hall, "campaign setup")
    preview = await upload(server, SHEET.replace("Peaks,,", "Peaks,Ashford,"))
    await server.dm.click(preview.response, label="Confirm")
    player = server.join("ruler")
    await player.slash(server.hall, "domain found", name="Ashford")
    await server.dm.react(server.waiting(server.desk)[-1], "✅")
    return player


async def test_an_import_is_previewed_confirmed_and_undone(table):
    before = table.state()
    preview = await upload(table)

    assert preview.ephemeral
    assert "Hexes: 5 (1 hidden from players)" in text(preview)
    assert "Blackspire in 0909" in alt(preview)
    assert table.state() == before

    await table.stop_bot()
    await table.start_bot()
    await table.dm.click(preview.response, label="Confirm")
    assert "5 hexes added" in text(preview)
    assert "Ashford, Carrow" in table.read(table.chronicle)

    await table.undo()
    assert table.state() == before


async def test_an_import_is_decided_once_unless_an_order_comes_between(table, monkeypatch):
    decided, decree = [], ImportMap.decree
    monkeypatch.setattr(ImportMap, "decree", lambda *given: decided.append(1) or decree(*given))
    await table.dm.click((await upload(table)).response, label="Confirm")
    assert len(decided) == 1

    preview = await upload(table, SHEET.replace("Blackspire", "Whitespire"))
    await table.dm.slash(table.desk, "dm hex", hexes="0101", notes="Oldbridge")
    await table.dm.click(preview.response, label="Confirm")
    assert "1 changed" in text(preview)
    assert len(decided) == 3
    assert "Oldbridge" in text(await table.dm.slash(table.desk, "dm hex", hexes="0101"))


async def test_a_bad_file_or_a_player_s_changes_nothing(table):
    before = table.state()

    assert "Row 3, column A" in text(await upload(table, SHEET.replace("0102", "@everyone")))
    assert "at most 10 MiB" in text(await upload(table, bytes(10 * 2**20 + 1)))
    assert "Only a DM" in text(await upload(table, who=table.join("player")))
    assert "no land on the map yet" in text(await table.dm.slash(table.hall, "map"))
    assert table.state() == before


async def test_a_map_shows_what_its_readers_may_know(server, ruler):
    stranger, court = server.join("stranger"), server.court("Ashford")
    for who, channel, options, private, knows in [
        (server.dm, server.hall, {}, True, True),
        (server.dm, server.desk, {}, False, True),
        (server.dm, server.chronicle, {"share": True}, False, False),
        (server.dm, court, {"domain": "Carrow"}, True, False),
        (ruler, court, {}, False, True),
        (ruler, server.hall, {}, True, True),
        (ruler, server.hall, {"share": True}, False, False),
        (stranger, server.hall, {}, True, False),
    ]:
        shown = await who.slash(channel, "map", **options)
        assert (shown.ephemeral, "Blackspire" in alt(shown)) == (private, knows)

    assert "do not rule" in text(await stranger.slash(server.hall, "map", domain="Ashford"))


async def test_a_hidden_place_cannot_be_found_by_asking(server, ruler):
    stranger = server.join("stranger")

    async def suggested(who, command, option):
        return {
            choice["name"] for choice in await who.autocomplete(server.hall, command, option, "")
        }

    secrets = {"Blackspire", "The Dread Peaks", "0909"}
    assert secrets <= await suggested(ruler, "map", "centre")
    for command, option in (("map", "centre"), ("dm hex", "hexes"), ("dm region", "region")):
        assert (names := await suggested(stranger, command, option))
        assert not secrets & names
    hidden, absent = [
        text(await stranger.slash(server.hall, "map", centre=c)) for c in ("0909", "0808")
    ]
    assert hidden == absent.replace("0808", "0909")
    assert "Did you" not in text(await stranger.slash(server.hall, "map", centre="Blackspir"))
    assert "Only a DM" in text(await stranger.slash(server.hall, "dm hex", hexes="0909"))
    assert "Only a DM" in text(await stranger.slash(server.hall, "campaign export-map"))
    assert "4 hexes" in alt(await ruler.slash(server.hall, "map", centre="carrow"))


async def test_only_the_dm_reads_a_hex_s_notes(server, ruler):
    key = "Hex Key,Terrain,Description\n0101,Hills,A wolf den\n0101,,@everyone **fears** it"
    preview = await upload(server, key)
    assert "Private notes: on 1 hex" in text(preview)
    await server.dm.click(preview.response, label="Confirm")

    read = await server.dm.slash(server.hall, "dm hex", hexes="0101")
    assert read.ephemeral
    assert "A wolf den" in text(read)
    assert "@everyone" not in text(read)
    await server.dm.slash(server.hall, "dm hex", hexes="0101", notes="The wolf is dead")
    assert "The wolf is dead" in text(await server.dm.slash(server.desk, "dm hex", hexes="0101"))
    assert "wolf" not in text(await ruler.slash(server.hall, "dm hex", hexes="0101"))
    assert "wolf" not in server.read(server.court("Ashford")) + server.read(server.chronicle)


async def test_the_dm_edits_the_map(server, ruler):
    async def dm(command, **options):
        reply = await server.dm.slash(server.hall, f"dm {command}", **options)
        assert reply.ephemeral
        if "Confirm" in labels(reply.response.message):
            await server.dm.click(reply.response, label="Confirm")
        return text(reply)

    assert "Hex 0202: holder Ashford" in await dm(
        "hex", hexes="202", holder="Ashford", people="1,000"
    )
    assert "People: 6,175 → 7,175" in server.read(server.court("Ashford"))
    await dm("region", region="0202", name="The Fen", type="wilderness", resources="fish")
    assert "hex 0202, swamp, wilderness; fish" in await server.sheet(ruler)
    assert "Resources: fish (animal)" in await dm("region", region="the fen")
    await dm("road", through="0201 0202")
    await dm("river", through="0202 0203")
    assert "Road: north\nRiver: S" in await dm("hex", hexes="0202")
    await dm("hex", hexes="0301-0404", terrain="desert", hidden=True)
    await server.dm.slash(server.desk, "campaign settings", setting="campaign.hex_miles", value="6")
    assert "regrouped for 6-mile hexes" in await dm("regroup")
    assert "Erased 8 hexes" in await dm("erase", hexes="0301-0404")


@pytest.mark.parametrize("form", ["xlsx", "csv"])
async def test_the_export_is_private_and_imports_unchanged(server, ruler, form):
    export = await server.dm.slash(server.chronicle, "campaign export-map", format=form)
    data = await export.response.attachments[0].read()

    assert export.ephemeral
    assert "would change nothing" in text(await upload(server, data, overwrite=True))


async def test_history_lists_deeds_and_charts_figures(server, ruler):
    court = server.court("Ashford")
    await server.dm.slash(server.desk, "dm hex", hexes="0101", people="7000")
    listed = await ruler.slash(server.hall, "domain history")
    chart = await ruler.slash(court, "domain history", chart=True)
    assert listed.ephemeral
    assert "leaving Ashford with 3 hexes and 7,175 people" in text(listed)
    assert "People: 7,175." in alt(chart)

    await server.advance()
    await server.dm.slash(server.desk, "dm hex", hexes="0101 0102", people="10")
    chart = await ruler.slash(court, "domain history", chart=True)
    assert not chart.ephemeral
    assert "People: 7,175 to 20. Treasury: 0 gp to " in alt(chart)
    assert "Confidence: " in alt(chart)
    assert "do not rule" in text(await ruler.slash(court, "domain history", domain="Carrow"))


async def test_setup_from_a_generated_map(server):
    await server.dm.slash(server.hall, "campaign setup", generate="small")

    assert "80 hexes" in alt(await server.dm.slash(server.desk, "map"))
    again = await server.dm.slash(server.hall, "campaign setup", generate="large")
    assert "already set up. /campaign import" in text(again)


async def test_setup_with_rival_neighbours(server):
    assert "with generate" in text(await server.dm.slash(server.hall, "campaign setup", rivals=3))
    crowded = await server.dm.slash(server.hall, "campaign setup", generate="small", rivals=12)
    assert "has room for" in text(crowded)

    await server.dm.slash(server.hall, "campaign setup", generate="small", rivals=3)

    rulers = text(await server.dm.slash(server.desk, "dm ruler")).lower()
    assert all(each in rulers for each in ("warlord", "builder", "schemer"))


async def test_setup_from_a_scenario_file_never_follows_its_map(server, tmp_path):
    (tmp_path / "land.csv").write_text(SHEET)

    async def setup(body):
        file = ("s.toml", f'name = "Elmet"\n{body}'.encode())
        return text(await server.dm.slash(server.hall, "campaign setup", file=file))

    assert "I open only what is attached" in await setup('map = "land.csv"')
    assert server.sql("SELECT * FROM campaigns") == []
    assert "Elmet is ready" in await setup('hexes = [{ hex = "0101", terrain = "hills" }]')
