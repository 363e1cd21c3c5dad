"""How long each typed option may be. Discord then stops the typist, and nothing typed is lost."""

from typing import Any

from discord import AppCommandOptionType, app_commands

from demesne_rules.engine.words.text import NAME_LIMIT, WORDS_LIMIT
from demesne_rules.realm.books.adjusting import REASON_LIMIT

_A_LINE = 200
_A_LIST = 6000
"""The most that Discord allows."""

_BY_OPTION = {
    **dict.fromkeys(
        ("how", "note", "plan", "source", "stunt", "terms", "text", "words"), WORDS_LIMIT
    ),
    **dict.fromkeys(("hexes", "through", "notes", "character", "resources"), _A_LIST),
    **dict.fromkeys(("traits", "attributes", "virtues", "abilities", "bonus"), 600),
    **dict.fromkeys(("excellencies", "limiters", "terrains", "sell_first", "inflict"), 600),
    **dict.fromkeys(("reason", "subject", "value"), REASON_LIMIT),
    "target": 700,
    "land": 1000,
    "what": WORDS_LIMIT,
}


def declare_lengths(command: app_commands.Command[Any, ..., Any] | app_commands.Group) -> None:
    """An option that is annotated with a `Range` keeps its own."""
    if isinstance(command, app_commands.Group):
        for each in command.commands:
            declare_lengths(each)
        return
    # discord.py has no public way to set a length, but by annotating every option.
    for option in command._params.values():
        is_typed = option.type is AppCommandOptionType.string and not option.choices
        if is_typed and option.max_value is None:
            is_new_name = option.display_name == "name" and not option.autocomplete
            usual = NAME_LIMIT if is_new_name else _A_LINE
            option.max_value = _BY_OPTION.get(option.display_name, usual)
