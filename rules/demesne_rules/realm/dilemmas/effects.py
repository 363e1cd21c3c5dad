"""The effects that only a dilemma has."""

from typing import Self

from demesne_rules.engine.audience import EVERYONE, DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.sandbox import Sandbox
from demesne_rules.engine.world import World
from demesne_rules.realm.incidents.effects import Effect
from demesne_rules.realm.land.hexes import Region, RegionId, hexes_in, move_people, people_in
from demesne_rules.realm.land.tenure import LandPassed, transfer_land
from demesne_rules.realm.npc.rivals.memory import regard_of, sway, within_bounds
from demesne_rules.realm.signals import Stirred


class Regard(Effect, tag="dilemma.regard"):
    """A neighbour's, for the domain."""

    in_ledger = False
    of: DomainId
    points: int
    after: int = 0

    def foreseen(self, world: World, domain: DomainId) -> Self:
        after = regard_of(world, self.of).get(domain, 0) + self.points
        return self.with_(after=within_bounds(after))

    def apply(self, game: Game, domain: DomainId, why: str) -> list[Change]:
        sway(game, self.of, domain, self.points)
        return []


class Unrest(Effect, tag="dilemma.unrest"):
    region: RegionId
    points: int
    confidence: int = 0
    """What it does to that, where it is scored."""

    def foreseen(self, world: World, domain: DomainId) -> Self:
        changes = self.apply(Sandbox(world, listening=True), domain, "")
        return self.with_(confidence=sum(c.amount for c in changes if c.figure == "confidence"))

    def apply(self, game: Game, domain: DomainId, why: str) -> list[Change]:
        return game.signal(Stirred(game.get(Region, self.region), self.points, why))


class Migration(Effect, tag="dilemma.migration"):
    """People who come to the domain's part of a region, or below 0 leave it."""

    region: RegionId
    people: int

    def apply(self, game: Game, domain: DomainId, why: str) -> list[Change]:
        land = hexes_in(game, game.get(Region, self.region), domain)
        return list(move_people(game, land, self.people, why).values())


class Cession(Effect, tag="dilemma.cession"):
    in_ledger = False
    region: RegionId
    giver: DomainId
    taker: DomainId
    people: int = 0

    def foreseen(self, world: World, domain: DomainId) -> Self:
        land = hexes_in(world, world.get(Region, self.region), self.giver)
        return self.with_(people=people_in(land))

    def apply(self, game: Game, domain: DomainId, why: str) -> list[Change]:
        region, start = game.get(Region, self.region), len(game.trail.ledger)
        transfer_land(game, hexes_in(game, region, self.giver), self.taker, why)
        game.tell(EVERYONE, LandPassed(self.giver, self.taker, region, place=region.seat))
        return game.trail.ledger[start:]
