"""Making a channel or thread fit to post in: it exists, and just the right people read it."""

import discord

from demesne_bot.delivery import premises, privacy, threads
from demesne_bot.delivery.faults import cause_of
from demesne_bot.delivery.leftovers import shut_leftovers
from demesne_bot.delivery.permissions import lacking_on
from demesne_bot.service.posts import access, places
from demesne_bot.service.posts.outbox import Channel
from demesne_bot.service.store import Campaign, Store
from demesne_rules.engine.audience import DM
from demesne_rules.engine.refusal import Refusal


async def make_ready(
    client: discord.Client, store: Store, guild: discord.Guild, channel: Channel
) -> int:
    """Returns its id. A refusal means that nothing may be posted there yet."""
    campaign, channel = await places.as_it_stands(store, channel)
    place: object = None
    if channel.audience.kind == "player":
        place = await client.create_dm(discord.Object(channel.players[0]))
    elif channel.channel_id is not None:
        place = await guild.fetch_channel(channel.channel_id)
    if channel.restored:
        if channel.audience == DM:
            await shut_leftovers(client, store, guild, campaign)
        await access.take_stock(store, channel, await _still_in(place, channel))
        campaign, channel = await places.as_it_stands(store, channel)
    if place is None and campaign.threads:
        place = await threads.make_thread(store, guild, channel)
    elif place is None:
        place = await premises.make_channel(store, guild, campaign, channel)
        await places.mark_ready(store, channel, place.id, places.readers(campaign, channel))
        return _unless_open_to_all(guild, channel, place)
    assert isinstance(place, discord.abc.Snowflake)
    wanted = places.readers(campaign, channel)
    await places.mark_made(store, channel, place.id, wanted)
    channel = channel.with_(channel_id=place.id)
    if isinstance(place, discord.Thread):
        await _seat(store, place, channel, wanted)
    elif isinstance(place, discord.TextChannel) and not campaign.threads:
        await _mend(client, store, place, campaign, channel)
    await places.mark_ready(store, channel, place.id, wanted)
    return _unless_open_to_all(guild, channel, place)


def _unless_open_to_all(
    guild: discord.Guild, channel: Channel, place: discord.abc.Snowflake
) -> int:
    home = place.parent if isinstance(place, discord.Thread) else None
    if channel.is_private and (key := privacy.master_key(guild.default_role, home)):
        raise Refusal(f"nothing is private while @everyone has {key}. Take that from the role")
    return place.id


async def _still_in(place: object, channel: Channel) -> set[int]:
    """Which of those whom the backup admits can read it now."""
    listed = {*channel.unconfirmed, *channel.guests}
    if isinstance(place, discord.Thread):
        return {user for user in listed if await privacy.is_in(place, user)}
    return listed & privacy.let_in(place) if isinstance(place, discord.TextChannel) else set()


async def _seat(
    store: Store, thread: discord.Thread, channel: Channel, wanted: tuple[int, ...]
) -> None:
    await threads.reopen(thread)
    put_out, refused = await threads.seat(thread, wanted, channel.admitted)
    if put_out:
        await access.tell_of_shutting(store, channel, [f"<@{user}>" for user in sorted(put_out)])
    if news := refused - set(channel.admitted):
        await access.tell_of_refusal(store, channel, thread.parent_id, sorted(news))


async def _mend(
    client: discord.Client,
    store: Store,
    place: discord.TextChannel,
    campaign: Campaign,
    channel: Channel,
) -> None:
    guild = place.guild
    if channel.is_private:
        try:
            shut_out = await premises.shut(client, place, campaign, channel)
        except discord.Forbidden as fault:
            lacking = lacking_on(guild)
            cause = f"My role lacks {lacking}" if lacking else f"Discord refuses: {cause_of(fault)}"
            raise Refusal(f"I must first put its permissions right. {cause}") from None
        # A ruler whom the DM has just replaced is no news.
        if news := sorted(shut_out - set(channel.admitted)):
            await access.tell_of_shutting(store, channel, [privacy.mention(guild, n) for n in news])
    await premises.admit(client, place, campaign, channel)
    if channel.audience == DM:
        await premises.shut_categories(client, store, guild, campaign)


def is_amiss(guild: discord.Guild, campaign: Campaign, channel: Channel) -> bool:
    """Whether it has been changed on Discord in a way that the bot should put right."""
    if channel.audience.kind == "player":
        return False
    if privacy.has_come_open(guild, campaign, channel):
        return True
    if channel.disused:
        return False
    found = guild.get_channel_or_thread(channel.channel_id or 0)
    if campaign.threads:
        return found is None or getattr(found, "archived", False)
    if channel.audience == DM and (
        guild.get_role(campaign.dm_role_id or 0) is None or premises.may_shut(guild, campaign)
    ):
        return True
    if not isinstance(found, discord.TextChannel):
        return False
    if not channel.is_private:
        return premises.is_hidden_by_sync(found, campaign, channel)
    # Syncing with the category, private as that is, shuts the rulers out.
    return not privacy.let_in(found) >= set(places.readers(campaign, channel))
