from tests.harness.table import text


async def test_a_spy_reports_to_one_court_alone(table):
    ruler, rival = await table.found("Ashford"), await table.found("Carrow")
    table.dice.script("war.spy", 3, 4)
    table.dice.always["war.miscount"] = 26

    sent = await ruler.slash(table.hall, "spy", target="Carrow")
    await table.advance()
    listed = await ruler.slash(table.hall, "force list")

    assert "Treasury: 1,000 → 900 gp" in text(sent.response)
    assert "Your agent in Carrow reports" in text(*table.court("Ashford").history(viewer=ruler))
    assert "Troops of Carrow in" in text(listed.response)
    assert "agent" not in text(*table.court("Carrow").history(viewer=rival))
