"""What a visitor brings or a quest pays."""

from abc import abstractmethod
from typing import ClassVar, Self

from pydantic import Field

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.calendar import MONTH
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import Tagged
from demesne_rules.engine.money import GP, Money, gp
from demesne_rules.engine.words.reports import Line
from demesne_rules.engine.words.text import Count, Name, PositiveCount, capital, counted
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Estate
from demesne_rules.realm.land.hexes import hexes_of, move_people, people_in
from demesne_rules.realm.military.forces import Unit, finish_muster, musters_of, raise_force
from demesne_rules.realm.money.treasury import move_cash
from demesne_rules.realm.views.rulebook import notes
from demesne_rules.systems.encounters.draw import Draw, Rolled
from demesne_rules.systems.encounters.visitors.favours import EFFECTS, FavourKind, owe_favour

MAP_TO = "Map to the "


class Boon(Tagged):
    welcome: ClassVar[bool] = False
    """Whether a silent ruler takes it, so long as it is free."""
    needs_land: ClassVar[bool] = False

    @abstractmethod
    def offer(self) -> Line: ...

    @abstractmethod
    def grant(self, game: Game, domain: DomainId, why: str) -> list[Line]: ...

    def as_reward(self) -> Line:
        return self.offer()._replace(label="Reward")

    def obstacle(self, world: World, domain: DomainId) -> str:
        """Why the domain cannot take it, if so."""
        landless = self.needs_land and not hexes_of(world, domain)
        return "the domain has no land to receive them" if landless else ""


class Coin(Boon, tag="encounters.coin"):
    welcome = True
    amount: Money = Field(title="Coin gained")
    rolled: Rolled = Rolled()

    @classmethod
    def of(cls, draw: Draw, dice: str) -> Self:
        rolled = draw.amount(dice, "amount", "coin", unit=GP)
        return cls(amount=rolled.amount, rolled=rolled)

    def offer(self) -> Line:
        return Line("Coin", gp(self.amount))

    def grant(self, game: Game, domain: DomainId, why: str) -> list[Line]:
        return [move_cash(game, domain, self.amount, why, self.rolled.explains(self.amount)).line()]


class Citizens(Boon, tag="encounters.citizens"):
    welcome = True
    needs_land = True
    people: Count = Field(title="People gained")
    capped: bool = False
    rolled: Rolled = Rolled()

    @classmethod
    def arriving(cls, draw: Draw, dice: str) -> Self:
        rolled, percent = draw.amount(dice, "amount", "people"), draw.settings.arrivals_percent
        most = max(1, people_in(hexes_of(draw.game, draw.domain)) * percent // 100)
        if capped := bool(percent) and most < rolled.amount:
            working = notes(rolled.working, f"held to {percent}% of the people")
            rolled = Rolled(amount=most, working=working)
        return cls(people=rolled.amount, capped=capped, rolled=rolled)

    def offer(self) -> Line:
        return Line("New people", f"{self.people:,}", "held to the cap on arrivals" * self.capped)

    def as_reward(self) -> Line:
        return super().as_reward()._replace(value=counted(self.people, "settler"))

    def grant(self, game: Game, domain: DomainId, why: str) -> list[Line]:
        land, working = hexes_of(game, domain), self.rolled.explains(self.people)
        return [move_people(game, land, self.people, why, working)[domain].line()]


class Belonging(Boon, tag="encounters.belonging"):
    """An item, a map or a service owed: a line on the sheet, for use at the table."""

    name: str = Field(min_length=1, max_length=100, title="What the domain gains")

    def offer(self) -> Line:
        return Line("On offer", self.name)

    def grant(self, game: Game, domain: DomainId, why: str) -> list[Line]:
        estate = game.get(Estate, domain)
        game.put(estate.with_(belongings=(*estate.belongings, self.name)))
        return [Line("Gained", self.name, "/domain use when you want it")]


class Troops(Boon, tag="encounters.troops"):
    needs_land = True
    name: Name
    foot: PositiveCount = Field(title="Number of troops")
    paid_months: int = 0

    def offer(self) -> Line:
        paid = f"paid for {counted(self.paid_months, 'month')}, then " * bool(self.paid_months)
        return Line(self.name, f"{self.foot:,} light foot", f"{paid}on ordinary wages")

    def grant(self, game: Game, domain: DomainId, why: str) -> list[Line]:
        unit = Unit(count=self.foot, wages_from=game.week + self.paid_months * MONTH)
        force = raise_force(game, domain, self.name, unit)
        return [Line(force.name, force.strength, f"in hex {force.hex}")]


class Recruits(Troops, tag="encounters.recruits"):
    def offer(self) -> Line:
        return super().offer()._replace(working="or a levy under way is ready at once")

    def grant(self, game: Game, domain: DomainId, why: str) -> list[Line]:
        if not (musters := musters_of(game, domain)):
            return super().grant(game, domain, why)
        force = finish_muster(game, musters[0])
        return [Line(force.name, force.strength, f"ready at once, in hex {force.hex}")]


class Favour(Boon, tag="encounters.favour"):
    kind: FavourKind

    def offer(self) -> Line:
        return Line("Favour", capital(self.kind), EFFECTS[self.kind])

    def grant(self, game: Game, domain: DomainId, why: str) -> list[Line]:
        owe_favour(game, domain, self.kind)
        return [self.offer()]
