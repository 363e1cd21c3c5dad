"""Command options that suggest names.

Discord runs no checks for suggestions, so each kind reads only the view that the caller may have.
What is finally typed is checked by the order.
"""

from collections.abc import Awaitable, Callable, Iterable, Iterator
from itertools import islice
from typing import Any, TypeVar

from discord import app_commands

from demesne_bot.cogs.base import Caller, Interaction, court_view, identify, own_view
from demesne_bot.cogs.errors import apology_as_choice
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import loose
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, domains_of

Choices = list[app_commands.Choice[str]]

F = TypeVar("F")

_MOST_CHOICES = 25
_BATCH = 100


def matching(names: Iterable[str], typed: str) -> Choices:
    found: dict[str, None] = {}
    for name in _containing(iter(names), loose(typed).split()):
        found[name] = None
        if len(found) == _MOST_CHOICES:
            break
    return choices(name[:100] for name in found)


def _containing(names: Iterator[str], words: list[str]) -> Iterator[str]:
    def fits(text: str) -> bool:
        plain = loose(text)
        return all(word in plain for word in words)

    # Folding a batch as one text is far quicker than name by name, and rules out most batches.
    while batch := list(islice(names, _BATCH)):
        if fits(" ".join(batch)):
            yield from filter(fits, batch)


def suggester(names: Callable[[Interaction, Caller], Awaitable[Iterable[str]]]) -> Any:
    async def suggest(interaction: Interaction, typed: str) -> Choices:
        try:
            return matching(await names(interaction, await identify(interaction)), typed)
        except Refusal:
            return []
        except Exception as error:
            return [apology_as_choice(interaction, error, typed)]

    return suggest


def from_campaign(names: Callable[[World, Caller], Iterable[str]]) -> Any:
    """Suggests names from what is public, or for a DM from everything."""

    async def read(interaction: Interaction, caller: Caller) -> Iterable[str]:
        return names(await own_view(interaction, caller), caller)

    return suggester(read)


def from_court(names: Callable[[World, Domain], Iterable[str]]) -> Any:
    """Suggests names that the court of the command's `domain` knows."""

    async def read(interaction: Interaction, caller: Caller) -> Iterable[str]:
        return names(*await court_view(interaction, caller, interaction.namespace.domain))

    return suggester(read)


own_domains = from_campaign(lambda view, caller: (d.name for d in domains_of(view, caller.actor)))


def for_a_domain(command: F) -> F:
    """Describes and completes the optional `domain` of a ruler's command."""
    described = app_commands.describe(domain="Which domain, if you rule more than one")(command)
    return app_commands.autocomplete(domain=own_domains)(described)


def choices(values: Iterable[str]) -> Choices:
    """A fixed list to pick from, such as an enum's values."""
    return [app_commands.Choice(name=str(value), value=str(value)) for value in values]


other_domains = from_court(
    lambda view, own: (d.name for d in view.all(Domain) if d != own and not d.ended)
)
