"""This system's own effects, beside the realm's gains and losses."""

from typing import Self

from pydantic import Field

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.matters import ask_ruler
from demesne_rules.engine.words.text import Name
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Estate
from demesne_rules.realm.incidents.effects import Effect, still_held
from demesne_rules.realm.land.hexes import (
    Region,
    RegionId,
    Resource,
    regions_of,
)
from demesne_rules.realm.subjects import Subject
from demesne_rules.systems.dominion.confidence.bands import agents_in, militia_of, set_agents
from demesne_rules.systems.dominion.confidence.score import Confidence, adjust
from demesne_rules.systems.dominion.court.visits import Guests, Party
from demesne_rules.systems.dominion.economy.income import Swing, trends_of
from demesne_rules.systems.dominion.events.odds import open_routes
from demesne_rules.systems.dominion.vassals.lordship import Government


class ConfidenceItem(Effect, tag="dominion.confidence-item"):
    points: int

    def apply(self, game: Game, domain: DomainId, why: str) -> list[Change]:
        # A free order can still be on the desk after these rules are switched off.
        scored = self.points and game.has_rules_for(Subject.CONFIDENCE)
        return [adjust(game, domain, self.points, why)] if scored else []


class Market(Effect, tag="dominion.market"):
    in_ledger = False
    region: RegionId
    resource: Resource
    percent: int = Field(ge=-100, le=500, title="Change in its income, percent")

    def apply(self, game: Game, domain: DomainId, why: str) -> list[Change]:
        trends = trends_of(game, domain)
        swing = Swing(self.region, self.resource.name, self.resource.kind, self.percent)
        game.put(trends.with_(swings=(*trends.swings, swing)))
        return []


class Boom(Effect, tag="dominion.boom"):
    in_ledger = False
    months: int = Field(ge=0, le=24, title="Months of doubled growth")

    def apply(self, game: Game, domain: DomainId, why: str) -> list[Change]:
        trends = trends_of(game, domain)
        game.put(trends.with_(boom_months=trends.boom_months + self.months))
        return []


class ResourceLost(Effect, tag="dominion.resource-lost"):
    in_ledger = False
    region: RegionId
    name: Name = Field(title="Resource lost")
    absent: bool = False
    spared: bool = False
    """It is the domain's last, which no event takes."""

    def foreseen(self, world: World, domain: DomainId) -> Self:
        region = world.find(Region, self.region)
        absent = not (region and self._among(region))
        return self.with_(absent=absent, spared=not absent and has_one_resource(world, domain))

    def apply(self, game: Game, domain: DomainId, why: str) -> list[Change]:
        region = still_held(game, domain, self.region)
        left = list(region.resources)
        if (lost := self._among(region)) and not has_one_resource(game, domain):
            left.remove(lost)
        game.put(region.with_(resources=tuple(left)))
        return []

    def _among(self, region: Region) -> Resource | None:
        return next((r for r in region.resources if r.name.lower() == self.name.lower()), None)


class Routes(Effect, tag="dominion.routes"):
    change: int = Field(ge=-10, le=10, title="Trade routes gained or lost")

    def apply(self, game: Game, domain: DomainId, why: str) -> list[Change]:
        estate = game.get(Estate, domain)
        before = estate.trade_routes
        after = before + max(self.change, -open_routes(game, domain))
        game.put(estate.with_(trade_routes=after))
        spared = after > max(0, before + self.change)
        working = "one held by agreement ends only with it" if spared else ""
        return [game.record(domain, "trade routes", before, after, why, working)]


class Vacancy(Effect, tag="dominion.vacancy"):
    """No event kills a ruler: that takes a succession, which is the DM's own order."""

    in_ledger = False
    steward: bool = Field(title="Is it the steward? (on or off)")
    name: str | None = None
    """The steward's, if it is they who die."""

    def foreseen(self, world: World, domain: DomainId) -> Self:
        return self.with_(name=world.get(Government, domain).steward if self.steward else None)

    def apply(self, game: Game, domain: DomainId, why: str) -> list[Change]:
        if self.steward:
            game.put(game.get(Government, domain).with_(steward=None))
        return []


class Uprising(Effect, tag="dominion.uprising"):
    in_ledger = False
    afield: bool = Field(title="Any militia takes the field? (on or off)")
    militia: int = 0

    def foreseen(self, world: World, domain: DomainId) -> Self:
        return self.with_(militia=militia_of(world, domain) if self.afield else 0)

    def apply(self, game: Game, domain: DomainId, why: str) -> list[Change]:
        if self.foreseen(game, domain).militia:
            game.put(game.get(Confidence, domain).with_(afield=True))
        return []


class SpyRing(Effect, tag="dominion.spy-ring"):
    agents: int = Field(ge=0, le=50, title="Agents")

    def apply(self, game: Game, domain: DomainId, why: str) -> list[Change]:
        set_agents(game, domain, agents_in(game, domain) + self.agents)
        return []


class Guest(Effect, tag="dominion.guest"):
    party: Party = Field(title="Guests")

    def apply(self, game: Game, domain: DomainId, why: str) -> list[Change]:
        ask_ruler(game, Guests(domain=domain, party=self.party))
        return []


def has_one_resource(world: World, domain: DomainId) -> bool:
    return sum(len(region.resources) for region in regions_of(world, domain)) == 1
