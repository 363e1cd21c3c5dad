"""Every command, suggestion, button and form, present and future, tried by the wrong people."""

import re
import sqlite3
from contextlib import closing

import discord
import pytest
from discord import AppCommandOptionType as Option
from simcord.backend.serializers import message_payload

from demesne_bot.cogs.components import handlers
from demesne_bot.cogs.guide import entries
from demesne_bot.demo.server import Server, labels
from demesne_bot.render.messages import buttons
from demesne_rules.campaign.systems import SYSTEMS
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.military.forces import Unit, raise_force
from demesne_rules.realm.money.treasury import move_cash
from tests.harness.realm import ASHFORD
from tests.harness.table import text

SECRETS = ("Nightjars", "987,654", "Cinderguard", "Mooncalf", "Hushwood", "Gravewyrm", "Tornado in")
NO_RIGHT = re.compile(
    r"do not rule|Only a DM|Only the rulers|Manage Server|There is no domain called"
)
TYPED = {
    "hex": "0101",
    "hexes": "0101",
    "through": "0101",
    "domain": "Ashford",
    "nation": "Ashford",
}
TYPED |= {"terrains": "all"}
EVERY_SYSTEM = " ".join(system.name for system in SYSTEMS)
# With no options these only read what is public.
OPEN_TO_READ = {"campaign settings", "campaign systems", "campaign template"}


@pytest.fixture
async def game(server, dice):
    """All five systems. Ashford has had two players, and has a secret of each kind."""
    dm, hall = server.dm, server.hall
    await dm.slash(hall, "campaign setup", scenario="The Marches", systems=EVERY_SYSTEM)
    players = {"former ruler": await server.seat("Ashford", server.join("former"))}
    players |= {"ruler": await server.seat("Ashford"), "rival": await server.seat("Dunmere")}

    def plant(game):
        raise_force(game, ASHFORD, "Nightjars", Unit(count=7))
        move_cash(game, ASHFORD, 98_665_400, "A hoard")
        game.put(game.get(Hex, "0101").with_(id="0909", name="Hushwood", holder=None, hidden=True))

    await server.arrange(plant)
    await dm.slash(hall, "dm clan", domain="Ashford", name="Cinderguard")
    await dm.slash(hall, "bestiary add", name="Gravewyrm", cr="3", terrains="swamp")
    await dm.slash(hall, "dm event", event="Tornado", domain="Ashford")
    await players["ruler"].slash(hall, "order", text="Bribe the Mooncalf")
    known = await server.sheet(players["ruler"]) + server.seen_by(dm)
    known += text(await dm.slash(hall, "dm hex", hexes="0909"))
    assert [secret for secret in SECRETS if secret not in known] == []
    return players


async def intruder(server, game, who):
    """Who tries, and in which channel."""
    if who == "DM of another server":
        other = Server(server.env, "Elsewhere")
        await server.env.settle()
        await other.dm.slash(other.hall, "campaign setup", systems=EVERY_SYSTEM)
        return other.dm, other.hall
    if who == "DM of another campaign":
        first = server.chronicle
        other = server.guild.add_member(
            server.env.create_user("other"), roles=[server.guild.roles["Staff"]]
        )
        await other.slash(server.hall, "campaign setup", name="Second")
        member = server.env.backend.get_member(server.guild.id, other.id)
        member.role_ids.remove(server.guild.roles["Staff"].id)
        return other, first
    return game.get(who) or server.join(who), server.hall


def first_campaign(server):
    tables = ("entities", "journal", "channels")
    sources = [*(f"{table} WHERE campaign_id = 1" for table in tables), "campaigns WHERE id = 1"]
    with closing(sqlite3.connect(server.database)) as db:
        return [db.execute(f"SELECT * FROM {source}").fetchall() for source in sources]


