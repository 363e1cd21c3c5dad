"""The command tree, and the groups to which any cog can add."""

from collections.abc import Callable
from typing import Any

import discord
from discord import app_commands

from demesne_bot.client import Demesne
from demesne_bot.cogs.base import Interaction
from demesne_bot.cogs.errors import explain
from demesne_bot.cogs.guide import FOR_THE_DM
from demesne_bot.cogs.lengths import declare_lengths
from demesne_bot.cogs.throttle import admitted

_SHARED_GROUPS = {
    "build": "Your domain's projects",
    "campaign": "Set up and configure the campaign",
    "dm": "Rulings and corrections",
    "domain": "Your domain",
    "events": "Events to come, and those published automatically",
    "mandate": "Rule a nation: the Mandate of Heaven",
}


def subcommand(path: str, description: str) -> Callable[[Any], app_commands.Command[Any, ..., Any]]:
    """Like `app_commands.command`, for a command such as "dm undo" in a shared group."""
    group, name = path.split()
    return app_commands.command(name=name, description=description, extras={"group": group})


def _say_it_is_the_dms(command: app_commands.Command[Any, ..., Any] | app_commands.Group) -> None:
    """Discord cannot hide a command from all but a role of the bot's choosing."""
    command.description = f"DM: {command.description}"
    if isinstance(command, app_commands.Group):
        for each in command.commands:
            _say_it_is_the_dms(each)


class Tree(app_commands.CommandTree[Demesne]):
    def add_command(self, command: Any, /, **options: Any) -> None:
        declare_lengths(command)
        # In discord.py a group belongs to one cog, but every rule system adds to these.
        name = command.extras.get("group")
        if (name or command.name) in FOR_THE_DM:
            _say_it_is_the_dms(command)
        if name is None:
            super().add_command(command, **options)
            return
        group = self.get_command(name)
        if not isinstance(group, app_commands.Group):
            group = app_commands.Group(name=name, description=_SHARED_GROUPS[name])
            self.add_command(group)
        group.add_command(command)

    async def interaction_check(self, interaction: Interaction) -> bool:
        if interaction.type is discord.InteractionType.autocomplete:
            return True
        return await admitted(interaction)

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        await explain(interaction, error.__cause__ or error)
