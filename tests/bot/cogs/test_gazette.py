"""The public channel, as a player reads it."""

from tests.harness.table import text

LAND = b"""hexes = [
  { hex = "0101", terrain = "hills", domain = "Ashford", families = 600 },
  { hex = "0201", terrain = "hills", domain = "Carrow", families = 600 },
]
domains = [{ name = "Ashford" }, { name = "Carrow" }]
"""


async def test_a_turn_posts_one_gazette_with_its_map_and_undo_takes_both_back(server):
    dm, hall = server.dm, server.hall
    await dm.slash(hall, "campaign setup", scenario="The Marches")
    await server.confirmed(dm, "dm battle", winner="Ashford", loser="Carrow", land="0202")
    await dm.slash(hall, "dm proclaim", text="A *red* star @everyone", when="in 2 weeks")
    assert "1. Fall, week 3, year 1, to everyone" in text(await dm.slash(hall, "dm proclaim"))
    stranger, before = server.join("stranger"), len(server.posts(server.chronicle))
    assert not await stranger.autocomplete(hall, "dm proclaim", "withdraw", "")
    assert "star" not in server.seen_by(stranger)

    await server.advance()

    (post,) = server.posts(server.chronicle)[before:]
    assert "Hear ye\nA *red* star @\u200beveryone" in text(post)
    assert "The Gazette: early fall, year 1\n• Ashford has beaten Carrow" in text(post)
    assert "Turn 2 is open until the DM ends it." in text(post)
    assert (await post.attachments[0].read()).startswith(b"\x89PNG")
    history = text(await stranger.slash(hall, "chronicle"))
    assert [history.count(each) for each in ("has beaten", "*red* star", "is open")] == [1, 1, 0]

    await server.undo()

    assert text(server.current(post)) == "*The DM took this back.*"
    assert not server.current(post).attachments
    assert "Gazette" not in text(await stranger.slash(hall, "chronicle"))


async def test_a_page_of_the_longest_proclamations_is_still_one_message(table):
    for number in range(12):
        await table.dm.slash(table.hall, "dm proclaim", text=f"No. {number} " + "*a* " * 370)

    page = text(await table.dm.slash(table.hall, "chronicle"))

    assert all(f"No. {number} *a*" in page for number in range(12))


async def test_a_gazette_is_filed_under_its_own_month_and_a_review_is_posted_apart(server):
    scenario = b'name = "Late"\nyear = 1042\nseason = "summer"\nmonth = "late"\n' + LAND
    await server.confirmed(server.dm, "campaign setup", file=("late.toml", scenario))
    await server.confirmed(server.dm, "dm battle", winner="Ashford", loser="Carrow")

    await server.advance()

    gazette, review = map(text, server.posts(server.chronicle)[-2:])
    assert gazette.startswith("The Gazette: late summer, year 1042")
    assert review.startswith("Year 1042 in review")
    assert "Ashford has beaten Carrow" in review
    history = text(await server.dm.slash(server.hall, "chronicle"))
    assert history.index("The Gazette") < history.index("Fall, week 1, year 1043")
