"""Keeping each server's command picker to the rule systems that its campaigns play."""

import asyncio
import hashlib
import json
import logging
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import discord

from demesne_bot.delivery.faults import DISCORD_FAULTS, cause_of, is_lasting
from demesne_bot.service.lifecycle import pickers
from demesne_bot.service.store import Store

log = logging.getLogger(__name__)

_DAY = timedelta(days=1)
_AFTER_A_REFUSAL = timedelta(hours=1)
_SPARE_CREATIONS = 60
"""Of the 200 a day that Discord allows a server. Past these, no command is taken away."""

Payload = Any


class Catalogue(NamedTuple):
    """Every command, as Discord takes it."""

    commands: Sequence[Payload]
    needs: Mapping[str, Collection[str]]
    """By full name, the systems of which a command needs one. Most need none, and are absent."""

    def everywhere(self) -> list[Payload]:
        """The global commands. A name that was a server's too would show twice in its picker."""
        varying = self._varying()
        return [command for command in self.commands if command["name"] not in varying]

    def on_a_server(self, systems: frozenset[str]) -> list[Payload]:
        def is_played(name: str) -> bool:
            return name not in self.needs or not systems.isdisjoint(self.needs[name])

        varying, offered = self._varying(), []
        for command in self.commands:
            name = command["name"]
            if name in self.needs:
                if is_played(name):
                    offered.append(command)
            elif name in varying:
                kept = [each for each in command["options"] if is_played(f"{name} {each['name']}")]
                if kept:
                    offered.append(command | {"options": kept})
        return offered

    def _varying(self) -> set[str]:
        return {name.split()[0] for name in self.needs}


class Picker:
    def __init__(self, client: discord.Client, store: Store) -> None:
        self._client, self._store = client, store
        self.catalogue = Catalogue((), {})
        self.owed: dict[int, datetime] = {}
        """The servers whose last sync failed, and when each may be tried again."""
        self.overstocked: set[int] = set()
        """The servers that keep the commands of a system that is off, to save on creations."""
        self._settled: dict[int, frozenset[str]] = {}
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def sync_global(self) -> None:
        """It replaces the whole list, so what an earlier release made global goes."""
        await self._client.http.bulk_upsert_global_commands(
            self._client.application_id or 0, self.catalogue.everywhere()
        )

    async def follow(self, campaign_id: int) -> None:
        """After anything that may have changed which systems the campaign plays."""
        played = await pickers.played_beside(self._store, campaign_id)
        for guild_id, systems in played.items():
            if self._settled.get(guild_id) != systems:
                await self.sync(guild_id)

    async def sync(self, guild_id: int, *, afresh: bool = False) -> str | None:
        """Sends nothing that Discord has, unless `afresh`. Returns the cause, if it fails."""
        async with self._locks.setdefault(guild_id, asyncio.Lock()):
            now = self._store.now()
            guild = self._client.get_guild(guild_id)
            self.overstocked.discard(guild_id)
            if guild is None or guild.unavailable:
                self.owed.pop(guild_id, None)
            elif afresh or self.owed.get(guild_id, now) <= now:
                self._settled.pop(guild_id, None)
                self.owed.pop(guild_id, None)
                try:
                    await self._send(guild, now, afresh)
                except DISCORD_FAULTS as fault:
                    log.warning("The commands of server %s were not synced: %r", guild_id, fault)
                    self.owed[guild_id] = now + _wait_after(fault)
                    return cause_of(fault)
            return None

    async def forget(self, guild_id: int) -> None:
        """Discord drops the commands of a bot that is removed."""
        self._settled.pop(guild_id, None)
        await pickers.forget(self._store, guild_id)

    async def _send(self, guild: discord.Guild, now: datetime, afresh: bool) -> None:
        application = self._client.application_id or 0
        played, last = await pickers.standing(self._store, guild.id)
        creations = tuple(at for at in last.creations if now - at < _DAY)
        systems = played if len(creations) < _SPARE_CREATIONS else played | last.systems
        commands = self.catalogue.on_a_server(systems)
        # A new token, or being removed and invited back while stopped, leaves it no commands.
        whole = json.dumps([application, str(guild.me.joined_at), commands])
        digest = hashlib.sha256(whole.encode()).hexdigest()
        if afresh or digest != last.digest:
            new = _names(commands) - _names(self.catalogue.on_a_server(last.systems))
            sent = last.with_(systems=systems, creations=(*creations, *(now for _ in new)))
            # A request whose answer is lost may have taken effect all the same.
            await pickers.note(self._store, sent.with_(digest=None))
            await self._client.http.bulk_upsert_guild_commands(application, guild.id, commands)
            await pickers.note(self._store, sent.with_(digest=digest))
        self._settled[guild.id] = played
        if systems != played:
            self.overstocked.add(guild.id)


def _names(commands: Sequence[Payload]) -> set[str]:
    return {command["name"] for command in commands}


def _wait_after(fault: Exception) -> timedelta:
    if isinstance(fault, discord.RateLimited):
        return timedelta(seconds=fault.retry_after)
    return _AFTER_A_REFUSAL if is_lasting(fault) else timedelta()
