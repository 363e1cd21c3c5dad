"""Confirm and Cancel, under the warning of an order that is hostile or hard to reverse."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from demesne_bot.cogs.base import Caller, Cog, Interaction, identify, reporting_back
from demesne_bot.cogs.components import handles
from demesne_bot.cogs.warnings import forget_warning
from demesne_bot.render.cards import escape
from demesne_bot.service import orders

CANCELLED = "Cancelled. Nothing was done."


class Confirmations(Cog):
    @handles("confirm")
    async def _confirm(self, interaction: Interaction, token: str, way: str = "") -> None:
        in_court = interaction.message is not None and not interaction.message.flags.ephemeral
        async with self._settling(interaction, token) as caller:
            campaign, actor, _ = caller
            receipt = await orders.confirm(
                self.bot.store, campaign.id, actor, token, in_court=in_court, alternative=bool(way)
            )
        async with reporting_back(interaction, caller):
            done = "Confirmed." if in_court and receipt.posts else escape(receipt.summary)
            await interaction.edit_original_response(content=done, embeds=[], view=None)

    @handles("cancel")
    async def _cancel(self, interaction: Interaction, token: str) -> None:
        """Without a token it only closes a private offer, for which nothing is stored."""
        if token:
            async with self._settling(interaction, token) as (campaign, actor, _):
                await orders.cancel(self.bot.store, campaign.id, actor, token)
        else:
            await interaction.response.defer()
        await interaction.edit_original_response(
            content=CANCELLED, embeds=[], attachments=[], view=None
        )

    @asynccontextmanager
    async def _settling(self, interaction: Interaction, token: str) -> AsyncIterator[Caller]:
        await interaction.response.defer()
        caller = await identify(interaction)
        try:
            yield caller
        except orders.Lapsed:
            await interaction.edit_original_response(view=None)
            raise
        forget_warning(interaction, caller.campaign.id, token)
