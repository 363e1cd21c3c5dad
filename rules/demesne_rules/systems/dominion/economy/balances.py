"""The columns of a statement, and where the last one left off."""

from collections.abc import Sequence
from typing import NamedTuple

from demesne_rules.engine.model import CourtEntity


class Entry(NamedTuple):
    why: str
    amount: int
    working: str = ""


class Balance(NamedTuple):
    """The opening and the amounts of the items add up to the closing."""

    opening: int
    items: Sequence[Entry]
    closing: int


class LastStatement(CourtEntity, tag="dominion.last-statement"):
    """What it closed on. Before the first, what the domain had on coming under these rules."""

    cash: int
    services: int
