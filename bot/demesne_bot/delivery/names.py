"""A name beside each mention. In an embed, a reader's client may show one as a bare number."""

import re
from collections.abc import Iterable

import discord
from cachetools import TTLCache

from demesne_bot.delivery.faults import DISCORD_FAULTS
from demesne_bot.render.cards import MENTION, Card, escape, recut
from demesne_bot.render.contents import Contents

_MOST_IN_A_POST = 6
"""A post cannot be cut again, and has room for this many more names."""
_A_DAY = 24 * 60 * 60


class Names:
    """They are asked of Discord, and never stored."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._known: TTLCache[tuple[int, int], str] = TTLCache(10_000, _A_DAY)

    def note(self, member: discord.Member) -> None:
        self._known[member.guild.id, member.id] = member.display_name

    async def in_cards(self, guild: discord.Guild | None, stack: Iterable[Card]) -> list[Card]:
        named = [card.with_(body=await self.in_text(guild, card.body)) for card in stack]
        return [part for card in named for part in recut(card)]

    async def in_post(self, guild: discord.Guild, contents: Contents) -> Contents:
        *others, last = contents.cards
        last = last.with_(body=await self.in_text(guild, last.body, _MOST_IN_A_POST))
        others = [c.with_(body=await self.in_text(guild, c.body, 1)) for c in others]
        verdict = await self.in_text(guild, contents.verdict)
        return contents.with_(cards=(*others, last), verdict=verdict)

    async def in_text(self, guild: discord.Guild | None, markdown: str, most: int = 0) -> str:
        bare = {int(found["user"]) for found in MENTION.finditer(markdown) if not found["name"]}
        names = {user: await self._name(guild, user) for user in bare}

        def named(found: re.Match[str]) -> str:
            name = names.get(int(found["user"]))
            return f"<@{found['user']}> ({escape(name)})" if name else found[0]

        return MENTION.sub(named, markdown, count=most)

    async def _name(self, guild: discord.Guild | None, user: int) -> str:
        if guild is None:
            return ""
        if (name := self._known.get((guild.id, user))) is None:
            try:
                name = self._known[guild.id, user] = (await self._fetch(guild, user)).display_name
            except DISCORD_FAULTS:
                return ""
        return re.sub(r"[()]", "", name)

    async def _fetch(self, guild: discord.Guild, user: int) -> discord.Member | discord.User:
        try:
            return await guild.fetch_member(user)
        except discord.NotFound:
            return await self._client.fetch_user(user)
