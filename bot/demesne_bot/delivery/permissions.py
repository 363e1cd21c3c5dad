"""The least that the bot must be allowed to do."""

import discord

from demesne_rules.core.refusal import Refusal
from demesne_rules.core.text import listed

IN_CHANNEL = discord.Permissions(
    view_channel=True,
    send_messages=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    add_reactions=True,
)
NEEDED = IN_CHANNEL | discord.Permissions(manage_channels=True, manage_roles=True)


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=NEEDED)


def check_permissions(guild: discord.Guild) -> None:
    if missing := _named(NEEDED & ~guild.me.guild_permissions):
        raise Refusal(
            f"My role lacks {missing}. Grant that under Server Settings → Roles, then try again."
        )


def lacking_in(guild: discord.Guild, channel_id: int | None) -> str:
    """What the bot may not do in one channel, if anything."""
    channel = guild.get_channel(channel_id or 0)
    return _named(IN_CHANNEL & ~channel.permissions_for(guild.me)) if channel else ""


def _named(permissions: discord.Permissions) -> str:
    """As Discord's own settings call them."""
    names = [
        name.replace("read_messages", "view_channels") for name, is_set in permissions if is_set
    ]
    return listed(name.replace("_", " ").title() for name in names) if names else ""
