"""Reading an attached file."""

from functools import partial

import discord

from demesne_bot.cogs.base import Interaction
from demesne_bot.cogs.progress import working
from demesne_bot.delivery.faults import DISCORD_FAULTS
from demesne_rules.campaign.map_files import read_map
from demesne_rules.campaign.scenario import Scenario
from demesne_rules.engine.refusal import Refusal
from demesne_rules.maps.formats.intake import check_size
from demesne_rules.maps.formats.plots import Survey


async def download(file: discord.Attachment) -> bytes:
    try:
        return await file.read()
    except DISCORD_FAULTS:
        raise Refusal("Discord did not hand over that file. Attach it again.") from None


async def read_upload(interaction: Interaction, file: discord.Attachment) -> Survey | Scenario:
    check_size(file.size)
    async with working(interaction, "Reading the file") as worker:
        return await worker.run(partial(read_map, file.filename, await download(file)))
