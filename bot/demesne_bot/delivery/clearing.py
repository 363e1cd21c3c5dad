"""Removing from the server what the bot made for a campaign that has been deleted."""

import logging
from collections.abc import Awaitable, Iterable

import discord

from demesne_bot.delivery.faults import DISCORD_FAULTS

log = logging.getLogger(__name__)


async def clear(guild: discord.Guild, places: Iterable[int], role_id: int | None) -> list[str]:
    """Returns a mention of each thing that Discord would not remove."""
    left = [f"<#{place}>" for place in places if not await _is_gone(_remove(guild, place))]
    role = guild.get_role(role_id or 0)
    if role is not None and not await _is_gone(role.delete()):
        left.append(role.mention)
    return left


async def _remove(guild: discord.Guild, place: int) -> None:
    # An archived thread is not in the cache.
    await (guild.get_channel_or_thread(place) or await guild.fetch_channel(place)).delete()


async def _is_gone(removal: Awaitable[None]) -> bool:
    try:
        await removal
    except discord.NotFound:
        pass
    except DISCORD_FAULTS as fault:
        log.warning("Cannot remove what a deleted campaign left: %r", fault)
        return False
    return True
