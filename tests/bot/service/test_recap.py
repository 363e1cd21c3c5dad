"""What /inbox recaps, how far a ruler has read, and paging through earlier turns."""

from tests.harness.saga import exported, import_elsewhere
from tests.harness.table import text


async def statements(table, who, **options):
    return text(await who.slash(table.hall, "inbox", **options)).count("Statement of Ashford")


async def test_the_recap_runs_from_the_last_reading_whatever_is_done_meanwhile(table, ashford):
    await table.advance()
    assert await statements(table, ashford) == 1
    await table.advance()
    assert await statements(table, table.dm, domain="Ashford") == 1
    await table.advance()
    await ashford.slash(table.hall, "domain away", back=True)
    await ashford.slash(table.hall, "domain deposit", amount="5")
    await table.start_bot()

    assert await statements(table, ashford) == 2
    await ashford.slash(table.hall, "domain deposit", amount="6")
    assert await statements(table, ashford) == 2
    await table.advance()
    assert await statements(table, ashford) == 1


async def test_each_ruler_has_their_own_place_in_each_domain(table, ashford):
    await table.confirmed(ashford, "domain invite", player=(second := table.join("second")))
    await second.slash(table.hall, "domain join")
    await table.found("Carrow", ashford)
    await table.advance()
    await ashford.slash(table.hall, "inbox", domain="Ashford")
    await table.advance()

    both = text(await ashford.slash(table.hall, "inbox"))
    assert [both.count(f"Statement of {name}") for name in ("Ashford", "Carrow")] == [1, 2]
    assert await statements(table, second) == 2


async def test_earlier_turns_are_paged_and_only_by_those_who_may_read_them(table, ashford):
    await table.advance(2)
    reply = await ashford.slash(table.hall, "inbox")
    await ashford.click(reply.response, label="Earlier turns")
    assert "Ashford: turn 2" in text(reply)
    assert text(reply).count("Statement of Ashford") == 1
    await ashford.click(reply.response, label="Earlier")
    assert "Ashford: turn 1" in text(reply)
    assert text(reply).count("Statement of Ashford") == 1

    assert "this is turn 3" in text(await ashford.slash(table.hall, "inbox", turn=4))
    spy = await table.found("Carrow")
    assert "do not rule" in text(await spy.slash(table.hall, "inbox", domain="Ashford", turn=1))


async def test_players_are_told_when_the_date_goes_back(table, ashford):
    await ashford.slash(table.hall, "domain deposit", amount="5")
    await table.undo()
    assert "gone back" not in table.read(table.chronicle)
    await table.advance()
    await ashford.slash(table.hall, "inbox")
    await table.undo()

    assert "Fall, week 5, year 1 → Fall, week 1, year 1" in table.read(table.chronicle)
    assert "It is Fall, week 1, year 1 again" in text(await ashford.slash(table.hall, "inbox"))
    await table.advance()
    assert await statements(table, ashford) == 1


async def test_an_export_keeps_how_far_a_ruler_has_read(table, ashford):
    await table.advance(2)
    await ashford.slash(table.hall, "inbox")
    await table.advance()
    other, _ = await import_elsewhere(table, await exported(table))

    assert await statements(other, other.dm, domain="Ashford") == 1
