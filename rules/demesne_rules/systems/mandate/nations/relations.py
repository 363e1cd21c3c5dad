"""What lies between two nations: treaties, spies and distance."""

from enum import StrEnum

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import CourtEntity, PublicEntity
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.relations import are_allies, enemies_of
from demesne_rules.realm.diplomacy.treaties import Sides, Treaty, pair
from demesne_rules.realm.diplomacy.war_and_peace import end_treaty, make_peace, sign

TREATY_TURNS = 5
MOST_SPIES = 3


class Tie(StrEnum):
    WAR = "war"
    PACT = "pact"
    ALLIANCE = "alliance"


class Bond(Treaty, tag="mandate.bond"):
    """A pact, or the term set to an alliance."""

    tie: Tie
    maker: DomainId
    other: DomainId
    timer: int | None = None
    """Counted in its maker's turns. A pact under an alliance has none."""

    @property
    def key(self) -> str:
        return f"{self.tie}\n{pair(*self.sides)}"

    @property
    def sides(self) -> Sides:
        return self.maker, self.other

    @property
    def name(self) -> str:
        return self.tie

    @property
    def is_alliance(self) -> bool:
        return self.tie is Tie.ALLIANCE

    def after_ending(self, game: Game) -> None:
        pact = pact_of(game, *self.sides)
        if self.is_alliance and pact and pact.timer is None:
            game.put(pact.with_(timer=TREATY_TURNS))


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
        return pair(*self.ends)


def way_between(world: World, one: DomainId, other: DomainId) -> Way:
    route = world.find(Route, pair(one, other))
    return route.way if route else Way.ADJACENT


def _bond(world: World, tie: Tie, one: DomainId, other: DomainId) -> Bond | None:
    return world.find(Bond, f"{tie}\n{pair(one, other)}")


def pact_of(world: World, one: DomainId, other: DomainId) -> Bond | None:
    return _bond(world, Tie.PACT, one, other)


def bonds_of(world: World, nation: DomainId) -> list[Bond]:
    return [*world.where(Bond, "maker", nation), *world.where(Bond, "other", nation)]


def treaties(world: World, one: DomainId, other: DomainId) -> list[Bond]:
    """The alliance comes before the pact. One made under other rules has no timer."""
    found = []
    if are_allies(world, one, other):
        untimed = Bond(tie=Tie.ALLIANCE, maker=one, other=other)
        found.append(_bond(world, Tie.ALLIANCE, one, other) or untimed)
    if pact := pact_of(world, one, other):
        found.append(pact)
    return found


def bind(game: Game, tie: Tie, maker: DomainId, other: DomainId, turns: int) -> None:
    sign(game, Bond(tie=tie, maker=maker, other=other, timer=turns))
    if tie is Tie.ALLIANCE:
        pact = pact_of(game, maker, other) or Bond(tie=Tie.PACT, maker=maker, other=other)
        game.put(pact.with_(timer=None))


def end_wars_and_treaties(game: Game, nation: DomainId) -> None:
    for enemy in enemies_of(game, nation):
        make_peace(game, nation, enemy)
    for treaty in bonds_of(game, nation):
        end_treaty(game, treaty)


def spies_in(world: World, owner: DomainId, host: DomainId) -> int:
    spies = world.find(Spies, f"{owner}\n{host}")
    return spies.count if spies else 0


def spies_abroad(world: World) -> list[tuple[DomainId, DomainId]]:
    return [(spies.domain, spies.host) for spies in world.all(Spies)]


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
