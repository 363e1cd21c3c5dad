"""`demesne commands`."""

import asyncio
import json
from pathlib import Path

import rich
from rich.table import Table

from demesne_bot.app import create_bot
from demesne_bot.cogs.guide import entries


def print_commands(as_json: bool) -> None:
    # The bot is never started, so its database is never opened.
    bot = create_bot(Path())
    asyncio.run(bot.add_commands())
    if as_json:
        print(json.dumps(bot.picker.catalogue.commands, indent=2))
        return
    table = Table("Command", "Options", "What it does", box=None)
    for command, systems in entries(bot.tree):
        options = " ".join(
            p.display_name if p.required else f"{p.display_name}?" for p in command.parameters
        )
        needs = f" (with {' or '.join(systems)})" if systems else ""
        table.add_row(f"/{command.qualified_name}", options, command.description + needs)
    rich.print(table)
