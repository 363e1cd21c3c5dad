"""The terms that a system adds to the relation of two domains."""

from abc import abstractmethod

from demesne_rules.engine.audience import Audience, DomainId, court
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import Entity
from demesne_rules.engine.world import World

Sides = tuple[DomainId, DomainId]


def pair(one: DomainId, other: DomainId) -> str:
    """The same key, whichever is named first."""
    return f"{one}\n{other}" if one < other else f"{other}\n{one}"


class Treaty(Entity):
    """Only its two sides can read it. War between them ends it."""

    @property
    @abstractmethod
    def sides(self) -> Sides:
        """Its maker first."""

    @property
    @abstractmethod
    def name(self) -> str:
        """What it is, as “alliance”."""

    @property
    def is_alliance(self) -> bool:
        """Whether these are the terms on which its sides are now allied."""
        return False

    @property
    def opens_borders(self) -> bool:
        return False

    @property
    def promises_peace(self) -> bool:
        """Whether its sides are friends, or have agreed to become so."""
        return self.is_alliance

    @property
    def is_public(self) -> bool:
        """Whether everyone was told of its making."""
        return False

    def after_ending(self, game: Game) -> None:
        """Undo what rested on it."""

    def broken_by(self, game: Game, breaker: DomainId) -> None:
        """What else follows when one side has ended it, or made war."""

    @property
    def first(self) -> DomainId:
        return self.sides[0]

    @property
    def second(self) -> DomainId:
        return self.sides[1]

    def partner_of(self, domain: DomainId) -> DomainId:
        return self.second if domain == self.first else self.first

    def known_to(self, viewer: Audience) -> bool:
        return viewer in map(court, self.sides)


def treaties_of(world: World, domain: DomainId) -> list[Treaty]:
    """Those of a system that is switched off too, so that none outlasts a war."""
    return [
        treaty
        for kind in world.rules.kinds(Treaty).values()
        for side in ("first", "second")
        for treaty in world.where(kind, side, domain)
    ]


def treaties_between(world: World, one: DomainId, other: DomainId) -> list[Treaty]:
    return [treaty for treaty in treaties_of(world, one) if treaty.partner_of(one) == other]
