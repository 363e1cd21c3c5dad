"""What must be true of a campaign and its server, however often the bot was killed."""

import re
from collections import Counter

from demesne_bot.render.cards import MENTION
from demesne_bot.render.contents import Contents
from demesne_bot.render.messages import embeds
from demesne_rules.campaign.decide import decide
from demesne_rules.campaign.map_files import read_map
from demesne_rules.campaign.rules import RULES
from demesne_rules.campaign.setup import Begin
from demesne_rules.engine.audience import REFEREE, Actor
from demesne_rules.engine.model import Entity
from demesne_rules.engine.orders import Order
from demesne_rules.engine.world import World
from tests.harness.mortal import SCENARIO

_DONE = "has been played|awaits the DM|is now in the hands"


def audit(table):
    """Returns how much was checked."""
    assert table.sql("PRAGMA integrity_check") == [("ok",)]
    assert not table.sql("PRAGMA foreign_key_check")
    names = Counter(channel.name for channel in table.env.backend.channels.values())
    assert max(names.values()) == 1, f"a channel was made twice: {names}"
    return {
        "acknowledged orders": _acknowledged_orders_survive(table),
        "turns": _turns_ran_once_and_whole(table),
        "posts": _posts_arrived_once_in_order(table),
    }


def _is_warning(message):
    """By its question, since one that another has replaced has lost its buttons."""
    return message.embeds[0].get("title", "").endswith("?")


def _acknowledged_orders_survive(table):
    backend, tokens = table.env.backend, {t for (t,) in table.sql("SELECT token FROM journal")}
    acknowledged = set()
    for key, command in table.commands.items():
        record = backend.interactions[key]
        if (
            command in ("domain deposit", "forage", "clock advance", "dm handover")
            and record.message_id
        ):
            reply = backend.get_message(record.channel_id, record.message_id)
            foraged = command == "forage" and reply.embeds and not _is_warning(reply)
            if foraged or re.search(_DONE, reply.content):
                acknowledged.add(str(key))
    assert acknowledged <= tokens, f"acknowledged orders were lost: {acknowledged - tokens}"
    for prompt in table.waiting(table.desk):
        assert all(r.count == 1 for r in prompt.reactions), "a reaction was never acted on"
    return len(acknowledged)


def _turns_ran_once_and_whole(table):
    """Giving the journal's orders again, without a crash, must lead to the stored world."""
    world = decide(
        World(rules=RULES), Begin(scenario=read_map(*SCENARIO)), REFEREE, table.dice
    ).world
    query = "SELECT tag, body, user_id FROM journal WHERE NOT undone ORDER BY id"
    for tag, body, user in table.sql(query)[1:]:
        actor = Actor(user, user == table.dm.id) if user else REFEREE
        world = decide(
            world, RULES.kinds(Order)[tag].model_validate_json(body), actor, table.dice
        ).world
    rows = table.sql("SELECT kind, body FROM entities")
    stored = World(RULES.kinds(Entity)[kind].model_validate_json(body) for kind, body in rows)
    for tag, kind in RULES.kinds(Entity).items():
        assert list(stored.all(kind)) == list(world.all(kind)), f"half an order shows in {tag}"
    times = [at for (at,) in table.sql("SELECT at FROM journal WHERE token LIKE 'turn:%'")]
    assert len({at[:10] for at in times}) == len(times), "a turn time had two turns"
    assert not table.sql(f"SELECT 1 FROM campaigns WHERE wake_at <= '{table.now:%F %T}.000000'"), (
        "a turn that is due has not run"
    )
    return world.turn - 1


def _posts_arrived_once_in_order(table):
    assert not table.sql("SELECT id FROM posts WHERE version > sent_version"), "a post is unsent"
    count = 0
    for kind, key, channel_id in table.sql("SELECT kind, key, channel_id FROM channels"):
        stored = table.env.backend.messages[channel_id]
        public = {n: m for n, m in stored.items() if m.embeds and not m.is_ephemeral}
        shown = {n: m for n, m in public.items() if not _is_warning(m)}
        rows = table.sql(
            "SELECT message_id, body FROM posts "
            f"WHERE kind = '{kind}' AND key = '{key}' AND version ORDER BY id"
        )
        posts = [(n, Contents.model_validate_json(body)) for n, body in rows]
        posts = [(n, body) for n, body in posts if n or not body.withdrawn]
        assert Counter(n for n, _ in posts) == Counter(list(shown)), "a post is lost or doubled"
        sent = [n for n, _ in posts if not shown[n].interaction_metadata]
        assert sent == sorted(sent), "posts are out of order"
        for n, body in posts:
            wanted = [embed.description for embed in embeds(body.shown)]
            said = (embed.get("description") for embed in shown[n].embeds)
            assert [each and MENTION.sub(r"<@\g<user>>", each) for each in said] == wanted
            offered = {reaction.emoji for reaction in shown[n].reactions}
            assert not body.prompt or offered == set(body.prompt.reactions)
        count += len(posts)
    return count
