import pytest

from demesne_rules.campaign.house_rules.files import printed_tables
from tests.harness.saga import exported, import_elsewhere
from tests.harness.table import raw, text

RULES = b'# Our table\n[dominion]\ntithe = "1/4"\n'


async def upload(table, data=RULES):
    return await table.confirmed(table.dm, "campaign house-rules", file=("rules.toml", data))


async def tithe(table, who):
    return text(await who.slash(table.hall, "rules", topic="tithe"))


async def test_house_rules_are_previewed_played_kept_and_undone(table, ashford):
    before = table.state()

    assert "Tithe: 1/10 → 1/4" in await upload(table)

    assert "The DM has changed the house rules" in table.read(table.chronicle)
    await table.start_bot()
    assert "Tithe: 25% (to the church; house rule, in place of 10%)" in await tithe(table, ashford)
    await table.undo()
    assert table.state() == before
    assert "Tithe: 10% (to the church)" in await tithe(table, ashford)


async def test_the_dm_gets_the_file_back_and_can_clear_it(table):
    async def files():
        reply = await table.dm.slash(table.hall, "campaign house-rules")
        assert reply.ephemeral
        return text(reply), {each.filename: each.size for each in reply.response.attachments}

    printed = {"printed-tables.toml": len(printed_tables().encode())}
    assert (await files())[1] == printed
    await upload(table)
    shown, attached = await files()
    assert "Tithe: 1/10 → 1/4" in shown
    assert attached == {"house-rules.toml": len(RULES), **printed}

    assert "1/4 → 1/10" in await table.confirmed(table.dm, "campaign house-rules", clear=True)

    assert "No house rules" in (await files())[0]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"file": ("r.toml", RULES + b"salt_taks = 0")}, "Did you mean salt_tax?"),
        ({"file": ("r.toml", b"#" * 300_000)}, "at most 256 KiB"),
        ({"file": ("r.toml", RULES), "clear": True}, "not both"),
    ],
)
async def test_a_wrong_file_changes_nothing(table, options, cause):
    before = table.state()

    reply = await table.dm.slash(table.hall, "campaign house-rules", **options)

    assert cause in text(reply)
    assert not reply.response.components
    assert table.state() == before


async def test_a_player_can_neither_read_the_file_nor_replace_it(table, ashford):
    await upload(table)
    for options in ({}, {"clear": True}, {"file": ("r.toml", b"dominion.tithe = 0")}):
        reply = await ashford.slash(table.hall, "campaign house-rules", **options)
        assert "Only a DM" in text(reply)
        assert not reply.response.attachments


async def test_a_file_that_changes_everything_has_a_preview_that_fits(table):
    everything = printed_tables().replace("the ", "*the* ").replace("*the* ", "the ", 1)
    wordings = "\n".join(
        changed if line.startswith('  "') else line
        for line, changed in zip(
            printed_tables().splitlines(), everything.splitlines(), strict=True
        )
    )

    assert "more changes" in await upload(table, wordings.encode())


async def test_rules_lists_suggests_and_keeps_names_as_text(table, ashford):
    await upload(table, b'dominion.natural."@everyone **Murk**" = { chance = 9, news = ["Murk."] }')

    assert "Foraging · Recruiting" in text(await ashford.slash(table.hall, "rules"))
    page = raw(await ashford.slash(table.hall, "rules", topic="murk"))
    assert "@\u200beveryone \\*\\*Murk\\*\\*" in page
    for who, typed, first in (
        (ashford, "plage", "Plague"),
        (ashford, "", "Time and turns"),
        (table.dm, "owlbear", "Creatures"),
    ):
        assert (await who.autocomplete(table.hall, "rules", "topic", typed))[0]["name"] == first
    assert "nothing on" in text(await ashford.slash(table.hall, "rules", topic="owlbear"))


async def test_a_campaign_starts_with_its_scenario_s_house_rules(server):
    scenario = b'name = "Lean"\n[house_rules.dominion]\ntithe = "1/4"'

    await server.dm.slash(server.hall, "campaign setup", file=("lean.toml", scenario))

    assert "Tithe: 25%" in await tithe(server, server.dm)


async def test_house_rules_travel_with_an_export(table):
    await upload(table)
    other, _ = await import_elsewhere(table, await exported(table))

    assert "house rule" in await tithe(table, table.dm)
    assert await tithe(other, other.dm) == await tithe(table, table.dm)
