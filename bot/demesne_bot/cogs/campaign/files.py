"""/campaign import, for a map or a whole campaign, /campaign export-map and /campaign template."""

import io
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

import discord
from discord import app_commands

from demesne_bot.cogs.base import Cog, Interaction, begin, give, identify, on_view
from demesne_bot.cogs.campaign.keeping import import_campaign, read_campaign
from demesne_bot.cogs.campaign.moving_in import home_for, must_manage
from demesne_bot.cogs.progress import worked_out, working
from demesne_bot.cogs.tree import subcommand
from demesne_bot.cogs.uploads import download
from demesne_bot.service.lifecycle.importing import Saved, is_export
from demesne_rules.campaign.map_files import read_map
from demesne_rules.campaign.map_import import import_of
from demesne_rules.campaign.scenario import Scenario
from demesne_rules.campaign.workbook.template import template
from demesne_rules.engine.audience import DM
from demesne_rules.engine.refusal import Refusal
from demesne_rules.maps.formats.export import as_csv, as_xlsx
from demesne_rules.maps.formats.intake import SIZE_LIMIT, check_size
from demesne_rules.maps.formats.plots import Survey


class FileCommands(Cog):
    @subcommand("campaign import", "Bring in a map or update it, or open an exported campaign")
    @app_commands.describe(
        file="A map (CSV, XLSX, Text Mapper, Worldographer), a scenario or an exported campaign",
        hex_miles="How many miles across one hex is; otherwise the campaign's scale stays",
        overwrite="Take the file's people, holders and the rest even where play has changed them",
        prune="Remove the hexes that the file lacks, unless the game is using them",
        name="For an exported campaign: another name for it",
        threads="For an exported campaign: live in private threads of this channel",
    )
    async def import_(
        self,
        interaction: Interaction,
        file: discord.Attachment,
        hex_miles: app_commands.Range[int, 1, 100] | None = None,
        overwrite: bool = False,
        prune: bool = False,
        name: str | None = None,
        threads: bool | None = None,
    ) -> None:
        await interaction.response.defer(ephemeral=True, thinking=True)
        if not interaction.permissions.manage_guild:
            (await identify(interaction)).actor.must_be_dm()
        check_size(file.size)
        with TemporaryDirectory(prefix="demesne-import-") as folder:
            read: Saved | Survey | Scenario
            async with working(interaction, "Reading and checking the file") as worker:
                data = await download(file)
                if await worker.run(partial(is_export, data)):
                    if hex_miles or overwrite or prune:
                        raise Refusal(
                            "That is a whole campaign, which is opened as a new one and "
                            "overwrites nothing. Leave out hex_miles, overwrite and prune."
                        )
                    must_manage(interaction)
                    home = home_for(interaction, threads)
                    read = await read_campaign(worker, data, name, Path(folder))
                else:
                    (await identify(interaction)).actor.must_be_dm()
                    if name is not None or threads is not None:
                        raise Refusal(
                            "That is not an exported campaign. Leave out name and threads."
                        )
                    read = await worker.run(partial(read_map, file.filename, data))
            if isinstance(read, Saved):
                await import_campaign(interaction, read, home)
                return
        await give(interaction, import_of(read, hex_miles, overwrite=overwrite, prune=prune))

    @subcommand("campaign template", "Get a workbook in which to bring in a running campaign")
    async def template(self, interaction: Interaction) -> None:
        await interaction.response.defer(ephemeral=True, thinking=True)
        data = await worked_out(interaction, "Writing the template", template)
        await interaction.edit_original_response(
            content="Type your campaign over the example, and attach it to `/campaign setup`. "
            "You will see what I read before anything is made.",
            attachments=[discord.File(io.BytesIO(data), "campaign.xlsx")],
        )

    @subcommand("campaign export-map", "Get the whole map as a spreadsheet to edit and import")
    @app_commands.describe(kind="XLSX unless you choose CSV")
    @app_commands.rename(kind="format")
    async def export_map(
        self, interaction: Interaction, kind: Literal["xlsx", "csv"] = "xlsx"
    ) -> None:
        caller = await begin(interaction)
        caller.actor.must_be_dm()
        job = on_view(interaction, caller, DM, as_xlsx if kind == "xlsx" else as_csv)
        data = await worked_out(interaction, "Writing the map", job)
        if len(data) > SIZE_LIMIT:
            raise Refusal("That is too large for Discord to take. XLSX is the smaller format.")
        await interaction.edit_original_response(
            content="This holds hidden hexes and every domain's people, so keep it from players. "
            "`/campaign import` takes it back in.",
            attachments=[discord.File(io.BytesIO(data), f"map.{kind}")],
        )
