"""Writes docs/reference.md from the code. Run: uv run python scripts/reference.py"""

import asyncio
from itertools import groupby
from pathlib import Path

from demesne_bot.app import create_bot
from demesne_bot.cogs.guide import Entry, entries
from demesne_rules.campaign.configuration import settings_of
from demesne_rules.campaign.rules import RULES
from demesne_rules.campaign.systems import SYSTEMS
from demesne_rules.engine.world import Charter, World

PAGE = Path(__file__).parent.parent / "docs" / "reference.md"

_OPENING = """# Commands and settings

`uv run python scripts/reference.py` writes this page from the code, and a test keeps it current.
An option in bold is required. Where an option is not described, `domain` names the domain that you
act for, which matters only if you rule several or are the DM.

## Commands"""


def _chapter(entry: Entry) -> tuple[bool, tuple[str, ...]]:
    return entry.for_the_dm, entry.systems


def _row(entry: Entry) -> str:
    options = []
    for option in entry.command.parameters:
        name = f"**`{option.display_name}`**" if option.required else f"`{option.display_name}`"
        usual = option.description == "Which domain, if you rule more than one"
        choices = ", ".join(str(choice.name) for choice in option.choices)
        meaning = "" if usual else f": {option.description}"
        if choices:
            meaning += f" ({choices})"
        options.append(name + meaning.replace("|", r"\|"))
    return f"| `/{entry.name}` | {entry.command.description} | {'<br>'.join(options)} |"


async def reference() -> str:
    bot = create_bot(Path())
    await bot.add_commands()
    lines = [_OPENING]
    for (for_the_dm, systems), found in groupby(sorted(entries(bot.tree), key=_chapter), _chapter):
        rules = f"with {' or '.join(systems)}" if systems else "in every campaign"
        lines += ["", f"### For {'the DM' if for_the_dm else 'players'}, {rules}", ""]
        lines += ["| Command | Does | Options |", "|---|---|---|", *map(_row, found)]
    world = World([Charter(name="Any", systems=[system.name for system in SYSTEMS])], RULES)
    lines += ["", "## Settings", "", "`/campaign settings` changes these."]
    for group, settings in groupby(settings_of(world), lambda setting: setting.group):
        lines += [
            "",
            f"### {group.title()}",
            "",
            "| Setting | Default | Meaning |",
            "|---|---|---|",
        ]
        lines += [f"| `{each.name}` | {each.value} | {each.meaning} |" for each in settings]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(asyncio.run(reference()), encoding="utf-8")
