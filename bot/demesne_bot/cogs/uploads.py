"""Fetching an attached file."""

import discord

from demesne_bot.delivery.faults import DISCORD_FAULTS
from demesne_rules.engine.refusal import Refusal


async def download(file: discord.Attachment) -> bytes:
    try:
        return await file.read()
    except DISCORD_FAULTS:
        raise Refusal("Discord did not hand over that file. Attach it again.") from None
