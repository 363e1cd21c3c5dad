"""Answering an interaction that was refused or that failed."""

import logging

import discord

from demesne_bot.cogs.base import Interaction
from demesne_bot.render.cards import escape
from demesne_rules.core.refusal import Refusal

log = logging.getLogger(__name__)


async def explain(interaction: Interaction, error: BaseException) -> None:
    if isinstance(error, Refusal):
        text = escape(str(error)[:1000])
    else:
        log.error("Reference %s: an interaction failed", interaction.id, exc_info=error)
        text = (
            f"Sorry, something went wrong. The bot's host can look up reference {interaction.id}."
        )
    if not interaction.response.is_done():
        await interaction.response.send_message(text, ephemeral=True)
    elif interaction.response.type is discord.InteractionResponseType.deferred_channel_message:
        await interaction.edit_original_response(content=text)
    else:
        await interaction.followup.send(text, ephemeral=True)
