"""Every name that a person or a program can type, each as a line of text."""

from enum import EnumType
from itertools import combinations
from pathlib import Path
from typing import Literal, get_args, get_origin

from discord import app_commands
from pydantic import BaseModel
from typer.main import get_command

from demesne_bot.app import create_bot
from demesne_bot.cli.main import app
from demesne_rules.campaign.calling import callable_events
from demesne_rules.campaign.configuration import GROUPS, settings_of
from demesne_rules.campaign.house_rules.files import KINDS
from demesne_rules.campaign.scenario import Scenario, scenario_orders
from demesne_rules.realm.desk.stances import answers_to, customs_of
from tests.harness.realm import barony
from tests.harness.riches import ALL


async def commands():
    bot = create_bot(Path())
    await bot.add_commands()
    for command in bot.tree.walk_commands():
        if isinstance(command, app_commands.Command):
            name = f"/{command.qualified_name}"
            yield name
            for option in command.parameters:
                yield f"{name} {option.display_name}: {option.type.name}"
                for choice in option.choices:
                    yield f"{name} {option.display_name} = {choice.value}"
                if option.required:
                    yield f"{name} {option.display_name} is required"


def command_line(command=None, name="demesne"):
    command = command or get_command(app)
    yield name
    for parameter in command.params:
        yield from (f"{name} {flag}" for flag in (*parameter.opts, *parameter.secondary_opts))
    for word, each in getattr(command, "commands", {}).items():
        yield from command_line(each, f"{name} {word}")


def keys(name, annotation):
    """Those of a model, and of the models within it."""
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        for key, field in annotation.model_fields.items():
            yield f"{name}.{field.alias or key}"
            yield from keys(f"{name}.{field.alias or key}", field.annotation)
    elif isinstance(annotation, EnumType):
        yield from (f"{name} = {member.value}" for member in annotation)
    elif get_origin(annotation) is Literal:
        yield from (f"{name} = {value}" for value in get_args(annotation))
    else:
        for part in get_args(annotation):
            yield from keys(name, part)


def files():
    yield from keys("scenario", Scenario)
    for tag, kind in scenario_orders().items():
        yield f"scenario order {tag}"
        yield from keys(f"scenario order {tag}", kind)
    for section, kind in KINDS.items():
        yield from keys(f"house rule {section}", kind)
    for group, kind in GROUPS.items():
        yield from keys(f"setting {group}", kind)


def in_play():
    for systems in (each for size in range(1, 6) for each in combinations(sorted(ALL), size)):
        world, under = barony(*systems).world, "+".join(systems)
        yield from (f"{under}: setting {setting.name}" for setting in settings_of(world))
        for custom in customs_of(world):
            for answer in answers_to(custom, npc=False):
                yield f"{under}: standing order {custom.name} = {answer}"
        for event in callable_events(world):
            yield f"{under}: event {event.name}"
            yield f"{under}: event {event.label}"
            yield from (f"{under}: event {event.label} takes {option}" for option in event.takes)


async def names():
    return {*[each async for each in commands()], *command_line(), *files(), *in_play()}
