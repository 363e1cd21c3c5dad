"""/dm: the referee's own tools."""

import discord

from demesne_bot.cogs.base import Cog, Interaction, begin, identify, reporting_back
from demesne_bot.cogs.components import route
from demesne_bot.cogs.tree import subcommand
from demesne_bot.render.messages import buttons, embeds
from demesne_bot.service import undo


class DmCommands(Cog):
    @subcommand("dm undo", "Show the last order, and offer to take it back")
    async def offer_undo(self, interaction: Interaction) -> None:
        campaign, actor, _ = await begin(interaction)
        last = await undo.preview(self.bot.store, campaign.id, actor)
        labels = {f"undo:{last.entry_id}:same": "Undo"}
        if last.is_turn:
            labels[f"undo:{last.entry_id}:fresh"] = "Take back with fresh dice"
        view = buttons(labels, discord.ButtonStyle.danger)
        await interaction.edit_original_response(embeds=embeds([last.card]), view=view)

    @Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        await route(interaction, {"undo": self._undo})

    async def _undo(self, interaction: Interaction, entry_id: str, dice: str) -> None:
        await interaction.response.defer()
        campaign, actor, _ = caller = await identify(interaction)
        done = await undo.undo(self.bot.store, campaign.id, actor, int(entry_id), dice == "fresh")
        async with reporting_back(interaction, caller):
            await interaction.edit_original_response(embeds=embeds([done]), view=None)
