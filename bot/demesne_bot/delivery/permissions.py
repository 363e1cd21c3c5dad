"""The least that the bot must be allowed to do."""

import discord

from demesne_bot.service.store import Campaign
from demesne_rules.engine.words.text import listed

IN_CHANNEL = discord.Permissions(
    view_channel=True,
    send_messages=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    add_reactions=True,
)
IN_HOME = IN_CHANNEL | discord.Permissions(
    send_messages_in_threads=True, create_private_threads=True, manage_threads=True
)
FOR_CHANNELS = IN_CHANNEL | discord.Permissions(manage_channels=True, manage_roles=True)
NEEDED = FOR_CHANNELS | IN_HOME


def invite_link(application_id: int, permissions: discord.Permissions) -> str:
    return discord.utils.oauth_url(application_id, permissions=permissions)


def lacking_on(guild: discord.Guild) -> str:
    """What the bot's role lacks for making a role and private channels, if anything."""
    return _named(FOR_CHANNELS & ~guild.me.guild_permissions)


def lacking_in(guild: discord.Guild, channel_id: int | None, *, threads: bool) -> str:
    """What the bot may not do in one channel or in a thread's, if anything."""
    channel = guild.get_channel_or_thread(channel_id or 0)
    channel = channel.parent if isinstance(channel, discord.Thread) else channel
    needed = IN_HOME if threads else IN_CHANNEL
    return _named(needed & ~channel.permissions_for(guild.me)) if channel else ""


def shortfall(guild: discord.Guild, campaign: Campaign, channel_id: int | None) -> str:
    """Why the bot may not work in a channel or make it, if a permission is the cause."""
    if channel_id is None and not campaign.threads:
        lacking = lacking_on(guild)
        return f"my role lacks {lacking}" if lacking else ""
    lacking = lacking_in(guild, channel_id, threads=campaign.threads)
    channel, role = guild.get_channel(channel_id or 0), guild.get_role(campaign.dm_role_id or 0)
    if lacking and channel and role and guild.me not in channel.overwrites:
        # As after being removed and invited again. One role is less work than every court.
        return f"I lack {lacking} there. Give me the role {role.name}, which lets me back in"
    return f"I lack {lacking} there" if lacking else ""


def _named(permissions: discord.Permissions) -> str:
    """As Discord's own settings call them."""
    names = [
        name.replace("read_messages", "view_channels") for name, is_set in permissions if is_set
    ]
    return listed(name.replace("_", " ").title() for name in names) if names else ""
