"""What a dominion event proposes to do. The DM can edit each titled field."""

from abc import abstractmethod
from typing import NamedTuple

from pydantic import Field

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.dice import Roll
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import ask_ruler
from demesne_rules.engine.model import Tagged
from demesne_rules.engine.money import Money, gp
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Line
from demesne_rules.engine.words.text import Count, Keyword, Name, counted, signed
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Estate
from demesne_rules.realm.land.hexes import (
    Region,
    RegionId,
    Resource,
    ResourceKind,
    hexes_of,
    move_people,
    regions_of,
)
from demesne_rules.realm.military.forces import lose_troops
from demesne_rules.realm.money.treasury import Treasury, move_cash, move_services
from demesne_rules.realm.views.rulebook import given, notes
from demesne_rules.systems.dominion.confidence.bands import agents_in, militia_of, set_agents
from demesne_rules.systems.dominion.confidence.score import Confidence
from demesne_rules.systems.dominion.court.visits import Guests, Party
from demesne_rules.systems.dominion.economy.income import Swing, trends_of
from demesne_rules.systems.dominion.events.odds import open_routes
from demesne_rules.systems.dominion.vassals.lordship import Government


class Effect(Tagged):
    @abstractmethod
    def describe(self, world: World, domain: DomainId) -> list[Line]: ...

    @abstractmethod
    def apply(self, game: Game, domain: DomainId, why: str) -> list[Line]:
        """Take effect as far as still can be, and say what changed."""


class Reckoning(NamedTuple):
    """How the amount that was first proposed for a loss came about."""

    amount: int
    basis: str
    rolls: tuple[Roll, ...] = ()


class Loss(Effect):
    reckonings: dict[str, Reckoning] = Field(default_factory=dict)
    """By the name of the field. One explains nothing once the DM has changed its amount."""

    def overruled(self) -> list[Roll]:
        stale = (each for name, each in self.reckonings.items() if not self._standing(name))
        return [roll for each in stale for roll in each.rolls]

    def _standing(self, field: str) -> Reckoning | None:
        found = self.reckonings.get(field)
        return found if found and found.amount == getattr(self, field) else None

    def _basis(self, field: str) -> str:
        return found.basis if (found := self._standing(field)) else ""

    def _working(self, field: str) -> str:
        """For the ledger, which has no footer to show the dice in."""
        found = self._standing(field)
        return notes(found.basis, *found.rolls) if found else ""

    def _take(self, field: str, held: int) -> tuple[int, str]:
        """The change in a purse that holds this much, and its working."""
        due: int = getattr(self, field)
        short = due > held and f"all there was, of {gp(due)}"
        return -min(due, held), notes(self._working(field), short)


class Harm(Loss, tag="dominion.harm"):
    people: Count = Field(0, title="People lost")
    coin: Money = Field(0, title="Coin lost")
    services: Money = Field(0, title="Services lost")

    def describe(self, world: World, domain: DomainId) -> list[Line]:
        return given(
            self.people and Line("People lost", f"{self.people:,}", self._basis("people")),
            self.coin and Line("Coin lost", gp(self.coin), self._basis("coin")),
            self.services and Line("Services lost", gp(self.services), self._basis("services")),
        )

    def apply(self, game: Game, domain: DomainId, why: str) -> list[Line]:
        treasury, land = game.get(Treasury, domain), hexes_of(game, domain)
        coin, coin_working = self._take("coin", treasury.cash)
        services, services_working = self._take("services", treasury.services)
        changes = [
            *move_people(game, land, -self.people, why, self._working("people")).values(),
            move_cash(game, domain, coin, why, coin_working),
            move_services(game, domain, services, why, services_working),
        ]
        return [change.line() for change in changes if change.amount]


class Ambush(Loss, tag="dominion.ambush"):
    troops: Count = Field(title="Troops lost")
    coin: Money = Field(title="Coin lost")

    def describe(self, world: World, domain: DomainId) -> list[Line]:
        troops = Line("Troops lost", f"{self.troops:,}", self._basis("troops"))
        return [troops, *self._robbery().describe(world, domain)]

    def apply(self, game: Game, domain: DomainId, why: str) -> list[Line]:
        lost = lose_troops(game, domain, self.troops, why, self._working("troops"))
        return [Line("Troops lost", f"{lost:,}"), *self._robbery().apply(game, domain, why)]

    def _robbery(self) -> Harm:
        return Harm(coin=self.coin, reckonings=self.reckonings)


class Market(Effect, tag="dominion.market"):
    region: RegionId
    resource: Resource
    percent: int = Field(ge=-100, le=500, title="Change in its income, percent")

    def describe(self, world: World, domain: DomainId) -> list[Line]:
        return [Line(f"Income from {self.resource.name}", f"{signed(self.percent)}%", "next month")]

    def apply(self, game: Game, domain: DomainId, why: str) -> list[Line]:
        trends = trends_of(game, domain)
        swing = Swing(self.region, self.resource.name, self.resource.kind, self.percent)
        game.put(trends.with_(swings=(*trends.swings, swing)))
        return self.describe(game, domain)


