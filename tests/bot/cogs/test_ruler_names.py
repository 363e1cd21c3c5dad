"""Naming a ruler and an heir, and the succession, as people see them."""

from tests.harness.panel import Panel
from tests.harness.table import text


async def test_a_player_names_a_ruler_and_an_heir_who_succeeds(table, ashford):
    heard = len(table.posts(table.chronicle))
    await ashford.slash(table.hall, "domain ruler", name="Baroness Maud")
    panel = await Panel.open(ashford, table.hall)
    await panel.fill(await panel.tap("Realm", "Name your heir"), "@everyone **Ed**")
    assert len(table.posts(table.chronicle)) == heard
    listed = text(await table.join("stranger").slash(table.hall, "domain list"))
    assert "Ashford: Baroness Maud (heir: @" in listed

    await table.confirmed(table.dm, "dm succession", domain="Ashford")
    news = table.posts(table.chronicle)[-1]
    assert "of Ashford succeeds Baroness Maud of Ashford." in text(news)
    assert not news.mention_everyone
    assert "**Ed**" not in str([embed.to_dict() for embed in news.embeds])
    assert "Ashford has no heir" in text(*table.posts(table.court("Ashford")))
