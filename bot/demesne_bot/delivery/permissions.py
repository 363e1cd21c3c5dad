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
    """Refuse, naming what is missing as Discord's role settings do."""
    missing = [
        name.replace("read_messages", "view_channels").replace("_", " ").title()
        for name, lacking in NEEDED & ~guild.me.guild_permissions
        if lacking
    ]
    if missing:
        raise Refusal(
            f"My role lacks {listed(missing)}. "
            "Grant that under Server Settings → Roles, then try again."
        )
