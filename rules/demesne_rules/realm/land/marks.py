"""What a rule can put on the map's picture."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.system import Slot
from demesne_rules.engine.world import World
from demesne_rules.realm.land.grid import HexId

Shape = Literal[
    "shield",
    "circle",
    "square",
    "diamond",
    "triangle",
    "cross",
    "star",
    "keep",
    "hourglass",
    "burst",
]


class Symbol(NamedTuple):
    """One entry of the legend. Give each its own shape, so that colour is never the only clue."""

    meaning: str
    shape: Shape
    colour: str


FORT = Symbol("Fort", "keep", "#24407A")


class Mark(NamedTuple):
    hex: HexId
    symbol: Symbol
    label: str = ""
    """Written beside it, where there is room."""


MARKS = Slot[Callable[[World], Iterable[Mark]]]()
"""A layer of the map. It is given only its viewer's world."""


class Pin(NamedTuple):
    """Troops or a fight, in a domain's colour. The legend lists each by its name and note."""

    hex: HexId
    shape: Shape
    banner: DomainId | None
    name: str
    note: str
    label: str
    """Written beside it, where there is room."""
    route: tuple[HexId, ...] = ()
    hollow: bool = False
    """It is hearsay."""


class Shade(NamedTuple):
    meaning: str
    hexes: frozenset[HexId]


class Overlay(NamedTuple):
    """Up to three areas round one hex, picked out on the map. A hex is in the first that has it."""

    subject: str
    centre: HexId
    shades: tuple[Shade, ...]
