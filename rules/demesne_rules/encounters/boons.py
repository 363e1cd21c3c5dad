"""What a visitor brings or a quest pays."""

from abc import abstractmethod
from typing import ClassVar, Literal

from pydantic import Field, NonNegativeInt

from demesne_rules.core.audience import DomainId, court
from demesne_rules.core.calendar import MONTH, SEASON, date_name
from demesne_rules.core.country import Country
from demesne_rules.core.domains import Estate
from demesne_rules.core.forces import Unit, raise_force
from demesne_rules.core.game import Game
from demesne_rules.core.land import Resource, hexes_of, move_people
from demesne_rules.core.model import CourtEntity, Tagged
from demesne_rules.core.money import Money, gp
from demesne_rules.core.reports import Line, Report
from demesne_rules.core.text import Count, Name, counted
from demesne_rules.core.treasury import move_cash
from demesne_rules.core.world import World


class Boon(Tagged):
    welcome: ClassVar[bool] = False
    """Whether a silent ruler takes it, so long as it is free."""

    @abstractmethod
    def describe(self) -> list[Line]: ...

    @abstractmethod
    def grant(self, game: Game, domain: DomainId, why: str) -> list[Line]: ...


class Coin(Boon, tag="encounters.coin"):
    welcome = True
    amount: Money = Field(title="Coin gained")

    def describe(self) -> list[Line]:
        return [Line("Coin", gp(self.amount))]

    def grant(self, game: Game, domain: DomainId, why: str) -> list[Line]:
        return [move_cash(game, domain, self.amount, why).line()]


class Citizens(Boon, tag="encounters.citizens"):
    welcome = True
    people: Count = Field(title="People gained")

    def describe(self) -> list[Line]:
        return [Line("New people", f"{self.people:,}")]

    def grant(self, game: Game, domain: DomainId, why: str) -> list[Line]:
        return [move_people(game, hexes_of(game, domain), self.people, why)[domain].line()]


class Belonging(Boon, tag="encounters.belonging"):
    """An item, a map or a service owed: a line on the sheet, for use at the table."""

    name: str = Field(min_length=1, max_length=200, title="What the domain gains")

    def describe(self) -> list[Line]:
        return [Line("For the sheet", self.name)]

    def grant(self, game: Game, domain: DomainId, why: str) -> list[Line]:
        estate = game.get(Estate, domain)
        game.put(estate.with_(belongings=(*estate.belongings, self.name)))
        return [Line("Gained", self.name)]


class Troops(Boon, tag="encounters.troops"):
    name: Name
    foot: Count = Field(ge=1, title="Number of troops")
    paid_weeks: int = 0

    def describe(self) -> list[Line]:
        paid = f"paid for {counted(self.paid_weeks // MONTH, 'month')}" if self.paid_weeks else ""
        return [Line(self.name, f"{self.foot:,} foot", paid)]

    def grant(self, game: Game, domain: DomainId, why: str) -> list[Line]:
        unit = Unit(count=self.foot, wages_from=game.week + self.paid_weeks)
        force = raise_force(game, domain, self.name, unit)
        return [Line(force.name, force.strength, f"in hex {force.hex}")]


class Favours(CourtEntity, tag="encounters.favours"):
    """Waiting effects on later checks. They queue."""

    bard: NonNegativeInt = 0
    diplomat: NonNegativeInt = 0
    trade_access: NonNegativeInt = 0


FAVOURS = {
    "bard": "the next civilized check brings two visitors, and you choose one",
    "diplomat": "the next wilderness report is rolled twice, and you choose one",
    "trade_access": "the next civilized check brings a visitor",
}


def favours_of(world: World, domain: DomainId) -> Favours:
    return world.find(Favours, domain) or Favours(domain=domain)


class Favour(Boon, tag="encounters.favour"):
    kind: Literal["bard", "diplomat", "trade_access"]

    def describe(self) -> list[Line]:
        return [Line("Favour", FAVOURS[self.kind])]

    def grant(self, game: Game, domain: DomainId, why: str) -> list[Line]:
        favours = favours_of(game, domain)
        game.put(favours.with_(**{self.kind: getattr(favours, self.kind) + 1}))
        return self.describe()


class Lease(CourtEntity, tag="encounters.lease"):
    id: str
    name: str
    monthly: int
    ends: int

    @property
    def key(self) -> str:
        return self.id


class Access(Boon, tag="encounters.access"):
    """A season's use of a resource."""

    resource: Resource
    monthly: Money = Field(title="Income a month")

    @classmethod
    def priced(cls, world: World, resource: Resource, families: int, price: int) -> "Access":
        """The resource's usual yield, but in all at most three times the price."""
        usual = families * world.tables(Country).resource_yield[resource.kind]
        return cls(resource=resource, monthly=min(usual, price))

    def describe(self) -> list[Line]:
        return [Line(f"Trade in {self.resource.name}", f"{gp(self.monthly)} a month", "3 months")]

    def grant(self, game: Game, domain: DomainId, why: str) -> list[Line]:
        name, ends = f"Trade in {self.resource.name}", game.week + SEASON
        game.put(Lease(id=game.new_id(), domain=domain, name=name, monthly=self.monthly, ends=ends))
        return self.describe()


def pay_leases(game: Game) -> None:
    for lease in game.all(Lease):
        paid = move_cash(game, lease.domain, lease.monthly, lease.name)
        last = game.week + MONTH >= lease.ends
        if last:
            game.remove(lease)
        text = "This is the last payment." if last else f"It runs until {date_name(lease.ends)}."
        game.tell(court(lease.domain), Report(lease.name, text, [paid.line()], tone="good"))
