"""Looking a campaign's place on the server over, and repairing what the bot can."""

from collections.abc import Awaitable, Callable, Iterator
from typing import NamedTuple

import discord

from demesne_bot.delivery.courier import DISCORD_FAULTS
from demesne_bot.delivery.permissions import lacking_in, lacking_on
from demesne_bot.delivery.premises import has_come_open, make_dm_role
from demesne_bot.render.cards import escape
from demesne_bot.service import campaigns, outbox, places
from demesne_bot.service.outbox import Channel
from demesne_bot.service.store import Campaign, Store
from demesne_rules.core.audience import EVERYONE
from demesne_rules.core.text import counted, listed


class Findings(NamedTuple):
    """Lines of markdown."""

    repaired: list[str]
    faults: list[str]
    """What only a person can put right."""


async def inspect(
    store: Store,
    campaign: Campaign,
    member: discord.Member,
    deliver: Callable[[int], Awaitable[object]],
) -> Findings:
    """A deleted DM role is made again only for a server manager, who then holds it."""
    guild, found = member.guild, Findings([], [])
    if not campaign.threads:
        if lacking := lacking_on(guild):
            found.faults.append(
                f"My role lacks {lacking}. Grant that under Server Settings → Roles."
            )
        elif (role := guild.get_role(campaign.dm_role_id or 0)) is None:
            role_id = await make_dm_role(store, campaign, member)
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
    opened = {channel.audience for channel in before.values() if has_come_open(guild, channel)}
    await places.release(store, campaign.id, recheck_channels=True)
    await deliver(campaign.id)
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
            waiting = f" {counted(held[audience], 'post')} held." * bool(held[audience])
            cause = escape(channel.problem or "Discord is not answering")
            found.faults.append(f"I cannot post to {place}: {cause}.{waiting}")
            continue
        if old.channel_id != channel.channel_id:
            found.repaired.append(f"{place} was missing, and has been made again.")
        if audience in opened:
            found.repaired.append(f"{place} was open to the whole server, and is private again.")
        if stuck[audience]:
            found.repaired.append(f"{counted(stuck[audience], 'stuck post')} went out to {place}.")
        if not campaign.threads or audience == EVERYONE:
            found.faults.extend(_permissions(guild, campaign, channel))
    for user in sorted(
        {user for c in after.values() if c.audience.kind == "court" for user in c.players}
    ):
        if await _has_left(guild, user):
            ruled = listed(escape(c.name) for c in after.values() if c.name and user in c.players)
            found.faults.append(f"<@{user}> of {ruled} has left the server. See /dm handover.")
    return found


def _permissions(guild: discord.Guild, campaign: Campaign, channel: Channel) -> Iterator[str]:
    place = places.place_of(channel)
    if lacking := lacking_in(guild, channel.channel_id, threads=campaign.threads):
        yield f"I lack {lacking} in {place}. Grant that in the channel's permissions."
    found = guild.get_channel(channel.channel_id or 0)
    if found is not None and channel.audience != EVERYONE:
        expected = {guild.me.id, guild.id, campaign.dm_role_id, *channel.players}
        others = [
            f"<@&{who.id}>" if isinstance(who, discord.Role) else f"<@{who.id}>"
            for who, overwrite in found.overwrites.items()
            if overwrite.view_channel and who.id not in expected
        ]
        if others:
            yield f"{listed(others)} can also read {place}. Remove them, unless that is meant."


async def _has_left(guild: discord.Guild, user: int) -> bool:
    try:
        await guild.fetch_member(user)
    except DISCORD_FAULTS as fault:
        return isinstance(fault, discord.NotFound)
    return False
