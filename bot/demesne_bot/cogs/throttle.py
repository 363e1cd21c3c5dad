"""How fast one user may act, so that nobody can keep the bot from everyone else."""

from datetime import timedelta

from demesne_bot.cogs.base import Interaction
from demesne_bot.render.cards import timestamp


async def admitted(interaction: Interaction) -> bool:
    """If not, the user has been told, and nothing has been read or changed."""
    now = interaction.client.store.now()
    wait = interaction.client.allowance(interaction.user.id).update_rate_limit(now.timestamp())
    if wait:
        again = timestamp(now + timedelta(seconds=wait), "R")
        text = f"That is too many commands at once, so nothing was done. Try again {again}."
        await interaction.response.send_message(text, ephemeral=True)
    return not wait
