"""Cards, prompts and forms as discord.py's objects.

Views and modals here are only layouts. They are stopped before they are sent, so discord.py keeps
none in memory: all that a click needs is in its custom id, which outlives a restart.
"""

import io
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import discord

from demesne_bot.render.cards import Card
from demesne_bot.render.contents import Contents, Docket, Prompt
from demesne_bot.render.pictures.canvas import Picture
from demesne_bot.render.screens import Menu, Row
from demesne_rules.engine.matters import Stage
from demesne_rules.engine.words.forms import Blank
from demesne_rules.engine.words.text import WORDS_LIMIT

OPEN_HOME = "home"

_COLOURS = {"plain": 0x8D7B5F, "good": 0x3F8F5B, "bad": 0xB5482F}
_MENUS = 4
_OPTIONS_A_MENU = 25
_PARAGRAPHS = ("words", "note", "text")


class Form(NamedTuple):
    custom_id: str
    title: str
    blanks: Sequence[Blank]


def embeds(cards: Iterable[Card]) -> list[discord.Embed]:
    made = []
    for card in cards:
        colour = _COLOURS[card.tone]
        embed = discord.Embed(
            title=card.title or None, description=card.body or None, colour=colour
        )
        made.append(embed.set_footer(text=card.footer) if card.footer else embed)
    return made


def attachment(name: str, picture: Picture) -> discord.File:
    return discord.File(io.BytesIO(picture.png), name, description=picture.alt)


def buttons(labels: dict[str, str], style: discord.ButtonStyle) -> discord.ui.View:
    """A button for each custom id."""
    view = discord.ui.View(timeout=None)
    for custom_id, label in labels.items():
        view.add_item(discord.ui.Button(label=label[:80], custom_id=custom_id, style=style))
    view.stop()
    return view


def confirmation(labels: dict[str, str], draft: str = "") -> discord.ui.View:
    """The ways to go on, and Cancel, which drops the draft with that token if there is one."""
    view = buttons(labels, discord.ButtonStyle.danger)
    return view.add_item(discord.ui.Button(label="Cancel", custom_id=f"cancel:{draft}"))


def message(post_id: int, contents: Contents) -> dict[str, Any]:
    """The arguments for sending or editing a post."""
    users = [discord.Object(user) for user in contents.ping_users]
    roles = [discord.Object(contents.ping_role)] if contents.ping_role else []
    mentions = [f"<@{user.id}>" for user in users] + [f"<@&{role.id}>" for role in roles]
    return {
        "content": " ".join(mentions) or None,
        "embeds": embeds(contents.shown),
        "view": _controls(post_id, contents),
        "allowed_mentions": discord.AllowedMentions(everyone=False, users=users, roles=roles),
    }


def new_message(
    post_id: int, contents: Contents, pictures: Mapping[int, Picture]
) -> dict[str, Any]:
    """The arguments for sending a post, with the pictures of its cards, by their numbers."""
    made, files = message(post_id, contents), []
    for number, picture in pictures.items():
        name = f"{contents.cards[number].illustration}-{number + 1}.png"
        files.append(attachment(name, picture))
        made["embeds"][number].set_image(url=f"attachment://{name}")
    return made | {"files": files}


def edited_message(post_id: int, contents: Contents) -> dict[str, Any]:
    """Discord keeps a message's files through an edit, unless it is told otherwise."""
    return message(post_id, contents) | ({"attachments": []} if contents.withdrawn else {})


def _controls(post_id: int, contents: Contents) -> discord.ui.View | None:
    if contents.prompt:
        return _prompt_buttons(post_id, contents.prompt)
    if contents.opens_home:
        return buttons({OPEN_HOME: "Take your turn"}, discord.ButtonStyle.primary)
    return docket_controls(contents.docket)


def screen_controls(prefix: str, rows: Iterable[Row]) -> discord.ui.View:
    """A button's route ends its custom id, and a choice's is its value."""
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(filter(None, rows)):
        if isinstance(row, Menu):
            options = [
                discord.SelectOption(label=_fit(label), value=route, description=_fit(note) or None)
                for label, route, note in row.choices
            ]
            menu: discord.ui.Select[discord.ui.View] = discord.ui.Select(
                custom_id=f"{prefix}:menu:{number}",
                placeholder=_fit(row.prompt),
                options=options,
                row=number,
            )
            view.add_item(menu)
            continue
        for label, route, style in row:
            button: discord.ui.Button[discord.ui.View] = discord.ui.Button(
                label=_fit(label, 80),
                custom_id=f"{prefix}:{route}",
                style=discord.ButtonStyle[style],
                row=number,
            )
            view.add_item(button)
    view.stop()
    return view


def _fit(text: str, most: int = 100) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def docket_controls(docket: Docket | None) -> discord.ui.View | None:
    if docket is None:
        return None
    view = buttons(docket.approvals, discord.ButtonStyle.success)
    options = [
        discord.SelectOption(label=f"{number}. {title}"[:100], value=matter)
        for number, (matter, title) in enumerate(docket.matters.items(), 1)
    ]
    for start in range(0, min(len(options), _MENUS * _OPTIONS_A_MENU), _OPTIONS_A_MENU):
        part = options[start : start + _OPTIONS_A_MENU]
        which = f" ({start + 1} to {start + len(part)})" if len(options) > len(part) else ""
        menu: discord.ui.Select[discord.ui.View] = discord.ui.Select(
            custom_id=f"open:{start}",
            placeholder=f"Open some to read, edit or drop{which}",
            options=part,
            max_values=len(part),
        )
        view.add_item(menu)
    return view


def _prompt_buttons(post_id: int, prompt: Prompt) -> discord.ui.View:
    if prompt.stage is not Stage.DECISION:
        return buttons({f"edit:{post_id}": "Edit"}, discord.ButtonStyle.secondary)
    labels = {
        f"{'write' if option.needs_words else 'answer'}:{post_id}:{option.id}": option.label
        for option in prompt.options
    }
    return buttons(labels, discord.ButtonStyle.primary)


def form(custom_id: str, title: str, blanks: Sequence[Blank]) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=title, custom_id=custom_id, timeout=None)
    for blank in blanks:
        if blank.choices:
            options = [
                discord.SelectOption(label=each, default=each == blank.value)
                for each in blank.choices
            ]
            menu: discord.ui.Select[discord.ui.Modal] = discord.ui.Select(
                custom_id=blank.path, options=options
            )
            modal.add_item(discord.ui.Label(text=blank.label, component=menu))
            continue
        long = blank.path in _PARAGRAPHS
        box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=blank.path,
            style=discord.TextStyle.paragraph if long else discord.TextStyle.short,
            default=blank.value or None,
            required=False,
            max_length=max(blank.most or (WORDS_LIMIT if long else 200), len(blank.value)),
        )
        modal.add_item(discord.ui.Label(text=blank.label, component=box))
    modal.stop()
    return modal


def typed_into(submitted: Any) -> dict[str, str]:
    """The text in each box of a submitted form, by its blank's path."""
    boxes = (label["component"] for label in submitted["components"])
    return {box["custom_id"]: box.get("value") or "".join(box.get("values", ())) for box in boxes}
