"""/map, and bringing a map in and out as a file."""

import asyncio
import io
from typing import Literal

import discord
from discord import app_commands

from demesne_bot.cogs.base import (
    Caller,
    Cog,
    Interaction,
    begin,
    court_view,
    drawn,
    give,
    identify,
    own_view,
)
from demesne_bot.cogs.options import Choices, matching, own_domains
from demesne_bot.cogs.tree import subcommand
from demesne_bot.cogs.uploads import read_upload
from demesne_bot.render.pictures.atlas import draw_map
from demesne_bot.service import campaigns
from demesne_rules.core.audience import DM, EVERYONE
from demesne_rules.core.domains import domains_of
from demesne_rules.core.land import Hex
from demesne_rules.core.refusal import Refusal
from demesne_rules.core.world import World
from demesne_rules.maps.export import as_csv, as_xlsx
from demesne_rules.maps.extent import landmarks
from demesne_rules.maps.importing import import_of
from demesne_rules.maps.intake import SIZE_LIMIT


async def _view(interaction: Interaction, caller: Caller, domain: str | None, share: bool) -> World:
    """What the map may show: that of the court, of the caller, or with `share` of everyone."""
    if share:
        if domain is not None:
            raise Refusal("A shared map shows only what everyone knows. Leave out domain.")
        return await campaigns.view(interaction.client.store, caller.campaign.id, EVERYONE)
    view = await own_view(interaction, caller)
    only_domain = not caller.actor.is_dm and len(domains_of(view, caller.actor)) == 1
    if domain or caller.court or only_domain:
        view, _ = await court_view(interaction, caller, domain)
    return view


async def _centres(interaction: Interaction, typed: str) -> Choices:
    options = interaction.namespace
    try:
        view = await _view(interaction, await identify(interaction), options.domain, options.share)
    except Refusal:
        return []

    def suggest() -> Choices:
        names = [landmark.name for landmark in landmarks(view)]
        return matching([*names, *(hex_.id for hex_ in view.all(Hex))], typed)

    return await asyncio.to_thread(suggest)


class MapCommands(Cog):
    @app_commands.command(name="map", description="Show the map, as far as you know it")
    @app_commands.describe(
        centre="A domain, region, place or hex to look at closely",
        radius="How many hexes to show round the centre",
        share="Post it for the whole channel, showing only what everyone knows",
        domain="Whose knowledge to show, if you rule more than one domain",
    )
    @app_commands.autocomplete(centre=_centres, domain=own_domains)
    async def map_(
        self,
        interaction: Interaction,
        centre: str | None = None,
        radius: app_commands.Range[int, 1, 100] | None = None,
        share: bool = False,
        domain: str | None = None,
    ) -> None:
        caller = await identify(interaction)
        _, channel = await campaigns.locate(
            self.bot.store, interaction.guild_id or 0, interaction.channel_id or 0
        )
        at_desk = caller.actor.is_dm and channel is not None and channel.audience == DM
        posted = (share and domain is None) or at_desk or caller.at_court(domain)
        await interaction.response.defer(ephemeral=not posted, thinking=True)
        view = await _view(interaction, caller, domain, share)
        file = await drawn("map.png", lambda: draw_map(view, centre, radius))
        await interaction.edit_original_response(attachments=[file])

    @subcommand("campaign import", "Bring in a map from a file, or update the map from one")
    @app_commands.describe(
        file="CSV, XLSX, Text Mapper, Worldographer or a scenario; you see it before it is used",
        hex_miles="Miles across one hex, if not the campaign's; regions are about 24 across",
        overwrite="Take the file's people, holders and the rest even where play has changed them",
        prune="Remove the hexes that the file lacks, unless the game is using them",
    )
    async def import_(
        self,
        interaction: Interaction,
        file: discord.Attachment,
        hex_miles: app_commands.Range[int, 1, 100] | None = None,
        overwrite: bool = False,
        prune: bool = False,
    ) -> None:
        (await begin(interaction)).actor.must_be_dm()
        read = await read_upload(file)
        await give(interaction, import_of(read, hex_miles, overwrite=overwrite, prune=prune))

    @subcommand("campaign export-map", "Get the whole map as a spreadsheet to edit and import")
    @app_commands.describe(kind="XLSX unless you choose CSV")
    @app_commands.rename(kind="format")
    async def export_map(
        self, interaction: Interaction, kind: Literal["xlsx", "csv"] = "xlsx"
    ) -> None:
        caller = await begin(interaction)
        caller.actor.must_be_dm()
        world = await own_view(interaction, caller)
        data = await asyncio.to_thread(as_xlsx if kind == "xlsx" else as_csv, world)
        if len(data) > SIZE_LIMIT:
            raise Refusal("That is too large for Discord to take. XLSX is the smaller format.")
        await interaction.edit_original_response(
            content="This holds hidden hexes and every domain's people, so keep it from players. "
            "`/campaign import` takes it back in.",
            attachments=[discord.File(io.BytesIO(data), f"map.{kind}")],
        )
