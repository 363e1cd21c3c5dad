"""A campaign's desk and courts as private threads of its chronicle's channel."""

from collections.abc import Container, Iterable
from contextlib import suppress
from typing import NamedTuple

import discord

from demesne_bot.delivery.faults import SHUT_THREAD, is_lasting
from demesne_bot.delivery.premises import channel_name
from demesne_bot.delivery.privacy import members_of
from demesne_bot.service.posts.outbox import Channel
from demesne_bot.service.posts.places import channels_of
from demesne_bot.service.store import Store
from demesne_rules.engine.audience import EVERYONE
from demesne_rules.engine.refusal import Refusal

_HOMELESS = "the campaign's channel is gone. Type /campaign setup with its name in another"
_ANNOUNCEMENTS = (
    "an announcement channel cannot hold private threads. "
    "Move to an ordinary text channel with /campaign channels"
)


class Seating(NamedTuple):
    put_out: set[int]
    refused: set[int]
    """Those whom Discord would not add."""


async def make_thread(store: Store, guild: discord.Guild, channel: Channel) -> discord.Thread:
    channels = await channels_of(store, channel.campaign_id)
    home = guild.get_channel(channels[EVERYONE].channel_id or 0)
    if not isinstance(home, discord.TextChannel):
        raise Refusal(_HOMELESS)
    if home.is_news():
        raise Refusal(_ANNOUNCEMENTS)
    name, known = channel_name(channel), {each.channel_id for each in channels.values()}
    return await _unused(home, name, known) or await home.create_thread(
        name=name, invitable=False, auto_archive_duration=10080
    )


async def reopen(thread: discord.Thread) -> None:
    if thread.archived or thread.locked:
        # Where that is not allowed, the next post reopens a thread that is not locked.
        with suppress(discord.Forbidden):
            await thread.edit(archived=False, locked=False)


async def seat(thread: discord.Thread, wanted: Iterable[int], former: Iterable[int]) -> Seating:
    """Leave just these members in it. One who cannot be added keeps nothing from the others."""
    wanted, refused = set(wanted), set()
    await put_out(thread, set(former) - wanted)
    for user in sorted(wanted):
        try:
            await thread.add_user(discord.Object(user))
        except discord.HTTPException as fault:
            if not is_lasting(fault) or fault.code in SHUT_THREAD:
                raise
            refused.add(user)
    fresh, others = await thread.guild.fetch_channel(thread.id), set[int]()
    if isinstance(fresh, discord.Thread) and fresh.member_count > len(wanted - refused) + 1:
        await put_out(thread, others := await members_of(thread) - wanted)
    return Seating(others, refused)


async def put_out(thread: discord.Thread, users: Iterable[int]) -> None:
    for user in users:
        # Not found is someone who has left the server.
        with suppress(discord.NotFound):
            await thread.remove_user(discord.Object(user))


async def _unused(
    home: discord.TextChannel, name: str, known: Container[int | None]
) -> discord.Thread | None:
    """One made just before a crash or a lost reply. It is safe because nobody else is in it."""
    for thread in home.threads:
        own = thread.owner_id == home.guild.me.id and thread.is_private()
        if own and thread.name == name and thread.id not in known:
            fresh = await home.guild.fetch_channel(thread.id)
            if isinstance(fresh, discord.Thread) and fresh.member_count <= 1:
                return None if fresh.message_count else fresh
    return None
