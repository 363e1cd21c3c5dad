"""/map, and bringing a map in and out as a file."""

import asyncio
import io
from collections.abc import Callable, Iterable
from typing import Any, Literal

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
from demesne_bot.cogs.keeping import import_campaign
from demesne_bot.cogs.options import Choices, matching, own_domains
from demesne_bot.cogs.tree import subcommand
from demesne_bot.cogs.uploads import download
from demesne_bot.render.pictures.atlas import draw_map
from demesne_bot.service import campaigns
from demesne_bot.service.importing import is_export
from demesne_rules.core.audience import DM, EVERYONE
from demesne_rules.core.domains import domains_of
from demesne_rules.core.marks import Overlay
from demesne_rules.core.refusal import Refusal
from demesne_rules.core.world import World
from demesne_rules.holdings.forts import Fort
from demesne_rules.holdings.marks import own_settlements, reach_overlay, zone_overlay
from demesne_rules.maps.export import as_csv, as_xlsx
from demesne_rules.maps.extent import centres
from demesne_rules.maps.files import read_map
from demesne_rules.maps.importing import import_of
from demesne_rules.maps.intake import SIZE_LIMIT, check_size


async def _view(
    interaction: Interaction, caller: Caller, domain: str | None, share: bool, *, own: bool = False
) -> World:
    """What the map may show: that of the court, of the caller, or with `share` of everyone.

    With `own`, a player of several domains is asked which is meant.
    """
    if share:
        if domain is not None:
            raise Refusal("A shared map shows only what everyone knows. Leave out domain.")
        return await campaigns.view(interaction.client.store, caller.campaign.id, EVERYONE)
    view = await own_view(interaction, caller)
    as_ruler = not caller.actor.is_dm and (own or len(domains_of(view, caller.actor)) == 1)
    if domain or caller.court or as_ruler:
        view, _ = await court_view(interaction, caller, domain)
    return view


def _from_map(names: Callable[[World], Iterable[str]]) -> Any:
    async def suggest(interaction: Interaction, typed: str) -> Choices:
        options = interaction.namespace
        try:
            caller = await identify(interaction)
            view = await _view(interaction, caller, options.domain, options.share)
        except Refusal:
            return []
        return await asyncio.to_thread(lambda: matching(names(view), typed))

    return suggest


_centres = _from_map(centres)
_forts = _from_map(lambda view: (fort.name for fort in view.all(Fort)))
_settlements = _from_map(own_settlements)


def _overlay(view: World, reach: str | None, zone: str | None) -> Overlay | None:
    if reach and zone:
        raise Refusal("A map shows a reach or a zone, but not both at once.")
    if reach:
        return reach_overlay(view, reach)
    return zone_overlay(view, zone) if zone else None


class MapCommands(Cog):
    @app_commands.command(name="map", description="Show the map, as far as you know it")
    @app_commands.describe(
        centre="A domain, region, place or hex to look at closely",
        radius="How many hexes to show round the centre",
        reach="A fort of yours, to show its Influence and what it defends",
        zone="A settlement of yours, to show its economic zone",
        share="Post it for the whole channel, showing only what everyone knows",
        domain="Whose knowledge to show, if you rule more than one domain",
    )
    @app_commands.autocomplete(centre=_centres, reach=_forts, zone=_settlements, domain=own_domains)
    async def map_(
        self,
        interaction: Interaction,
        centre: str | None = None,
        radius: app_commands.Range[int, 1, 100] | None = None,
        reach: str | None = None,
        zone: str | None = None,
        share: bool = False,
        domain: str | None = None,
    ) -> None:
        if share and (reach or zone):
            raise Refusal("A reach or a zone is for your own court. Leave out share.")
        caller = await identify(interaction)
        _, channel = await campaigns.locate(
            self.bot.store, interaction.guild_id or 0, interaction.channel_id or 0
        )
        at_desk = caller.actor.is_dm and channel is not None and channel.audience == DM
        posted = (share and domain is None) or at_desk or caller.at_court(domain)
        await interaction.response.defer(ephemeral=not posted, thinking=True)
        view = await _view(interaction, caller, domain, share, own=bool(reach or zone))
        file = await drawn(
            "map.png", lambda: draw_map(view, centre, radius, _overlay(view, reach, zone))
        )
        await interaction.edit_original_response(attachments=[file])

    @subcommand("campaign import", "Bring in a map or update it, or open an exported campaign")
    @app_commands.describe(
        file="A map (CSV, XLSX, Text Mapper, Worldographer), a scenario or an exported campaign",
        hex_miles="Miles across one hex, if not the campaign's; regions are about 24 across",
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
        data = await download(file)
        if is_export(data):
            if hex_miles or overwrite or prune:
                raise Refusal(
                    "That is a whole campaign, which is opened as a new one and overwrites "
                    "nothing. Leave out hex_miles, overwrite and prune."
                )
            await import_campaign(interaction, data, name, threads)
            return
        (await identify(interaction)).actor.must_be_dm()
        if name is not None or threads is not None:
            raise Refusal("That is not an exported campaign. Leave out name and threads.")
        read = await asyncio.to_thread(read_map, file.filename, data)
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
