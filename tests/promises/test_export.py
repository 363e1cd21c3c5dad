"""/campaign export, and /campaign import of what it gives."""

import json
import re

from demesne_bot.service.lifecycle import exporting
from demesne_bot.storage.schema import metadata
from demesne_rules.engine.world import Charter
from tests.harness.saga import (
    exported,
    import_elsewhere,
    kept_export,
    opened,
    play_saga,
    play_turn,
    seeded,
    world_of,
)
from tests.harness.table import text


def everything(table):
    return [table.sql(f"SELECT * FROM {name}") for name in metadata.tables]


def numbers_in(document):
    found = []
    json.loads(json.dumps(document), parse_int=lambda digits: found.append(int(digits)))
    return found


async def test_a_campaign_moves_whole_to_another_server(server):
    server.dice = seeded
    await server.start_bot()
    ashford, _ = await play_saga(server)
    data = await exported(server)
    document = opened(data)
    assert max(numbers_in(document)) < 2**53 < ashford.id
    assert f'"players": ["{ashford.id}"]' in json.dumps(document)

    other, reply = await import_elsewhere(server, data)
    assert "The Marches is ready" in text(reply)
    assert list(await world_of(server, 2)) == list(await world_of(server, 1))
    for query in (
        "SELECT secret, pace FROM campaigns WHERE id = {}",
        "SELECT user_id, reminders, ready_turn FROM members WHERE campaign_id = {}",
        "SELECT at, user_id, body, summary, rolls FROM journal WHERE campaign_id = {} ORDER BY id",
        "SELECT domain, figure, after, why, working FROM ledger JOIN journal j ON j.id = entry_id "
        "WHERE campaign_id = {} ORDER BY ledger.id",
    ):
        assert server.sql(query.format(2)) == server.sql(query.format(1)) != []
    assert server.sql("SELECT next_turn_at IS NULL FROM campaigns") == [(0,), (1,)]

    # History is there to be read, but only what is open has been sent, and it pinged nobody.
    assert "The Marches carries on here" in text(*other.chronicle.history())
    assert len(other.chronicle.history()) == 1
    sent = [m for channel in other.guild.channels.values() for m in server.posts(channel)]
    assert not any(server.pinged(message) for message in sent)
    for court in ("Ashford", "Carrow"):
        titles = [[m.embeds[-1].title for m in s.waiting(s.court(court))] for s in (server, other)]
        assert titles[0] == titles[1]
        assert len(server.posts(other.court(court))) == len(titles[1])
    for command, options in (
        ("chronicle", {}),
        ("domain history", {"domain": "Ashford"}),
        ("inbox", {"domain": "Ashford"}),
    ):
        replies = [await s.dm.slash(s.desk, command, **options) for s in (server, other)]
        # Links take room, so the two may break into messages at different places.
        here, there = [text(each, *each.followups).replace("\n\n", "\n") for each in replies]
        plain = r" \[open\]\(.*?\)|If you do nothing by.*|The (clock|next turn) .*"
        assert re.sub(plain, "", there) == re.sub(plain, "", here)

    for each in (server, other):
        await play_turn(server, each.dm, each.desk)
    assert list(await world_of(server, 2)) == list(await world_of(server, 1))
    for _ in range(3):
        for each in (server, other):
            offer = await each.dm.slash(
                each.desk, "dm undo", back="the last turn, and every order since"
            )
            await each.dm.click(offer.response, label="Undo")
        assert list(await world_of(server, 2)) == list(await world_of(server, 1))
    resent = "SELECT id FROM posts WHERE campaign_id = 2 AND message_id AND id < (SELECT id FROM "
    assert server.sql(f"{resent} posts WHERE body LIKE '%carries on here%')") == []


async def test_an_export_is_for_the_dm_alone(table, ashford):
    refused = await ashford.slash(table.hall, "campaign export")
    assert "Only a DM" in text(refused)
    assert not refused.response.attachments
    given = await table.dm.slash(table.hall, "campaign export")
    assert given.ephemeral
    assert given.response.attachments[0].filename.endswith("-turn-1.demesne.json.gz")


async def test_an_import_needs_manage_server_even_from_a_dm(table, ashford):
    await table.dm.slash(table.hall, "campaign dm", member=ashford)
    reply = await ashford.slash(table.hall, "campaign import", file=("a.gz", kept_export()))
    assert "Manage Server" in text(reply)
    assert len(table.sql("SELECT * FROM campaigns")) == 1


async def test_a_name_clash_changes_nothing_and_has_a_way_out(table, ashford):
    file, before = ("map.csv", await exported(table)), everything(table)
    assert "another name" in text(await table.dm.slash(table.hall, "campaign import", file=file))
    reply = await table.dm.slash(table.hall, "campaign import", file=file, overwrite=True)
    assert "overwrites nothing" in text(reply)
    assert everything(table) == before

    await table.dm.slash(table.hall, "campaign import", file=file, name="@everyone", threads=True)
    assert (await world_of(table, 2)).get(Charter).name == "@everyone"
    assert len(table.hall.threads) == 2


async def test_a_newer_export_is_refused(server):
    newer = json.dumps({"format": "demesne-campaign", "version": 99, "world": "changed"}).encode()
    before = everything(server)
    reply = await server.dm.slash(server.hall, "campaign import", file=("a.json", newer))
    assert "made by a newer Demesne" in text(reply)
    assert everything(server) == before
    assert list(server.guild.channels) == ["general"]


async def test_the_former_host_s_buttons_answer_nothing(table, tmp_path):
    for name in ("Carrow", "Dunmere"):
        await table.join(name).slash(table.hall, "domain found", name=name)
    data, old = await exported(table), table.waiting(table.desk)
    await table.stop_bot()
    table.database = tmp_path / "another-host.db"
    await table.start_bot()
    await table.dm.slash(table.hall, "campaign import", file=("a.gz", data))
    assert len(old) == 2
    for prompt in old:
        assert "already been settled" in text(await table.dm.click(prompt, label="Edit"))


async def test_one_that_is_too_large_sheds_undo_and_says_so(table, ashford, monkeypatch):
    monkeypatch.setattr(exporting, "SIZE_LIMIT", len(await exported(table)) - 1)
    reply = await table.dm.slash(table.hall, "campaign export")
    assert "leaves out what `/dm undo` needs" in text(reply)
    other, _ = await import_elsewhere(table, await reply.response.attachments[0].read())
    assert list(await world_of(table, 2)) == list(await world_of(table, 1))
    assert "no further" in text(await other.dm.slash(other.desk, "dm undo"))

    monkeypatch.setattr(exporting, "SIZE_LIMIT", 100)
    assert "demesne export 1" in text(await table.dm.slash(table.hall, "campaign export"))
