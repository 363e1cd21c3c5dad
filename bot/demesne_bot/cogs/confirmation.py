"""The Confirm button under the warning of an order that is hostile or hard to reverse."""

from demesne_bot.cogs.base import Cog, Interaction, identify, reporting_back
from demesne_bot.cogs.components import route
from demesne_bot.render.cards import escape
from demesne_bot.service import orders


class Confirmations(Cog):
    @Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        await route(interaction, {"confirm": self._confirm})

    async def _confirm(self, interaction: Interaction, token: str) -> None:
        await interaction.response.defer()
        campaign, actor, _ = caller = await identify(interaction)
        receipt = await orders.confirm(self.bot.store, campaign.id, actor, token)
        async with reporting_back(interaction, caller):
            done = escape(receipt.summary)
            await interaction.edit_original_response(content=done, embeds=[], view=None)
