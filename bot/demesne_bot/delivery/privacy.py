"""Who can read a desk or a court, beside those who should."""

import discord

from demesne_bot.service.posts.outbox import Channel
from demesne_bot.service.posts.places import readers
from demesne_bot.service.store import Campaign

Overwrites = dict[discord.Role | discord.Member | discord.Object, discord.PermissionOverwrite]
_MOST_READ = 2000


def by_id(overwrites: Overwrites) -> dict[int, discord.PermissionOverwrite]:
    return {who.id: what for who, what in overwrites.items()}


def is_public(place: discord.abc.GuildChannel) -> bool:
    """Without a denial of its own, it opens as soon as @everyone may view channels."""
    return place.overwrites_for(place.guild.default_role).view_channel is not False


def let_in(place: discord.abc.GuildChannel) -> set[int]:
    """The members and roles that the channel names as readers."""
    return {who.id for who, what in place.overwrites.items() if what.view_channel}


def outsiders(place: discord.abc.GuildChannel, campaign: Campaign, channel: Channel) -> set[int]:
    """Those let in who have no right to be. An administrator needs no letting in."""
    guild = place.guild
    own = {role.id for role in guild.me.roles if role.is_bot_managed()}
    above = {role.id for role in guild.roles if role.permissions.administrator}
    rightful = {guild.me.id, campaign.dm_role_id, *readers(campaign, channel)}
    return let_in(place) - rightful - own - above - {guild.id}


def master_key(role: discord.Role, home: discord.abc.GuildChannel | None) -> str:
    """The permission, if any, by which a role reads every court whatever the bot does."""
    if role.permissions.administrator:
        return "Administrator"
    if home is not None and home.permissions_for(role).manage_threads:
        return "Manage Threads"
    return ""


def key_of_everyone(guild: discord.Guild, channel: Channel) -> str:
    thread = guild.get_thread(channel.channel_id or 0)
    return master_key(guild.default_role, thread.parent if thread else None)


def has_come_open(guild: discord.Guild, campaign: Campaign, channel: Channel) -> bool:
    """As far as the gateway tells, which is nothing of who is in a thread."""
    if not channel.is_private:
        return False
    if key_of_everyone(guild, channel):
        return True
    found = guild.get_channel(channel.channel_id or 0)
    return found is not None and (is_public(found) or bool(outsiders(found, campaign, channel)))


async def is_secluded(guild: discord.Guild, campaign: Campaign, channel: Channel) -> bool:
    """Whether a secret may go there now."""
    if has_come_open(guild, campaign, channel):
        return False
    if not (campaign.threads and channel.is_private):
        return True
    thread = await guild.fetch_channel(channel.channel_id or 0)
    if not isinstance(thread, discord.Thread):
        return False
    rightful = set(readers(campaign, channel))
    # With a reader missing, an outsider could make up the number, so each is looked for.
    present = sum([await is_in(thread, user) for user in rightful])
    return thread.member_count <= present + 1 or await members_of(thread) <= rightful


async def members_of(thread: discord.Thread) -> set[int]:
    """All but the bot. Discord lists them only for a host who has turned the members intent on,
    but it also notes in the thread each one who is added.
    """
    try:
        found = {member.id for member in await thread.fetch_members()}
    except discord.Forbidden:
        seen = set()
        async for message in thread.history(limit=_MOST_READ):
            seen |= {message.author.id, *(user.id for user in message.mentions)}
        found = {user for user in seen if await is_in(thread, user)}
    return found - {thread.guild.me.id}


async def is_in(thread: discord.Thread, user: int) -> bool:
    try:
        await thread.fetch_member(user)
    except discord.NotFound:
        return False
    return True


def mention(guild: discord.Guild, who: int) -> str:
    if who == guild.id:
        return "the whole server"
    return f"<@&{who}>" if guild.get_role(who) else f"<@{who}>"
