"""Which commands are whose, and which rules each belongs to."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from discord import app_commands

from demesne_bot.delivery.picker import Catalogue
from demesne_rules.campaign.systems import SYSTEMS
from demesne_rules.realm.subjects import Subject

FOR_THE_DM = ("campaign", "clock", "dm", "events", "bestiary", "mandate-dm")

F = TypeVar("F")


class Entry(NamedTuple):
    command: app_commands.Command[Any, ..., Any]
    systems: tuple[str, ...]
    """It does something if any of these is on. With none, it always does."""

    @property
    def name(self) -> str:
        return self.command.qualified_name

    @property
    def for_the_dm(self) -> bool:
        return self.name.split()[0] in FOR_THE_DM


def needs(*subjects: Subject) -> Callable[[F], F]:
    """For a command outside the systems' packages, which needs rules for any of these subjects."""

    def mark(callback: F) -> F:
        vars(callback)["systems"] = tuple(
            system.name for subject in subjects for system in SYSTEMS if subject in system.owns
        )
        return callback

    return mark


def entries(tree: app_commands.CommandTree[Any]) -> list[Entry]:
    found = []
    for command in tree.walk_commands():
        if isinstance(command, app_commands.Command):
            path = command.callback.__module__.split(".")
            own = tuple(system.name for system in SYSTEMS if system.name in path)
            found.append(Entry(command, vars(command.callback).get("systems", own)))
    return sorted(found, key=lambda entry: entry.name)


def catalogue(tree: app_commands.CommandTree[Any]) -> Catalogue:
    return Catalogue(
        [command.to_dict(tree) for command in tree.get_commands()],
        {entry.name: entry.systems for entry in entries(tree) if entry.systems},
    )
