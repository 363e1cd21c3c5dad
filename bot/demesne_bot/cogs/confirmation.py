"""The Confirm button under the warning of an order that is hostile or hard to reverse."""

from demesne_bot.cogs.base import Cog, Interaction, identify, reporting_back
from demesne_bot.cogs.components import handles
from demesne_bot.render.cards import escape
from demesne_bot.service import orders


class Confirmations(Cog):
    @handles("confirm")
    async def _confirm(self, interaction: Interaction, token: str, way: str = "") -> None:
        await interaction.response.defer()
        campaign, actor, _ = caller = await identify(interaction)
        in_court = interaction.message is not None and not interaction.message.flags.ephemeral
        receipt = await orders.confirm(
            self.bot.store, campaign.id, actor, token, in_court=in_court, alternative=bool(way)
        )
        async with reporting_back(interaction, caller):
            done = "Confirmed." if in_court and receipt.posts else escape(receipt.summary)
            await interaction.edit_original_response(content=done, embeds=[], view=None)
