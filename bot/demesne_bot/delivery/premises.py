"""Making a campaign's role and channels, and keeping the private ones private."""

import logging
import re
from contextlib import suppress

import discord

from demesne_bot.delivery.faults import DISCORD_FAULTS, cause_of
from demesne_bot.delivery.permissions import IN_CHANNEL, lacking_on
from demesne_bot.delivery.privacy import Overwrites, by_id, is_public, let_in, outsiders
from demesne_bot.service.lifecycle import campaigns, presence
from demesne_bot.service.posts import places
from demesne_bot.service.posts.outbox import Channel
from demesne_bot.service.store import Campaign, Store
from demesne_rules.engine.audience import Actor, UserId
from demesne_rules.engine.refusal import Refusal

log = logging.getLogger(__name__)

_CHANNELS_A_CATEGORY = 50
_ADMIT = discord.PermissionOverwrite.from_pair(IN_CHANNEL, discord.Permissions.none())
_WATCH = discord.PermissionOverwrite(view_channel=True, read_message_history=True)
_SHUT = discord.PermissionOverwrite(view_channel=False)
TOPICS = {
    "everyone": "What the whole realm knows.",
    "dm": "Events and requests that wait for the DM.",
    "court": "Private to this domain's rulers and the DM.",
}


def actor_of(member: discord.Member, campaign: Campaign) -> Actor:
    """A DM holds the campaign's role, or is on its list. Managing the server is not enough."""
    has_role = member.get_role(campaign.dm_role_id or 0) is not None
    return Actor(UserId(member.id), has_role or member.id in campaign.dms)


def guild_of(client: discord.Client, campaign: Campaign) -> discord.Guild | None:
    """The campaign's server, if the bot can work in it now."""
    guild = client.get_guild(campaign.guild_id)
    has_dms = campaign.threads or campaign.dm_role_id is not None
    return guild if guild is not None and not guild.unavailable and has_dms else None


async def has_moved(client: discord.Client, store: Store, campaign: Campaign) -> bool:
    """Note that the bot has left the campaign's server or come back to it, if that is news."""
    # A server that is only down stays in the cache, marked as unavailable.
    absent = client.get_guild(campaign.guild_id) is None
    if absent == campaign.agenda.absent or (absent and not client.is_ready()):
        return False
    await presence.note(store, campaign.id, absent=absent)
    return True


async def make_dm_role(name: str, first_dm: discord.Member, way_out: str) -> discord.Role:
    """The role of the campaign of that name. If Discord refuses, none is left behind."""
    try:
        role = await first_dm.guild.create_role(
            name=f"{name} DM", permissions=discord.Permissions.none(), mentionable=True
        )
    except DISCORD_FAULTS as fault:
        raise Refusal(f"I cannot make the DM role: {cause_of(fault)}. {way_out}") from None
    try:
        await first_dm.add_roles(role)
    except DISCORD_FAULTS as fault:
        with suppress(*DISCORD_FAULTS):
            await role.delete()
        raise Refusal(
            f"Discord would not give you the DM role: {cause_of(fault)}. {way_out}"
        ) from None
    return role


async def seat_dm(campaign: Campaign, member: discord.Member, *, is_dm: bool) -> None:
    role = discord.Object(campaign.dm_role_id or 0)
    try:
        await (member.add_roles(role) if is_dm else member.remove_roles(role))
    except DISCORD_FAULTS as fault:
        raise Refusal(
            f"Discord would not change who has the DM role: {cause_of(fault)}. See /campaign check."
        ) from None


async def make_channel(
    store: Store, guild: discord.Guild, campaign: Campaign, channel: Channel
) -> discord.TextChannel:
    wanted = await _overwrites(guild, campaign, channel)
    name, category = channel_name(channel), await _category(store, guild, campaign)
    known = {each.channel_id for each in (await places.channels_of(store, campaign.id)).values()}
    for made in category.text_channels:
        # One made just before a crash or a lost reply. Its very same readers make it safe.
        alike = made.name == name and by_id(made.overwrites) == by_id(wanted)
        if alike and made.id not in known:
            return made
    topic = TOPICS[channel.audience.kind]
    return await guild.create_text_channel(name, category=category, topic=topic, overwrites=wanted)


async def shut(
    client: discord.Client, place: discord.TextChannel, campaign: Campaign, channel: Channel
) -> set[int]:
    """Put out all who have no right to read it, and return them. @everyone has the server's id."""
    guild, others = place.guild, outsiders(place, campaign, channel)
    if is_public(place):
        others.add(guild.id)
    if others and guild.me.id not in let_in(place):
        # First, or the bot would shut itself out with them.
        await set_access(client, place, guild.me.id, _ADMIT)
    for who in sorted(others):
        await set_access(client, place, who, _SHUT if who == guild.id else None)
    return others


