"""Making a campaign's role and channels, and keeping the private ones private."""

import re

import discord

from demesne_bot.delivery.permissions import IN_CHANNEL
from demesne_bot.service import campaigns, presence
from demesne_bot.service.outbox import Channel
from demesne_bot.service.places import channels_of, mark_made
from demesne_bot.service.store import Campaign, Store
from demesne_rules.core.audience import Actor, UserId
from demesne_rules.core.refusal import Refusal

_CHANNELS_A_CATEGORY = 50
_ADMIT = discord.PermissionOverwrite.from_pair(IN_CHANNEL, discord.Permissions.none())
_TOPICS = {
    "everyone": "What the whole realm knows.",
    "dm": "Events and requests that wait for the DM.",
    "court": "Private to this domain's rulers and the DM.",
}

Overwrites = dict[discord.Role | discord.Member | discord.Object, discord.PermissionOverwrite]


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


async def make_dm_role(store: Store, campaign: Campaign, first_dm: discord.Member) -> int:
    role = await first_dm.guild.create_role(
        name=f"{campaign.name} DM", permissions=discord.Permissions.none(), mentionable=True
    )
    try:
        await first_dm.add_roles(role)
    except discord.HTTPException as fault:
        await role.delete()
        raise Refusal(f"Discord would not give you the DM role: {fault.text}. Try again.") from None
    await campaigns.set_dm_role(store, campaign.id, role.id)
    return role.id


async def seat_dm(campaign: Campaign, member: discord.Member, *, is_dm: bool) -> None:
    role = discord.Object(campaign.dm_role_id or 0)
    try:
        await (member.add_roles(role) if is_dm else member.remove_roles(role))
    except discord.HTTPException as fault:
        raise Refusal(
            f"Discord would not change who has the DM role: {fault.text}. See /campaign check."
        ) from None


def has_come_open(guild: discord.Guild, channel: Channel) -> bool:
    """Whether someone has let the whole server into a private channel."""
    found = guild.get_channel(channel.channel_id or 0)
    if found is None or channel.audience.kind == "everyone":
        return False
    return found.overwrites_for(guild.default_role).view_channel is not False


async def prepare_channel(
    store: Store, guild: discord.Guild, campaign: Campaign, channel: Channel
) -> int:
    """Create the channel or set who can read it, and return its id."""
    wanted = await _overwrites(guild, campaign, channel)
    if channel.channel_id is None:
        name, category = channel_name(channel), await _category(store, guild, campaign)
        known = {each.channel_id for each in (await channels_of(store, campaign.id)).values()}
        for made in category.text_channels:
            # One made just before a crash or a lost reply. Its very same readers make it safe.
            alike = made.name == name and _by_id(made.overwrites) == _by_id(wanted)
            if alike and made.id not in known:
                return made.id
        topic = _TOPICS[channel.audience.kind]
        made = await guild.create_text_channel(
            name, category=category, topic=topic, overwrites=wanted
        )
        return made.id
    existing = await guild.fetch_channel(channel.channel_id)
    await mark_made(store, channel, existing.id, channel.players)
    if isinstance(existing, discord.TextChannel):
        # Whatever the server's own staff have added, such as spectators, is kept.
        present = _by_id(existing.overwrites)
        gone = set(channel.admitted) - set(channel.players)
        kept = {who: what for who, what in existing.overwrites.items() if who.id not in gone}
        changed = {who: what for who, what in wanted.items() if present.get(who.id) != what}
        if changed or gone & set(present):
            ids = {who.id for who in changed}
            await existing.edit(
                overwrites={w: o for w, o in kept.items() if w.id not in ids} | changed
            )
    return existing.id


def _by_id(overwrites: Overwrites) -> dict[int, discord.PermissionOverwrite]:
    return {who.id: what for who, what in overwrites.items()}


async def _overwrites(guild: discord.Guild, campaign: Campaign, channel: Channel) -> Overwrites:
    overwrites: Overwrites = {guild.me: _ADMIT}
    if channel.audience.kind != "everyone":
        overwrites[guild.default_role] = discord.PermissionOverwrite(view_channel=False)
        overwrites[await _dm_role(guild, campaign)] = _ADMIT
        overwrites |= {
            discord.Object(user, type=discord.Member): _ADMIT for user in channel.players
        }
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
    # Should the category be made private, the bot can still make and mend channels in it.
    wanted: Overwrites = {guild.me: _ADMIT}
    # An empty one was made just before a crash or a lost reply.
    spare = (c for c in guild.categories if c.name == campaign.name and not c.channels)
    category = next((c for c in spare if _by_id(c.overwrites) == _by_id(wanted)), None)
    category = category or await guild.create_category(campaign.name, overwrites=wanted)
    await campaigns.set_category(store, campaign.id, category.id)
    return category


def channel_name(channel: Channel) -> str:
    slug = "-".join(re.findall(r"\w+", channel.name.lower()))
    return f"court-{slug}" if channel.audience.kind == "court" else slug
