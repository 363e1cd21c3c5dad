"""The warning that each user has yet to answer. A later one takes its buttons away."""

from contextlib import suppress
from math import inf

import discord

from demesne_bot.client import Demesne, Shown
from demesne_bot.delivery.faults import DISCORD_FAULTS

_REPLACED = "Your later order has replaced this one, which was not carried out."
_EDITABLE_SECONDS = 15 * 60


async def note_warning(
    interaction: discord.Interaction[Demesne],
    campaign_id: int,
    token: str,
    message: discord.Message,
) -> None:
    """A private message can be edited only for a while, and one in a court at any time."""
    if message.flags.ephemeral:
        shown = Shown(token, message, _EDITABLE_SECONDS)
    else:
        shown = Shown(token, discord.PartialMessage(channel=message.channel, id=message.id), inf)
    warnings, key = interaction.client.warnings, (campaign_id, interaction.user.id)
    replaced, warnings[key] = warnings.get(key), shown
    if replaced is not None and replaced.message.id != message.id:
        # If this fails, the old warning loses its buttons when one is clicked.
        with suppress(*DISCORD_FAULTS):
            await replaced.message.edit(content=_REPLACED, view=None)


def forget_warning(interaction: discord.Interaction[Demesne], campaign_id: int, token: str) -> None:
    warnings, key = interaction.client.warnings, (campaign_id, interaction.user.id)
    if (shown := warnings.get(key)) and shown.token == token:
        del warnings[key]
