"""What the options of the Mandate commands suggest."""

from collections.abc import Callable, Iterable
from typing import Any

from discord import app_commands

from demesne_bot.cogs.base import Interaction
from demesne_bot.cogs.options import Choices, from_campaign, from_court, matching
from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.words.text import named
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, called, name_of
from demesne_rules.systems.mandate.actions.rehearsal import after_queue, next_actions, open_targets
from demesne_rules.systems.mandate.leaders.leaders import leaders_of
from demesne_rules.systems.mandate.nations import nations as states
from demesne_rules.systems.mandate.nations.relations import Spies
from demesne_rules.systems.mandate.rounds.agendas import agenda_of
from demesne_rules.systems.mandate.tables import MandateTables

POSITION = "Which queued action, from 1; at first the last"


def from_tables(names: Callable[[MandateTables], Iterable[str]]) -> Any:
    return from_campaign(lambda view, _: names(view.tables(MandateTables)))


def fixed(names: Iterable[str]) -> Any:
    async def suggest(_: Interaction, typed: str) -> Choices:
        return matching(names, typed)

    return suggest


def list_of(names: Iterable[str]) -> Any:
    """Completes the last item of a list, and keeps what was typed before it."""

    async def suggest(_: Interaction, typed: str) -> Choices:
        *before, last = (part.strip() for part in typed.split(","))
        lists = (", ".join((*before, choice.value)) for choice in matching(names, last))
        return [app_commands.Choice(name=text, value=text) for text in lists if len(text) <= 100]

    return suggest


def of_the_nation(names: Callable[[World, DomainId], Iterable[str]]) -> Any:
    """For a DM's command: names that belong to its `nation`. A player's view holds none."""

    async def suggest(interaction: Interaction, typed: str) -> Choices:
        def read(view: World, _: object) -> Iterable[str]:
            domain = called(view, interaction.namespace.nation or "")
            return names(view, domain.id) if domain and view.find(states.Nation, domain.id) else ()

        found: Choices = await from_campaign(read)(interaction, typed)
        return found

    return suggest


def _actions(view: World, own: Domain) -> Iterable[str]:
    states.sheet_of(view, own)
    return [entry.name for entry in next_actions(view, own.id)]


async def targets(interaction: Interaction, typed: str) -> Choices:
    def read(view: World, own: Domain) -> Iterable[str]:
        states.sheet_of(view, own)
        if not (action := interaction.namespace.action):
            return (other.name for other in states.nations(view) if other != own)
        entry = named(view.tables(MandateTables).actions, action, "action")
        found = open_targets(after_queue(view, own.id), own.id, entry) if entry.aimed else ()
        return [other.name for other in found]

    suggested: Choices = await from_court(read)(interaction, typed)
    return suggested


def leader_names(view: World, nation: DomainId) -> list[str]:
    return [leader.name for leader in leaders_of(view, nation)]


actions = from_court(_actions)
nations = from_campaign(lambda view, _: (nation.name for nation in states.nations(view)))
events = from_tables(lambda tables: (event.name for event in tables.events))
leaders = from_court(lambda view, own: leader_names(view, own.id))
looming = from_court(lambda view, own: (drawn.event for drawn in agenda_of(view, own.id).events))
specialties = from_court(
    lambda view, own: [dots.specialty for dots in states.sheet_of(view, own).specialties]
)
hosts = from_court(
    lambda view, own: (name_of(view, spies.host) for spies in view.where(Spies, "domain", own.id))
)