class Boom(Effect, tag="dominion.boom"):
    months: int = Field(ge=0, le=24, title="Months of doubled growth")

    def describe(self, world: World, domain: DomainId) -> list[Line]:
        return [Line("Monthly growth", "doubled", f"for {counted(self.months, 'month')}")]

    def apply(self, game: Game, domain: DomainId, why: str) -> list[Line]:
        trends = trends_of(game, domain)
        game.put(trends.with_(boom_months=trends.boom_months + self.months))
        return self.describe(game, domain)


class ResourceLost(Effect, tag="dominion.resource-lost"):
    region: RegionId
    name: Name = Field(title="Resource lost")

    def describe(self, world: World, domain: DomainId) -> list[Line]:
        region = world.find(Region, self.region)
        there = region and any(r.name.lower() == self.name.lower() for r in region.resources)
        return [Line("Resource lost", self.name, "" if there else "but the region has none")]

    def apply(self, game: Game, domain: DomainId, why: str) -> list[Line]:
        lines = self.describe(game, domain)
        region = _still_held(game, domain, self.region)
        left = list(region.resources)
        if lost := [resource for resource in left if resource.name.lower() == self.name.lower()]:
            left.remove(lost[0])
        game.put(region.with_(resources=tuple(left)))
        return lines


class ResourceFound(Effect, tag="dominion.resource-found"):
    region: RegionId
    name: Name = Field(title="New resource")
    kind: Keyword[ResourceKind] = Field(title="Animal, vegetable or mineral")

    def describe(self, world: World, domain: DomainId) -> list[Line]:
        return [Line("New resource", self.name, f"{self.kind}; it pays from next month")]

    def apply(self, game: Game, domain: DomainId, why: str) -> list[Line]:
        region = _still_held(game, domain, self.region)
        found = Resource(kind=self.kind, name=self.name)
        game.put(region.with_(resources=(*region.resources, found)))
        return self.describe(game, domain)


class Routes(Effect, tag="dominion.routes"):
    change: int = Field(ge=-10, le=10, title="Trade routes gained or lost")

    def describe(self, world: World, domain: DomainId) -> list[Line]:
        return [Line("Trade routes", signed(self.change))]

    def apply(self, game: Game, domain: DomainId, why: str) -> list[Line]:
        estate = game.get(Estate, domain)
        before = estate.trade_routes
        after = before + max(self.change, -open_routes(game, domain))
        game.put(estate.with_(trade_routes=after))
        spared = "one held by agreement ends only with it" * (after > max(0, before + self.change))
        return [game.record(domain, "trade routes", before, after, why).line(spared)]


class Vacancy(Effect, tag="dominion.vacancy"):
    """No event kills a ruler: that takes the DM's own /dm succession."""

    steward: bool = Field(title="Is it the steward? (on or off)")

    def describe(self, world: World, domain: DomainId) -> list[Line]:
        name = world.get(Government, domain).steward
        dead = self.steward and name
        return [Line("Dead", f"{name}, the steward" if dead else "a lesser official")]

    def apply(self, game: Game, domain: DomainId, why: str) -> list[Line]:
        (dead,), government = self.describe(game, domain), game.get(Government, domain)
        if not (self.steward and government.steward):
            return [dead]
        game.put(government.with_(steward=None))
        return [dead._replace(working="name another with /appoint")]


class Uprising(Effect, tag="dominion.uprising"):
    afield: bool = Field(title="Any militia takes the field? (on or off)")

    def describe(self, world: World, domain: DomainId) -> list[Line]:
        militia = militia_of(world, domain) * self.afield
        return [Line("Militia in the field", f"{militia:,}")] if militia else []

    def apply(self, game: Game, domain: DomainId, why: str) -> list[Line]:
        if lines := self.describe(game, domain):
            game.put(game.get(Confidence, domain).with_(afield=True))
        return lines


class SpyRing(Effect, tag="dominion.spy-ring"):
    agents: int = Field(ge=0, le=50, title="Agents")

    def describe(self, world: World, domain: DomainId) -> list[Line]:
        return [Line("Hidden agents", str(self.agents), "the ruler is not told")]

    def apply(self, game: Game, domain: DomainId, why: str) -> list[Line]:
        set_agents(game, domain, agents_in(game, domain) + self.agents)
        return []


class Guest(Effect, tag="dominion.guest"):
    party: Party = Field(title="Guests")

    def describe(self, world: World, domain: DomainId) -> list[Line]:
        return [self.party.line(world)]

    def apply(self, game: Game, domain: DomainId, why: str) -> list[Line]:
        ask_ruler(game, Guests(domain=domain, party=self.party))
        return []


def _still_held(world: World, domain: DomainId, region_id: RegionId) -> Region:
    for region in regions_of(world, domain):
        if region.id == region_id:
            return region
    raise Refusal("The domain no longer holds that region. Drop the event, or reroll it.")
