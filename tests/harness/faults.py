"""Faults that simcord cannot inject."""

import resource
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import aiohttp
from simcord.backend import serializers
from simcord.backend.models import Role

from demesne_bot.delivery.permissions import NEEDED

MESSAGES = "/channels/{channel_id}/messages"


@contextmanager
def losing_replies(table, path=MESSAGES):
    """Discord carries out each POST to this route, but the bot never hears so."""
    request = table.bot.http.request

    async def lose_the_reply(route, **options):
        reply = await request(route, **options)
        if (route.method, route.path) == ("POST", path):
            raise aiohttp.ServerDisconnectedError
        return reply

    with patch.object(table.bot.http, "request", lose_the_reply):
        yield


@contextmanager
def full_disk(table):
    """The system lets no file grow past the size of SQLite's log, to which each commit is added."""
    log = Path(f"{table.database}-wal")
    # Until its first checkpoint the log only grows. Padded, it outgrows pytest's own files too.
    table.sql("PRAGMA wal_checkpoint(TRUNCATE)")
    table.sql("CREATE TABLE padding AS SELECT zeroblob(2000000)")
    table.sql("DROP TABLE padding")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (log.stat().st_size, limits[1]))
    table.expect_error("the disk is full")
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


async def remove_bot(table):
    """Unlike simcord's `remove_guild`, this leaves the server standing."""
    backend = table.env.backend
    guild, bot = backend.guilds[table.guild.id], backend.bot_user
    del guild.roles[table.guild.roles[bot.name].id], guild.members[bot.id]
    for channel in backend.channels.values():
        channel.overwrites = [each for each in channel.overwrites if each.target_id != bot.id]
        channel.thread_members.pop(bot.id, None)
    backend.emit("GUILD_DELETE", {"id": str(guild.id)})
    await table.env.settle()


async def invite_bot(table):
    """Its role is a new one, below all others."""
    backend = table.env.backend
    guild, bot = backend.guilds[table.guild.id], backend.bot_user
    for role in guild.roles.values():
        role.position += bool(role.position)
    role = Role(backend.snowflake(), bot.name, permissions=NEEDED.value, position=1, managed=True)
    guild.roles[role.id] = role
    backend.add_member(guild.id, bot.id, roles=[role.id])
    joined = serializers.guild_create_payload(backend, guild)
    # Discord gives this field only for a server that the bot was already in.
    del joined["unavailable"]
    backend.emit("GUILD_CREATE", joined)
    await table.env.settle()


async def reconnect(table, meanwhile):
    """A new gateway session in the same process, which hears nothing of what was done meanwhile."""
    backend = table.env.backend
    with patch.object(backend, "subscribers", []):
        await meanwhile()
    user = serializers.user_payload(backend.bot_user)
    backend.emit("READY", {"user": user, "guilds": [], "shard": [0, 1]})
    for guild in backend.guilds.values():
        backend.emit("GUILD_CREATE", serializers.guild_create_payload(backend, guild))
    await table.env.settle()


async def at_once(table, *acts):
    """Start these actions of simcord's members, and only then let the bot hear of any."""
    backend, heard = table.env.backend, []
    with patch.object(backend, "subscribers", [lambda *event: heard.append(event)]):
        results = [await act for act in acts]
    for event in heard:
        for subscriber in backend.subscribers:
            subscriber(*event)
    await table.env.settle()
    return results
