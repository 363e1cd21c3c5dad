"""Orders that a domain might give now. Whether it may, and at what price, is for their rules."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.orders import Order
from demesne_rules.engine.system import Slot
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.military.forces import forces_of

WORDS = "That"
"""Stands in for a name or text that is the ruler's to write, as in “That costs 5 gp”."""


class Group(StrEnum):
    REALM = "Realm"
    ARMY = "Army"
    BUILD = "Build"
    NEIGHBOURS = "Neighbours"
    NATION = "Nation"


class Candidate(NamedTuple):
    group: Group | None
    """None for one that is offered elsewhere, such as the answer to a decision."""
    label: str
    order: Order
    subject: str | None = None
    """The force, place or neighbour that tells it from others with the same label."""
    asks: tuple[str, ...] = ()
    """The fields that the ruler must still supply. The order has a stand-in: the least, if any."""
    menus: Mapping[str, Iterable[str]] = {}
    """The known choices of an ask that is no enum. `WORDS` among them lets another be typed."""
    effect: str = ""
    """What it does, if neither its label nor its price says so."""
    meanings: Mapping[str, str] = {}
    """What each of its menu's choices does, where no price tells them apart."""


@dataclass(frozen=True)
class LazyMenu:
    """One that is known to have a choice. They take long to find, so that waits for a reader."""

    choices: Callable[[], Iterable[str]]

    def __iter__(self) -> Iterator[str]:
        return iter(self.choices())


class Alike(NamedTuple):
    """The candidates that share a label, which are made only as far as they are asked for."""

    label: str
    candidates: Callable[[], Iterable[Candidate]]
    page: str = ""
    """In a group that is too long for one screen. One with no page is on all of them."""
    effect: str = ""
    """For a menu on another page."""


Listed = Iterator[Candidate | Alike]
Lists = Mapping[Group, Callable[[World, Domain], Listed]]
CANDIDATES = Slot[Lists]()
"""Read from the court's view. They are by group, so that no group's screen waits for another's."""


def choices(names: Iterable[str]) -> list[str | None]:
    """With nothing to choose, an order that names nothing gets its rule's word on why."""
    return [*names] or [None]


def force_choices(view: World, domain: Domain) -> list[str | None]:
    return choices(force.name for force in forces_of(view, domain.id))


def neighbours(view: World, domain: Domain) -> list[str]:
    return [other.name for other in view.all(Domain) if other.id != domain.id]


def dealing(
    others: Sequence[str], label: str, order: Callable[[str], Order], *asks: str, effect: str = ""
) -> Alike:
    """The same order for each of these neighbours."""

    def candidates() -> Iterator[Candidate]:
        for other in others:
            yield Candidate(Group.NEIGHBOURS, label, order(other), other, asks, effect=effect)

    return Alike(label, candidates)


def partners(view: World, domain: Domain, has_ties: Callable[[DomainId], object]) -> list[str]:
    """With no ties, an order that names any neighbour gets its rule's word on why."""
    others = [other for other in view.all(Domain) if other.id != domain.id]
    return [other.name for other in [each for each in others if has_ties(each.id)] or others[:1]]


def vassal_names(view: World, domain: Domain) -> list[str]:
    return [vassal.name for vassal in view.where(Domain, "overlord", domain.id)]
