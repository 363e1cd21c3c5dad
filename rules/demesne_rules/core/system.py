"""What a rule system hands to the engine, besides its steps in the order of play."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from demesne_rules.core.audience import DomainId
from demesne_rules.core.books.figures import Figure
from demesne_rules.core.domains import Domain
from demesne_rules.core.game import Game
from demesne_rules.core.land import Location
from demesne_rules.core.model import Entity
from demesne_rules.core.orders import Order
from demesne_rules.core.reports import Line, Section
from demesne_rules.core.world import World


class SwitchedOff:
    """A signal to one system: release whatever would bind the others while it is off."""


class Start(NamedTuple):
    """What a domain founded in play has, unless its player or the DM says otherwise."""

    treasury: int
    location: Location = Location.BORDERLANDS
    peopled: bool = True


class Unfinished(NamedTuple):
    """Something that a domain's rulers have set going."""

    line: Line
    drop: Callable[[Game], None] | None = None
    """None if it is too far along to be called off with the rest."""


@dataclass(frozen=True)
class System:
    """The tags of its questions start with its name and a dot."""

    name: str
    settings: type[Entity]
    orders: Sequence[type[Order]]
    sheet: Callable[[World, Domain], Iterable[Section]]
    """Its part of a domain's sheet, read from that domain's view of the world."""
    figures: Callable[[World, Domain], Iterable[Figure]]
    """Each of its numbers, for a court to have explained and for the DM to adjust."""
    prospects: Callable[[World, Domain], Iterable[Section]] = lambda view, domain: ()
    """Its part of a domain's forecast, read from that domain's view of the world."""
    unfinished: Callable[[World, DomainId], Iterable[Unfinished]] = lambda world, domain: ()
    """What would go on in a domain after its players had gone."""
    listeners: Mapping[type, Callable[[Game, Any], None]] = field(default_factory=dict)
    """What it does on each kind of signal."""
    start: Callable[[World, Start], Start] = lambda world, usual: usual
    """What it changes in the terms of a founding."""
    arrival: str = ""
    """What the DM should know before switching it on in a running campaign."""
