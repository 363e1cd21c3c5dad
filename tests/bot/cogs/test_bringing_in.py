"""From the template to a campaign that plays."""

from tests.harness.table import raw, text


async def test_the_template_becomes_a_campaign_once_it_is_confirmed(server):
    dm = server.dm
    given = await dm.slash(server.hall, "campaign template")
    file = ("campaign.xlsx", await given.response.attachments[0].read())

    shown = await dm.slash(server.hall, "campaign setup", file=file, name="A: B", systems="liege")

    assert "Spring, week 1, 1042 AC" in text(shown)
    assert "ruled by Maud the Elder" in text(shown)
    assert [each.filename for each in shown.response.attachments] == [
        "campaign.xlsx",
        "preview.png",
    ]
    assert server.sql("SELECT * FROM campaigns") == []

    await server.stop_bot()
    await server.start_bot()
    assert "A: B is ready" in text(await dm.click(shown.response, label="Confirm"))
    assert "A: B begins" in text(await dm.slash(server.hall, "chronicle", year=1042))
    assert "Dunmere against Carrow" in server.read(server.chronicle)

    await dm.slash(server.hall, "campaign calendar", year=0, seasons="*Thaw*, Sun, Leaf, Ice")
    assert r"\*Thaw\*, week 1, 0 AC" in raw(await dm.slash(server.hall, "calendar"))
    assert "is now called" in text(await dm.slash(server.hall, "chronicle", year=0))
