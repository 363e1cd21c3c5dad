"""Reading an attached map."""

import asyncio

import discord

from demesne_bot.delivery.courier import DISCORD_FAULTS
from demesne_rules.core.refusal import Refusal
from demesne_rules.maps.files import read_map
from demesne_rules.maps.intake import check_size
from demesne_rules.maps.plots import Survey
from demesne_rules.scenario import Scenario


async def read_upload(file: discord.Attachment) -> Survey | Scenario:
    check_size(file.size)
    try:
        data = await file.read()
    except DISCORD_FAULTS:
        raise Refusal("Discord did not hand over that file. Attach it again.") from None
    return await asyncio.to_thread(read_map, file.filename, data)
