"""/inbox, with the controls under the DM's, and the commands by which a ruler keeps up."""

from collections.abc import Sequence
from typing import Any, cast

import discord
from discord import app_commands
from discord.utils import MISSING

from demesne_bot.cogs.base import (
    Cog,
    Interaction,
    begin,
    conclude,
    identify,
    reporting_back,
)
from demesne_bot.cogs.components import handles
from demesne_bot.cogs.options import own_domains
from demesne_bot.render.cards import Card, first_page, pages
from demesne_bot.render.messages import buttons, docket_controls, embeds
from demesne_bot.service.matters import desk
from demesne_bot.service.posts import places
from demesne_bot.service.reading import inbox
from demesne_bot.service.turns import attendance
from demesne_rules.engine.audience import DM

_MOST_BUTTONS = 25


class InboxCommands(Cog):
    @app_commands.command(
        description="Show what waits for you, and what happened since you last read it"
    )
    @app_commands.describe(
        domain="Just this domain; a DM can look into any", turn="Read the news of this turn instead"
    )
    @app_commands.autocomplete(domain=own_domains)
    async def inbox(
        self,
        interaction: Interaction,
        domain: str | None = None,
        turn: app_commands.Range[int, 1] | None = None,
    ) -> None:
        campaign, actor, _ = caller = await begin(interaction)
        store, court = self.bot.store, caller.court
        if turn is not None:
            await _show(
                interaction, await inbox.of_turn(store, campaign.id, actor, domain or court, turn)
            )
        elif not actor.is_dm or domain or court:
            name = domain or (court if actor.is_dm else None)
            await _show(interaction, await inbox.of(store, campaign.id, actor, name))
        else:
            stack, docket = await desk.inbox(store, campaign.id, actor)
            await _with_controls(interaction, stack, docket_controls(docket))

    @handles("inbox")
    async def _turn_page(self, interaction: Interaction, handle: str, turn: str) -> None:
        await interaction.response.defer()
        campaign, actor, _ = await identify(interaction)
        page = await inbox.turned_to(self.bot.store, campaign.id, actor, handle, int(turn))
        await _show(interaction, page)

    @app_commands.command(description="Say that you have finished your turn")
    @app_commands.describe(ready="False takes it back")
    async def ready(self, interaction: Interaction, ready: bool = True) -> None:
        campaign, actor, _ = caller = await begin(interaction)
        done = await attendance.set_ready(self.bot.store, campaign.id, actor, ready)
        await conclude(interaction, caller, done)

    @app_commands.command(description="Turn your reminder before a deadline off, or on again")
    @app_commands.describe(on="Otherwise it is switched over")
    async def reminders(self, interaction: Interaction, on: bool | None = None) -> None:
        campaign, actor, _ = caller = await begin(interaction)
        done = await attendance.set_reminders(self.bot.store, campaign.id, actor, on)
        await conclude(interaction, caller, done)

    @handles("approve")
    async def _approve(
        self, interaction: Interaction, entry_id: str, newest: str, which: str
    ) -> None:
        await interaction.response.defer()
        campaign, actor, _ = caller = await identify(interaction)
        store = self.bot.store
        done = await desk.approve_shown(
            store,
            campaign.id,
            actor,
            str(interaction.id),
            entry_id=int(entry_id),
            newest=newest,
            requests=which == "all",
        )
        async with reporting_back(interaction, caller):
            if interaction.message is None or not interaction.message.flags.ephemeral:
                # The courier brings the desk's own summary up to date.
                await interaction.followup.send(done, ephemeral=True)
                return
            stack, docket = await desk.inbox(store, campaign.id, actor)
            page = first_page(stack, "/inbox lists the rest.")
            await interaction.edit_original_response(
                content=done, embeds=embeds(page), view=docket_controls(docket)
            )

    @handles("open")
    async def _open(self, interaction: Interaction, _menu: str) -> None:
        await interaction.response.defer()
        campaign, actor, _ = caller = await identify(interaction)
        await desk.bring(self.bot.store, campaign.id, actor, cast(Any, interaction.data)["values"])
        place = (await places.channels_of(self.bot.store, campaign.id))[DM]
        async with reporting_back(interaction, caller):
            if interaction.channel_id != place.channel_id:
                await interaction.followup.send(f"See {places.place_of(place)}.", ephemeral=True)


async def _show(interaction: Interaction, page: inbox.Page) -> None:
    ways = page.turnings[:_MOST_BUTTONS]
    labels = {f"inbox:{way.handle}:{way.turn}": way.label for way in ways}
    controls = buttons(labels, discord.ButtonStyle.secondary) if labels else None
    await _with_controls(interaction, page.cards, controls)


async def _with_controls(
    interaction: Interaction, stack: Sequence[Card], controls: discord.ui.View | None
) -> None:
    """The controls go under the last message of the list."""
    first, *rest = pages(stack)
    await interaction.edit_original_response(embeds=embeds(first), view=None if rest else controls)
    for page in rest:
        view = controls if page is rest[-1] else None
        await interaction.followup.send(embeds=embeds(page), view=view or MISSING, ephemeral=True)
