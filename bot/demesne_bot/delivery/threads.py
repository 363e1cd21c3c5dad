"""A campaign's desk and courts as private threads of its chronicle's channel."""

from collections.abc import Container
from contextlib import suppress

import discord

from demesne_bot.delivery.premises import channel_name
from demesne_bot.service.outbox import Channel
from demesne_bot.service.places import channels_of, mark_made, readers
from demesne_bot.service.store import Campaign, Store
from demesne_rules.core.audience import EVERYONE
from demesne_rules.core.refusal import Refusal

_HOMELESS = "the campaign's channel is gone. Type /campaign setup with its name in another"


async def prepare_thread(
    store: Store, guild: discord.Guild, campaign: Campaign, channel: Channel
) -> int:
    """Create or reopen the thread, set who is in it, and return its id."""
    if channel.channel_id is None:
        channels = await channels_of(store, campaign.id)
        home = guild.get_channel(channels[EVERYONE].channel_id or 0)
        if not isinstance(home, discord.TextChannel):
            raise Refusal(_HOMELESS)
        name, known = channel_name(channel), {each.channel_id for each in channels.values()}
        thread = await _unused(home, name, known) or await home.create_thread(
            name=name, invitable=False, auto_archive_duration=10080
        )
    else:
        found = await guild.fetch_channel(channel.channel_id)
        if not isinstance(found, discord.Thread):
            return found.id
        thread = found
        if thread.archived or thread.locked:
            # Where that is not allowed, the next post reopens a thread that is not locked.
            with suppress(discord.Forbidden):
                await thread.edit(archived=False, locked=False)
    wanted = readers(campaign, channel)
    await mark_made(store, channel, thread.id, wanted)
    # Not found is someone who has left the server.
    for user in set(channel.admitted) - set(wanted):
        with suppress(discord.NotFound):
            await thread.remove_user(discord.Object(user))
    for user in wanted:
        with suppress(discord.NotFound):
            await thread.add_user(discord.Object(user))
    return thread.id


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
