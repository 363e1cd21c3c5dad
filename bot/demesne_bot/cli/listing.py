"""`demesne commands`."""

import asyncio
import json
from pathlib import Path

import rich
from discord import app_commands
from rich.table import Table

from demesne_bot.app import create_bot


def print_commands(as_json: bool) -> None:
    # The bot is never started, so its database is never opened.
    bot = create_bot(Path())
    asyncio.run(bot.add_commands())
    if as_json:
        print(json.dumps([each.to_dict(bot.tree) for each in bot.tree.get_commands()], indent=2))
        return
    table = Table("Command", "Options", "What it does", box=None)
    for command in sorted(bot.tree.walk_commands(), key=lambda each: each.qualified_name):
        if isinstance(command, app_commands.Command):
            options = " ".join(
                p.display_name if p.required else f"{p.display_name}?" for p in command.parameters
            )
            table.add_row(f"/{command.qualified_name}", options, command.description)
    rich.print(table)
