"""Projects under way, and what the terms of one must settle."""

from __future__ import annotations

from abc import abstractmethod
from enum import Enum, auto
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import CourtEntity, Packed, Tagged
from demesne_rules.engine.system import Slot
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import Hex, in_revolt
from demesne_rules.realm.money.treasury import move_services


class Progress(NamedTuple):
    done: int
    whole: int
    unit: str


class Refund(NamedTuple):
    cash: int = 0
    in_kind: int = 0
    working: str = ""


class Cause(Enum):
    LAND_LOST = auto()
    UNDER_WATER = auto()
    NEEDLESS = auto()


class Setback(NamedTuple):
    """Why a project can never be finished."""

    cause: Cause
    taker: DomainId | None = None
    """Who has its site now, if its builders can know that."""
    refunded: bool = False

    def explained(self, world: World) -> str:
        if self.taker:
            return f"{name_of(world, self.taker)} has taken the site"
        return _CAUSES[self.cause]


_CAUSES = {
    Cause.LAND_LOST: "the land is not yours",
    Cause.UNDER_WATER: "the site is under water",
    Cause.NEEDLESS: "the hex has all that it would have built",
}


class Terms(Tagged):
    """How a project was paid for, how far it has come, and what would put an end to it."""

    limit: ClassVar[int]
    """The most that a domain can have under way on such terms."""

    paid: int
    """In coin and in kind together."""

    @abstractmethod
    def progress(self, world: World) -> Progress: ...

    @abstractmethod
    def refund(self, world: World) -> Refund:
        """For cancelling work that could have gone on."""

    @abstractmethod
    def setback(self, world: World, project: Project[Self]) -> Setback | None: ...

    def return_in_kind(self, game: Game, domain: DomainId, amount: int, why: str) -> None:
        move_services(game, domain, amount, why)


TERMS = Slot[type[Terms]]()
"""Those on which a system builds. A project stands still while its terms are not in play."""

T = TypeVar("T", bound=Terms)
T_co = TypeVar("T_co", bound=Terms, covariant=True)


class Project(CourtEntity, Generic[T_co], tag="project"):
    id: str
    name: str
    """Unique in its domain."""
    kind: str
    hex: HexId
    terms: Packed[T_co]

    def __class_getitem__(cls, _: Any) -> type[Self]:
        """Pydantic would make a subclass, and a world shelves each class apart."""
        return cls

    @property
    def key(self) -> str:
        return self.id

    def with_terms(self, **changes: object) -> Self:
        return self.with_(terms=self.terms.with_(**changes))

    def stalled(self, world: World) -> bool:
        # A site on unclaimed land may have been hidden from its builders since.
        site = world.find(Hex, self.hex)
        return site is not None and in_revolt(world, site)


class Finished(DomainFact):
    """Each kind of terms has a subclass, for what it has to add."""

    project: Project[Any]


def projects_of(world: World, domain: DomainId) -> list[Project[Terms]]:
    in_play = tuple(world.provided(TERMS))
    return [p for p in world.where(Project, "domain", domain) if isinstance(p.terms, in_play)]


def projects_on(world: World, terms: type[T], domain: DomainId | None = None) -> list[Project[T]]:
    """The oldest first: one domain's, or everybody's."""
    found = world.where(Project, "domain", domain) if domain else world.all(Project)
    return [project for project in found if isinstance(project.terms, terms)]
