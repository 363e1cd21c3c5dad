"""The effects that only a dilemma has."""

from typing import Self

from demesne_rules.engine.audience import EVERYONE, DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.sandbox import Sandbox
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.incidents.effects import Company, Effect, Gain, Loss, apply_all
from demesne_rules.realm.land.hexes import (
    Region,
    RegionId,
    hexes_in,
    hexes_of,
    people_in,
)
from demesne_rules.realm.land.tenure import LandPassed, transfer_land
from demesne_rules.realm.military.forces import forces_of
from demesne_rules.realm.money.treasury import Treasury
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


class Taken(Effect, tag="dilemma.taken"):
    """From a neighbour, as far as it has them: at most a quarter of its people or its troops."""

    source: DomainId
    coin: int = 0
    people: int = 0
    troops: int = 0
    paid_months: int = 0

    @property
    def gains(self) -> list[Effect]:
        troops = [sworn_company(self.troops, self.paid_months)] if self.troops else []
        return [Gain(coin=self.coin, people=self.people), *troops]

    def spared(self, world: World) -> Self:
        source = self.source
        return self.with_(
            coin=_at_most(self.coin, world.get(Treasury, source).cash),
            people=_at_most(self.people, people_in(hexes_of(world, source)) // 4),
            troops=_at_most(self.troops, sum(f.troops for f in forces_of(world, source)) // 4),
        )

    def apply(self, game: Game, domain: DomainId, why: str) -> list[Change]:
        there = self.spared(game)
        loss = Loss(coin=there.coin, people=there.people, troops=there.troops)
        loss.apply(game, self.source, f"Lost to {name_of(game, domain)}")
        return apply_all(game, domain, why, there.gains)


def _at_most(wanted: int, there: int) -> int:
    """What falls short keeps only its first digit, or it would give away the neighbour's books."""
    unit: int = 10 ** (len(str(there)) - 1)
    return wanted if wanted <= there else there // unit * unit


def sworn_company(foot: int, paid_months: int) -> Company:
    return Company(name="Sworn company", foot=foot, paid_months=paid_months)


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