def options_for(command, who, where, word="1"):
    """A likely value for each required option, and Ashford wherever a domain can be named."""
    plain = {
        Option.number: 1.0,
        Option.boolean: True,
        Option.user: who,
        Option.channel: where,
        Option.attachment: ("map.csv", b"hex,terrain\n0101,hills"),
    }
    return {
        p.display_name: p.choices[0].value
        if p.choices
        else (plain | {Option.integer: p.min_value or 1}).get(
            p.type, TYPED.get(p.display_name, word)
        )
        for p in command.parameters
        if p.required or p.display_name == "domain"
    }


async def all_that_it_shows(reply):
    messages = [each.message for each in (reply.response, *reply.followups)]
    files = [await file.read() for message in messages for file in message.attachments]
    alts = [file.description or "" for message in messages for file in message.attachments]
    return "".join([text(reply, *reply.followups), *alts, *map(repr, files)])


INTRUDERS = ["stranger", "rival", "former ruler", "DM of another campaign", "DM of another server"]


@pytest.mark.parametrize("who", INTRUDERS)
async def test_no_command_or_suggestion_changes_or_shows_what_is_not_theirs(server, game, who):
    user, where = await intruder(server, game, who)
    at_home = where.guild.id == server.guild.id
    await server.offer_every_command()
    commands = entries(server.bot.tree)
    assert len(commands) > 140
    unchecked = []

    for entry in commands:
        name, options = entry.name, options_for(entry.command, user, where)
        before = first_campaign(server)
        reply = await user.slash(where, name, **options)
        shown = await all_that_it_shows(reply)
        for parameter in entry.command.parameters:
            if parameter.autocomplete:
                filled = {key: "Ashford" for key in ("domain", "nation") if key in options}
                filled.pop(parameter.display_name, None)
                shown += str(
                    await user.autocomplete(where, name, parameter.display_name, "", **filled)
                )

        assert reply.ephemeral, name
        assert not [secret for secret in SECRETS if secret in shown], name
        if not at_home:
            assert first_campaign(server) == before, name
        elif "domain" in options or (entry.for_the_dm and name not in OPEN_TO_READ):
            if not NO_RIGHT.search(shown):
                unchecked.append((name, text(reply)[:80]))
            assert first_campaign(server) == before, name
    assert unchecked == [], "refused for their options, which TYPED should make valid"
    assert not [secret for secret in SECRETS if at_home and secret in server.seen_by(user)]


async def live_controls(server, game, dice):
    """The custom id of every kind of button, menu and form, each made for its rightful user."""
    dm, ruler, hall = server.dm, game["ruler"], server.hall
    dice.report(1)
    await server.advance(5)
    await dm.slash(hall, "dm event", event="Raid", domain="Ashford")
    await dm.react(server.waiting(server.desk)[-1], "✅")
    await dm.slash(hall, "dm event", event="Caravan", domain="Ashford")
    for command in ("inbox", "dm undo", "campaign delete"):
        await dm.slash(hall, command)
    await ruler.slash(hall, "domain withdraw", amount="5")
    await ruler.slash(hall, "domain ledger")
    await ruler.slash(hall, "inbox")
    await ruler.slash(hall, "home")
    await dm.slash(hall, "home")
    stored = (m for messages in server.env.backend.messages.values() for m in messages.values())
    # The rival is the rightful user of what a neighbour has put to their own court.
    stored = (m for m in stored if m.channel_id != server.court("Dunmere").id)
    ids = {part["custom_id"] for m in stored for row in m.components for part in row["components"]}
    return sorted(
        {
            *ids,
            "admit",
            "set-up:::",
            "reopen:1",
            "chronicle:1",
            "advance:6",
            *(each.replace("edit", "amend") for each in ids),
        }
    )


