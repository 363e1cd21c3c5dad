"""What a rule can put on the map's picture."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from demesne_rules.core.grid import HexId
from demesne_rules.core.reports import Report
from demesne_rules.core.world import World

Shape = Literal["shield", "circle", "square", "diamond", "triangle", "cross", "star"]


class Symbol(NamedTuple):
    """One entry of the legend. Give each its own shape, so that colour is never the only clue."""

    meaning: str
    shape: Shape
    colour: str


class Mark(NamedTuple):
    hex: HexId
    symbol: Symbol
    label: str = ""
    """Written beside it, where there is room."""


@dataclass(frozen=True, kw_only=True)
class Pictured(Report):
    """A warning for `game.confirm` that is shown with the map of `world`. For the DM alone."""

    world: World
