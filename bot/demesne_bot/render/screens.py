"""One screen of a panel that edits itself in place. This module does not import discord.py."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from demesne_bot.render.cards import Card
from demesne_rules.engine.words.forms import Blank

IN_A_MENU = 25
MOST_MENUS = 4
"""The fifth row is for buttons."""


class Button(NamedTuple):
    label: str
    route: str
    """The step that it leads to, and that step's arguments, between colons."""
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"


class Choice(NamedTuple):
    label: str
    route: str
    note: str = ""


class Menu(NamedTuple):
    prompt: str
    choices: Sequence[Choice]


Row = Menu | list[Button]


class Screen(NamedTuple):
    cards: Sequence[Card]
    rows: Sequence[Row]
    note: str = ""
    """Markdown above the cards, on what the last tap did."""
    warns: bool = False
    """It asks for an order to be confirmed."""


class Asking(NamedTuple):
    """A form, and where it leads once it is filled in."""

    title: str
    route: str
    blanks: Sequence[Blank]


def menus(prompt: str, choices: Iterable[Choice], most: int = MOST_MENUS) -> list[Menu]:
    """As many as the choices need, up to `most`."""
    # Discord refuses a menu in which two choices have one value.
    every = list({choice.route: choice for choice in choices}.values())
    parts = [every[start : start + IN_A_MENU] for start in range(0, len(every), IN_A_MENU)]
    if len(parts) == 1:
        return [Menu(prompt, every)]
    return [Menu(f"{part[0].label} … {part[-1].label}", part) for part in parts[:most]]
