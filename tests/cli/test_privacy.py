"""The privacy notice, and what it promises of the host's commands."""

from datetime import timedelta

from demesne_bot.service.lifecycle import presence
from demesne_bot.storage.upkeep.redacting import Redactor
from tests.cli.test_keeping import demesne, shut_down
from tests.harness.heavy import checked_world, whole_export
from tests.harness.table import text

LETTER = "Meet me at the *old* mill_race, Quillon.\nBring the Zanzibar rubies and tell nobody."


async def test_help_leads_to_the_notice_even_without_a_campaign(server):
    assert "topic:privacy" in text(await server.dm.slash(server.hall, "help"))
    assert "Your Discord id" in text(await server.dm.slash(server.hall, "help", topic="Privacy"))


async def test_a_forgotten_user_is_nowhere_and_the_campaign_goes_on(table):
    dm, hall = table.dm, table.hall
    user = await table.found("Ashford", table.join("Xerxes_Q"))
    other = await table.found("Carrow")
    await user.slash(hall, "letter", to="Carrow", text=LETTER)
    await other.slash(hall, "letter", to="Ashford", text="Meet me at the *old* mill, says Carrow.")
    await user.slash(hall, "order", text="Bribe Mooncalf")
    await user.slash(hall, "proclaim", text="Hail Ozymand!")
    await user.slash(hall, "proclaim", text="Hark.\nThe *Glimmerwick* road is shut to all. " * 9)
    await dm.react(table.prompt(table.desk, "Mooncalf"), "✅")
    await table.advance()
    await user.slash(hall, "order", text="Dig for the Wyvernstone under the hill. " * 20)
    await user.slash(hall, "domain found", name="Dunmere")
    await table.confirmed(other, "domain invite", player=user)
    await user.slash(hall, "domain leave")
    await user.slash(hall, "ready")
    await shut_down(table)
    traces = [str(user.id), "Xerxes", "Quillon", "Zanzibar", "Mooncalf", "Wyvernstone"]
    traces += ["Ozymand", "Glimmerwick"]
    assert all(trace.encode() in table.database.read_bytes() for trace in traces)

    assert "Demesne: erased from" in await demesne("forget", user.id, "--yes")

    stored = b"".join(file.read_bytes() for file in table.database.parent.glob("game.db*"))
    assert [trace for trace in traces if trace.encode() in stored] == []
    assert user.id.to_bytes(8) not in stored
    assert b"mill, says Carrow" in stored
    assert "Nothing is stored" in await demesne("forget", user.id, "--yes")

    await table.start_bot()
    assert "A user has been forgotten" in table.read(table.desk)
    assert not table.can_read(user, table.court("Ashford"))
    assert str(user.id) not in str(table.sql("SELECT * FROM posts"))
    assert "You do not rule" in await table.sheet(user, domain="Ashford")
    assert "Treasury" in await table.sheet(dm, domain="Ashford")
    await table.advance()
    checked_world(whole_export(table.bot.store))
    while table.sql("SELECT 1 FROM journal WHERE undoable"):
        await table.undo()
    assert table.sql("SELECT * FROM entities WHERE kind = 'domain'") == []


async def test_a_forgotten_user_s_ruler_keeps_a_name_unless_it_was_their_own(table):
    user = await table.found("Ashford", table.join("Xerxes_Q"))
    await user.slash(table.hall, "domain ruler", name="Xerxes_Q", heir="Edwin the Tall")
    await user.slash(table.hall, "proclaim", text="Hail!")
    await table.advance()
    await shut_down(table)

    await demesne("forget", user.id, "--yes")

    assert b"Xerxes" not in table.database.read_bytes()
    await table.start_bot()
    assert "heir: Edwin the Tall" in await table.sheet(table.dm, domain="Ashford")
    await table.confirmed(table.dm, "dm succession", domain="Ashford")
    assert "Baron Edwin the Tall of Ashford succeeds" in table.read(table.chronicle)
    checked_world(whole_export(table.bot.store))


async def test_an_id_that_is_not_a_users_is_refused(table):
    others = {
        "server": table.guild,
        "role": table.guild.roles["Demesne DM"],
        "category": table.guild.channels["Demesne"],
        "channel": table.desk,
        "message": table.posts(table.chronicle)[0],
    }
    await shut_down(table)
    before = table.sql("SELECT * FROM campaigns, channels, posts")
    for what, other in others.items():
        assert f"id of a {what}" in await demesne("forget", other.id, "--yes", status=1)
    assert table.sql("SELECT * FROM campaigns, channels, posts") == before


def test_a_name_or_a_short_phrase_takes_nothing_else_with_it():
    redactor = Redactor(10**17, 5, ["yes"], ["Ash"], ["Ash Vale"])
    post = {"name": "Ash", "body": "Ash rules Ash Vale and Ashford. It said yes to “yes”."}
    assert redactor.clean(post, "") == {
        "name": "Ash",
        "body": "(removed) rules Ash Vale and Ashford. It said yes to “(removed)”.",
    }


async def test_the_host_deletes_one_campaign_and_only_when_sure(table):
    await table.dm.slash(table.hall, "campaign setup", name="Quernmoor")
    await shut_down(table)

    assert "2: Quernmoor" in await demesne("delete", 3, "--yes", status=1)
    assert "Delete it for good?" in await demesne("delete", 2, status=1)
    assert "2: Quernmoor" in await demesne("campaigns")
    assert "Deleted Quernmoor" in await demesne("delete", 2, "--yes")

    assert table.sql("SELECT name FROM campaigns") == [("Demesne",)]
    assert b"Quernmoor" not in table.database.read_bytes()


async def test_a_departed_server_s_campaign_is_kept_and_listed_unless_a_time_is_set(table):
    async def left_after(days):
        table.now += timedelta(days=days)
        await table.bot.tidy()
        return len(table.sql("SELECT * FROM campaigns"))

    await presence.note(table.bot.store, 1, absent=True)
    table.bot.departed_days = 30
    assert await left_after(31) == 1, "the bot is on the server again, and has yet to note it"

    await presence.note(table.bot.store, 1, absent=False)
    table.sql("UPDATE campaigns SET guild_id = 12345")
    await presence.note(table.bot.store, 1, absent=True)
    assert "server 12345, which removed the bot on 2026-02-01" in await demesne("campaigns")
    assert await left_after(29) == 1
    table.bot.departed_days = None
    assert await left_after(1) == 1
    table.bot.departed_days = 30
    assert await left_after(0) == 0
