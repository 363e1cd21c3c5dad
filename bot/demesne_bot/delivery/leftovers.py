"""Shutting the courts that were made after a backup, of which the restored one knows nothing."""

import logging

import discord

from demesne_bot.delivery.faults import is_lasting
from demesne_bot.delivery.premises import TOPICS, set_access
from demesne_bot.delivery.privacy import let_in, members_of
from demesne_bot.delivery.threads import put_out, reopen
from demesne_bot.service.posts import access, places
from demesne_bot.service.store import Campaign, Store
from demesne_rules.engine.audience import EVERYONE

log = logging.getLogger(__name__)


async def shut_leftovers(
    client: discord.Client, store: Store, guild: discord.Guild, campaign: Campaign
) -> None:
    channels = await places.channels_of(store, campaign.id)
    known = {each.channel_id for each in channels.values()}
    home = guild.get_channel(channels[EVERYONE].channel_id or 0)
    found = await _threads(home) if campaign.threads else _courts(guild, campaign)
    shut, stuck = list[int](), list[int]()
    for place in (each for each in found if each.id not in known):
        try:
            if await _empty(client, place, campaign):
                shut.append(place.id)
        except discord.HTTPException as fault:
            if not is_lasting(fault):
                raise
            log.warning("Cannot shut a leftover of campaign %s: %r", campaign.id, fault)
            stuck.append(place.id)
    if shut or stuck:
        await access.note_leftovers(store, campaign.id, shut, stuck)


def _courts(guild: discord.Guild, campaign: Campaign) -> list[discord.TextChannel]:
    courts = (place for place in guild.text_channels if place.topic == TOPICS["court"])
    return [
        place
        for place in courts
        if campaign.dm_role_id in let_in(place) or place.category_id == (campaign.category_id or 0)
    ]


async def _threads(home: discord.abc.GuildChannel | None) -> list[discord.Thread]:
    """A channel is home to one campaign, so all of the bot's private threads there are its."""
    if not isinstance(home, discord.TextChannel):
        return []
    archived = [each async for each in home.archived_threads(private=True, joined=True, limit=None)]
    every = {thread.id: thread for thread in (*home.threads, *archived)}.values()
    return [each for each in every if each.is_private() and each.owner_id == home.guild.me.id]


async def _empty(
    client: discord.Client, place: discord.TextChannel | discord.Thread, campaign: Campaign
) -> bool:
    """False if nobody was in it."""
    if isinstance(place, discord.Thread):
        if inside := await members_of(place):
            await reopen(place)
            await put_out(place, inside)
        return bool(inside)
    inside = let_in(place) - {place.guild.me.id, campaign.dm_role_id or 0}
    for who in inside:
        await set_access(client, place, who, None)
    return bool(inside)