@pytest.mark.parametrize("who", INTRUDERS)
async def test_no_button_or_form_works_in_other_hands(server, game, dice, who):
    controls = await live_controls(server, game, dice)
    assert {control.split(":")[0] for control in controls} == set(handlers(server.bot))
    user, where = await intruder(server, game, who)
    before = first_campaign(server)
    boxes = [{"type": 18, "component": {"type": 4, "custom_id": "words", "value": "Mine now"}}]
    matters = [key for (key,) in server.sql("SELECT key FROM entities WHERE kind = 'matter'")]

    for control in controls:
        # No such message can exist, unless an administrator can read the channel that has it.
        view = buttons({control: "Try"}, discord.ButtonStyle.primary)
        bait = await server.bot.get_channel(where.id).send(view=view)
        backend = server.env.backend
        payload = {"message": message_payload(backend, backend.get_message(where.id, bait.id))}
        click, form = (3, {"component_type": 2, "values": matters}), (5, {"components": boxes})
        if ":menu:" in control:
            click = 3, {"component_type": 3, "values": ["sheet"]}
        for kind, data in {"amend": [form], "answer": [click, form]}.get(
            control.split(":")[0], [click]
        ):
            result = await user._dispatch_interaction(
                kind, where, data | {"custom_id": control}, extra=payload, source_message_id=bait.id
            )
            shown = text(*filter(None, [result.response, *result.followups]))
            assert result.modal is None, control
            assert not [secret for secret in SECRETS if secret in shown], control
            assert first_campaign(server) == before, control


async def test_only_this_campaign_s_dm_can_answer_by_reaction(server, game):
    desk, owner = server.desk, server.guild.add_member(server.guild.owner)
    await owner.slash(server.hall, "campaign setup", name="Second")
    before = first_campaign(server)
    for prompt in server.waiting(desk):
        await owner.react(prompt, "✅")

    assert len(server.waiting(desk)) == 2
    assert first_campaign(server) == before


async def test_names_stay_text_everywhere(server):
    name, dm, hall = "**x** [a](b) @everyone <@1> =1+1", server.dm, server.hall
    await dm.slash(hall, "campaign setup", name=name, scenario="The Marches", systems=EVERY_SYSTEM)
    ruler = server.join(name[:32])
    await ruler.slash(hall, "domain found", name=name)
    await dm.react(server.waiting(server.desk)[0], "✅")
    await dm.slash(hall, "dm adjust", domain=name, figure="Treasury", amount="+900k", reason=name)
    harmful = {"campaign delete", "dm undo", "domain leave", "dm handover", "dm succession"}

    for entry in entries(server.bot.tree):
        options = options_for(entry.command, ruler, hall, name)
        options |= {key: name for key in ("domain", "nation") if key in options}
        free = [
            p.display_name
            for p in entry.command.parameters
            if p.type is Option.string and not p.choices
        ]
        options |= {key: name for key in ("name", "note", "how", "words", "source") if key in free}
        options |= {key: "Carrow" for key in ("to", "partner", "other") if key in options}
        options |= {key: "5" for key in ("amount", "count") if key in options and key in free}
        who = dm if entry.for_the_dm else ruler
        reply = await who.slash(hall, entry.name, **options)
        if entry.name not in harmful and "Confirm" in labels(reply.response.message):
            await who.click(reply.response, label="Confirm")
    await server.advance(3)
    for who, command in ((dm, "inbox"), (dm, "dm silent"), (ruler, "inbox"), (ruler, "chronicle")):
        await who.slash(hall, command)

    bodies = [
        r.json.get("data") or r.json for r in server.env.http_requests if isinstance(r.json, dict)
    ]
    parts = [body.get("content") for body in bodies]
    parts += [
        e.get(key)
        for b in bodies
        for e in b.get("embeds") or ()
        for key in ("title", "description")
    ]
    sent = list(filter(None, parts))
    assert sum(r"\*\*x\*\*" in part for part in sent) > 100
    assert [
        part for part in sent if re.search(r"\*\*x\*\*|\[a\]\(b\)|@everyone|(?<!\\)<@1>", part)
    ] == []
