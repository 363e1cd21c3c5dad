"""Who the visitor is playing, and in which channel.

simcord shows one channel in one preview at a time, so each move closes one and opens the next.
"""

from collections.abc import Sequence
from contextlib import AsyncExitStack, suppress
from typing import Any
from zoneinfo import available_timezones

import simcord
from discord import ChannelType
from simcord.backend.access import can_access_channel
from simcord.preview._markdown import _FIELD_POLICIES
from yarl import URL

from demesne_bot.demo.server import Server

# Discord shows a name for a mention in an embed's text. simcord would show the bare id.
_FIELD_POLICIES["embed_description"]["mentions"] = True

# The first channel that a person can read is where their work is.
_FIRST = ("dm-desk", "court-", "chronicle")


class Seat:
    def __init__(self, server: Server, people: Sequence[simcord.MemberActor]) -> None:
        self._server = server
        self._people = {person.name: person for person in people}
        self._zones = available_timezones()
        self._preview = AsyncExitStack()
        self.address = URL()
        """The open preview's. Its fragment is the key to it."""
        self.moves = 0
        """Tells a page whether another has taken the seat since it did."""

    async def take(
        self, name: str = "", channel_id: str = "", message_id: str = "", zone: str = ""
    ) -> dict[str, Any]:
        """An unknown person, or a channel that they cannot read, gives way to the first."""
        person = self._person(name)
        channels = self._channels(person)
        channel = next((c for c in channels if str(c.id) == channel_id), channels[0])
        await self.leave()
        preview = await self._preview.enter_async_context(
            self._server.env.preview(
                channel,
                viewers=[person if channel.guild else person.user],
                layout="channel",
                timezone=zone if zone in self._zones else "UTC",
            )
        )
        # A page holds only some of a channel's messages. The link may be to another's private one.
        for linked in self._server.messages(channel, lambda stored: str(stored.id) == message_id):
            with suppress(simcord.SetupError):
                await preview.show(linked)
        self.address = URL(preview.url)
        self.moves += 1
        return {
            "person": person.name,
            "channel": str(channel.id),
            "moves": self.moves,
            "members": {each.name.lower(): str(each.id) for each in self._people.values()},
        }

    async def leave(self) -> None:
        await self._preview.aclose()

    def choices(self, name: str) -> dict[str, Any]:
        channels = [
            {
                "id": str(channel.id),
                "name": f"#{channel.name}" if channel.guild else "Direct messages",
                "waiting": self._server.unanswered(channel),
            }
            for channel in self._channels(self._person(name))
        ]
        return {"people": list(self._people), "channels": channels, "moves": self.moves}

    def _person(self, name: str) -> simcord.MemberActor:
        return self._people.get(name) or next(iter(self._people.values()))

    def _channels(self, person: simcord.MemberActor) -> list[simcord.ChannelHandle]:
        env = self._server.env
        readable = [
            simcord.ChannelHandle(env, person.guild, channel)
            for channel in env.backend.channels.values()
            if channel.guild_id == person.guild.id
            and channel.type != ChannelType.category.value
            and can_access_channel(env, channel.id, person, history=True)
        ]
        written_to = person.id in env.backend.dm_channels
        return sorted(readable, key=_rank) + ([person.user.dm_channel] if written_to else [])


def _rank(channel: simcord.ChannelHandle) -> list[bool]:
    return [part not in (channel.name or "") for part in _FIRST]
