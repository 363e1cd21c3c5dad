"""What a system tells forecasts and previews, beyond its steps of the turn."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.system import Slot
from demesne_rules.engine.world import World

Amounts = Callable[[World, DomainId], Mapping[str, int]]
"""Copper, by what it is called."""

ASSUMPTIONS = Slot[Callable[[Game], object]]()
"""Sets a sandbox to take the likeliest course where the turn would roll or ask."""
AVERAGE_COSTS = Slot[Amounts]()
"""What its dice take from the treasury in an average month."""
IN_KIND = Slot[Amounts]()
"""What the month brings besides coin."""
ESTIMATES = Slot[Callable[[World, DomainId], Mapping[str, str]]]()
"""This month's lines that a court cannot be sure of, each with the reason."""
LEFT_OUT = Slot[Callable[[World, DomainId], Iterable[str]]]()
"""Sentences on the money that a forecast does not count."""
STANDINGS = Slot[Callable[[World, DomainId], Mapping[str, str]]]()
"""A domain's states that have a name and no ledger, such as its band, by what they are called."""


class OtherTax(NamedTuple):
    old: int
    rate: int
    effects: Mapping[str, tuple[int, int]]
    """Besides the money: each as it is, and as it would be."""
    levy: Callable[[Game], object]


OTHER_TAX = Slot[Callable[[World, DomainId, str], OtherTax]]()
"""Reads a typed rate that a forecast is to compare."""


def standings(world: World, domain: DomainId) -> dict[str, str]:
    found = (read(world, domain) for read in world.provided(STANDINGS))
    return {name: state for each in found for name, state in each.items()}
