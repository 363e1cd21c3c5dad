"""What lies between two nations: wars, treaties, spies and distance."""

from enum import StrEnum

from demesne_rules.engine.audience import Audience, DomainId, court
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import CourtEntity, Entity, PublicEntity
from demesne_rules.engine.world import World

TREATY_TURNS = 5
MOST_SPIES = 3


def _pair(one: DomainId, other: DomainId) -> str:
    return "\n".join(sorted((one, other)))


class Tie(StrEnum):
    WAR = "war"
    PACT = "pact"
    ALLIANCE = "alliance"


class Bond(Entity, tag="mandate.bond"):
    """A war, which everyone knows of, or a treaty, which only its parties do."""

    tie: Tie
    maker: DomainId
    other: DomainId
    timer: int | None = None
    """Counted in its maker's turns. A war has none, nor has a pact under an alliance."""

    @property
    def key(self) -> str:
        return f"{self.tie}\n{_pair(self.maker, self.other)}"

    def known_to(self, viewer: Audience) -> bool:
        return self.tie is Tie.WAR or viewer in (court(self.maker), court(self.other))

    def partner_of(self, nation: DomainId) -> DomainId:
        return self.other if nation == self.maker else self.maker


class Spies(CourtEntity, tag="mandate.spies"):
    """Their host does not know of them."""

    host: DomainId
    count: int
    timer: int

    @property
    def key(self) -> str:
        return f"{self.domain}\n{self.host}"


class Way(StrEnum):
    ADJACENT = "adjacent"
    LAND = "land"
    SEA = "sea"
    WASTE = "desert or ice"


class Route(PublicEntity, tag="mandate.route"):
    ends: tuple[DomainId, DomainId]
    way: Way

    @property
    def key(self) -> str:
        return _pair(*self.ends)


def way_between(world: World, one: DomainId, other: DomainId) -> Way:
    route = world.find(Route, _pair(one, other))
    return route.way if route else Way.ADJACENT


def bond(world: World, tie: Tie, one: DomainId, other: DomainId) -> Bond | None:
    return world.find(Bond, f"{tie}\n{_pair(one, other)}")


def bonds_of(world: World, nation: DomainId) -> list[Bond]:
    return [*world.where(Bond, "maker", nation), *world.where(Bond, "other", nation)]


def treaties(world: World, one: DomainId, other: DomainId) -> list[Bond]:
    """The alliance comes before the pact on which it stands."""
    return [found for tie in (Tie.ALLIANCE, Tie.PACT) if (found := bond(world, tie, one, other))]


def bind(game: Game, tie: Tie, maker: DomainId, other: DomainId, turns: int | None = None) -> None:
    game.put(Bond(tie=tie, maker=maker, other=other, timer=turns))
    if tie is Tie.ALLIANCE:
        pact = bond(game, Tie.PACT, maker, other) or Bond(tie=Tie.PACT, maker=maker, other=other)
        game.put(pact.with_(timer=None))


def dissolve(game: Game, ending: Bond) -> None:
    game.remove(ending)
    pact = bond(game, Tie.PACT, ending.maker, ending.other)
    if ending.tie is Tie.ALLIANCE and pact and pact.timer is None:
        game.put(pact.with_(timer=TREATY_TURNS))


def spies_in(world: World, owner: DomainId, host: DomainId) -> int:
    spies = world.find(Spies, f"{owner}\n{host}")
    return spies.count if spies else 0


def lose_spies(game: Game, owner: DomainId, host: DomainId, most: int) -> int:
    """Returns how many were lost."""
    spies = game.find(Spies, f"{owner}\n{host}")
    if spies is None:
        return 0
    if spies.count > most:
        game.put(spies.with_(count=spies.count - most))
    else:
        game.remove(spies)
    return min(most, spies.count)
