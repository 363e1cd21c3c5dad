"""How fast one user may act, so that nobody can keep the bot from everyone else."""

from datetime import timedelta

from demesne_bot.cogs.base import Interaction
from demesne_bot.render.cards import timestamp

MOST_ACTIONS = 300
MINUTES = 5


async def admitted(interaction: Interaction) -> bool:
    """If not, the user has been told, and nothing has been read or changed."""
    actions, now = interaction.client.actions, interaction.client.store.now()
    end = now.replace(second=0, microsecond=0) + timedelta(minutes=MINUTES - now.minute % MINUTES)
    actions[interaction.user.id, end] = count = actions.get((interaction.user.id, end), 0) + 1
    if count > MOST_ACTIONS:
        text = f"That is too many commands, so nothing was done. Try again {timestamp(end, 'R')}."
        await interaction.response.send_message(text, ephemeral=True)
    return count <= MOST_ACTIONS