async def admit(
    client: discord.Client, place: discord.TextChannel, campaign: Campaign, channel: Channel
) -> None:
    """Let in those who are missing. Whatever else the server's staff have set is left alone."""
    guild, present = place.guild, by_id(place.overwrites)
    if is_hidden_by_sync(place, campaign, channel):
        await set_access(client, place, guild.id, None)
    for who, what in by_id(await _overwrites(guild, campaign, channel)).items():
        is_missing = present.get(who) != what if who == guild.me.id else who not in let_in(place)
        if is_missing and who != guild.id:
            await set_access(client, place, who, what, role=who == campaign.dm_role_id)


async def set_access(
    client: discord.Client,
    place: discord.abc.GuildChannel,
    who: int,
    what: discord.PermissionOverwrite | None,
    *,
    role: bool = False,
) -> None:
    """Set or remove one overwrite. discord.py's own method cannot name a member by id alone.

    `role` is for one so new that the gateway may not have told of it.
    """
    # Not found is someone who has left the server.
    with suppress(discord.NotFound):
        if what is None:
            await client.http.delete_channel_permissions(place.id, who)
            return
        allow, deny = (str(each.value) for each in what.pair())
        is_role = role or place.guild.get_role(who) is not None
        await client.http.edit_channel_permissions(place.id, who, allow, deny, 0 if is_role else 1)


def is_hidden_by_sync(place: discord.TextChannel, campaign: Campaign, channel: Channel) -> bool:
    """Whether the chronicle has taken on just the permissions that the bot gave its category."""
    guild = place.guild
    private = {guild.me.id: _ADMIT, guild.id: _SHUT, campaign.dm_role_id: _ADMIT}
    return not channel.is_private and by_id(place.overwrites) == private


def may_shut(guild: discord.Guild, campaign: Campaign) -> bool:
    """Whether the campaign's category is public, and the bot is allowed to change that."""
    category = guild.get_channel(campaign.category_id or 0)
    return category is not None and is_public(category) and not lacking_on(guild)


async def shut_categories(
    client: discord.Client, store: Store, guild: discord.Guild, campaign: Campaign
) -> None:
    """So that Sync Now opens no court. Each is private by itself, so a refusal holds no post."""
    made = {campaign.category_id, *await places.made_for(store, campaign.id)}
    for category in (each for each in guild.categories if each.id in made and is_public(each)):
        role = await _dm_role(guild, campaign)
        try:
            for child in category.channels:
                if child.permissions_synced:
                    # A synced channel follows its category, and the chronicle must stay public.
                    await set_access(client, child, role.id, _WATCH, role=True)
            for who, what in ((guild.me.id, _ADMIT), (guild.id, _SHUT), (role.id, _ADMIT)):
                await set_access(client, category, who, what, role=who == role.id)
        except discord.Forbidden as fault:
            log.warning("Cannot shut the category of campaign %s: %r", campaign.id, fault)


async def _private(guild: discord.Guild, campaign: Campaign) -> Overwrites:
    return {guild.me: _ADMIT, guild.default_role: _SHUT, await _dm_role(guild, campaign): _ADMIT}


async def _overwrites(guild: discord.Guild, campaign: Campaign, channel: Channel) -> Overwrites:
    if not channel.is_private:
        return {guild.me: _ADMIT}
    overwrites = await _private(guild, campaign)
    for who in places.readers(campaign, channel):
        target = guild.get_role(who) or discord.Object(who, type=discord.Member)
        overwrites[target] = _ADMIT if who in channel.players else _WATCH
    return overwrites


async def _dm_role(guild: discord.Guild, campaign: Campaign) -> discord.Role:
    role_id = campaign.dm_role_id or 0
    try:
        return guild.get_role(role_id) or await guild.fetch_role(role_id)
    except discord.NotFound:
        raise Refusal(
            "the DM role has been deleted. A server manager's /campaign check makes another"
        ) from None


async def _category(
    store: Store, guild: discord.Guild, campaign: Campaign
) -> discord.CategoryChannel:
    # The caller's copy of the campaign is older than a category made for its last channel.
    category = guild.get_channel((await campaigns.get(store, campaign.id)).category_id or 0)
    if (
        isinstance(category, discord.CategoryChannel)
        and len(category.channels) < _CHANNELS_A_CATEGORY
    ):
        return category
    wanted = await _private(guild, campaign)
    # An empty one was made just before a crash or a lost reply.
    spare = (c for c in guild.categories if c.name == campaign.name and not c.channels)
    category = next((c for c in spare if by_id(c.overwrites) == by_id(wanted)), None)
    category = category or await guild.create_category(campaign.name, overwrites=wanted)
    await campaigns.set_category(store, campaign.id, category.id)
    return category


def channel_name(channel: Channel) -> str:
    slug = "-".join(re.findall(r"\w+", channel.name.lower()))
    return f"court-{slug}" if channel.audience.kind == "court" else slug
