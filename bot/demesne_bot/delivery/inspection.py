"""Looking a campaign's place on the server over, and repairing what the bot can."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple, cast

import discord

from demesne_bot.delivery.faults import DISCORD_FAULTS
from demesne_bot.delivery.permissions import lacking_in, lacking_on
from demesne_bot.delivery.premises import make_dm_role
from demesne_bot.delivery.privacy import has_come_open, is_in, is_public, master_key, mention
from demesne_bot.render.cards import escape
from demesne_bot.service.lifecycle import campaigns
from demesne_bot.service.posts import outbox, places
from demesne_bot.service.posts.outbox import Channel
from demesne_bot.service.store import Campaign, Store
from demesne_rules.engine.audience import DM, EVERYONE
from demesne_rules.engine.words.text import counted, listed


class Findings(NamedTuple):
    """Lines of markdown."""

    repaired: list[str]
    faults: list[str]
    """What only a person can put right."""
    notes: list[str]
    """Who else can read secrets, by someone's choice."""


async def inspect(
    store: Store,
    campaign: Campaign,
    member: discord.Member,
    deliver: Callable[[int], Awaitable[object]],
) -> Findings:
    """A deleted DM role is made again only for a server manager, who then holds it."""
    guild, found = member.guild, Findings([], [], [])
    if not campaign.threads:
        if lacking := lacking_on(guild):
            found.faults.append(
                f"My role lacks {lacking}. Grant that under Server Settings → Roles."
            )
        elif (role := guild.get_role(campaign.dm_role_id or 0)) is None:
            role_id = (await make_dm_role(campaign.name, member, "Then try again.")).id
            await campaigns.set_dm_role(store, campaign.id, role_id)
            found.repaired.append(
                f"The DM role was missing. It is now <@&{role_id}>, and you hold it."
            )
        elif guild.me.top_role <= role:
            found.faults.append(
                f"My role is below {role.mention}, so /campaign dm cannot give it. "
                "Drag mine above it under Server Settings → Roles."
            )
    before, stuck = (
        await places.channels_of(store, campaign.id),
        await outbox.held_posts(store, campaign.id),
    )
    opened = {c.audience for c in before.values() if has_come_open(guild, campaign, c)}
    await places.release(store, campaign.id, recheck_channels=True)
    await deliver(campaign.id)
    campaign, desk = await places.as_it_stands(store, before[DM])
    if campaign.threads and not (campaign.dms or desk.restored):
        await campaigns.set_dms(store, campaign.id, member.id, is_dm=True)
        await deliver(campaign.id)
        found.repaired.append("The campaign had no DM. You are its DM now.")
    campaign, held = (
        await campaigns.get(store, campaign.id),
        await outbox.held_posts(store, campaign.id),
    )
    after = await places.channels_of(store, campaign.id)
    for audience, channel in after.items():
        if channel.disused:
            continue
        place, old = places.place_of(channel), before.get(audience, channel)
        if channel.failures:
            waiting = f" {counted(held[audience], 'post')} held." if held[audience] else ""
            cause = escape(channel.problem or "Discord is not answering")
            found.faults.append(f"I cannot post to {place}: {cause}.{waiting}")
            continue
        if old.channel_id != channel.channel_id:
            found.repaired.append(f"{place} was missing, and has been made again.")
        if audience in opened:
            found.repaired.append(f"{place} had come open, and is private again.")
        if stuck[audience]:
            found.repaired.append(f"{counted(stuck[audience], 'stuck post')} went out to {place}.")
        if not campaign.threads or audience == EVERYONE:
            found.faults.extend(_permissions(guild, campaign, channel))
        if channel.guests:
            guests = listed(mention(guild, guest) for guest in channel.guests)
            found.notes.append(f"{guests} can also read {place}, by /campaign admit.")
        if channel.unconfirmed:
            who = listed(f"<@{user}>" for user in channel.unconfirmed)
            found.faults.append(f"Kept out of {place} by the restore: {who}. See /campaign admit.")
    category = guild.get_channel(campaign.category_id or 0)
    if category is not None and is_public(await _afresh(category)):
        found.faults.append(
            f"The category {escape(category.name)} is public, so Sync Now would open a court. "
            "Make it private."
        )
    home = guild.get_channel(after[EVERYONE].channel_id or 0) if campaign.threads else None
    if keys := [r.mention for r in guild.roles if master_key(r, home) and r not in guild.me.roles]:
        found.notes.append(f"Discord lets {listed(keys)} read the desk and every court.")
    in_use = [channel for channel in after.values() if channel.is_private and not channel.disused]
    found.faults.extend([fault async for fault in _absentees(guild, campaign, in_use)])
    return found


def _permissions(guild: discord.Guild, campaign: Campaign, channel: Channel) -> Iterator[str]:
    if lacking := lacking_in(guild, channel.channel_id, threads=campaign.threads):
        place = places.place_of(channel)
        yield f"I lack {lacking} in {place}. Grant that in the channel's permissions."


async def _afresh(place: discord.abc.GuildChannel) -> discord.abc.GuildChannel:
    """The gateway may not have told yet of what was just repaired."""
    with suppress(*DISCORD_FAULTS):
        return cast(discord.abc.GuildChannel, await place.guild.fetch_channel(place.id))
    return place


async def _absentees(
    guild: discord.Guild, campaign: Campaign, channels: Sequence[Channel]
) -> AsyncIterator[str]:
    """The rulers and DMs who cannot read what is theirs to read."""
    for user in sorted({*campaign.dms, *(user for each in channels for user in each.players)}):
        try:
            member = await guild.fetch_member(user)
            own = [each for each in channels if user in places.readers(campaign, each)]
            for fault in await _shut_out_of_threads(member, own):
                yield fault
        except discord.NotFound:
            if ruled := [escape(each.name) for each in channels if user in each.players]:
                yield f"<@{user}> of {listed(ruled)} has left the server. See /dm handover."
            if user in campaign.dms:
                yield f"<@{user}>, a DM, has left the server. See /campaign dm, with remove:True."
        except DISCORD_FAULTS:
            yield f"Discord would not say whether <@{user}> is still here. Check again later."


async def _shut_out_of_threads(member: discord.Member, channels: Iterable[Channel]) -> list[str]:
    faults = []
    for channel in channels:
        thread = member.guild.get_thread(channel.channel_id or 0)
        if thread is None or thread.parent is None or channel.failures:
            continue
        if not thread.parent.permissions_for(member).view_channel:
            faults.append(
                f"{member.mention} cannot view {thread.parent.mention}, and so cannot see its "
                "threads. Grant them View Channel there, then check again."
            )
        elif not await is_in(thread, member.id):
            faults.append(f"Discord would not add {member.mention} to {thread.mention}.")
    return list(dict.fromkeys(faults))
