"""The public channel, as a player reads it."""

from tests.harness.table import text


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
