"""Gains and losses. Events, visitors, rewards and rulings all change a domain through these.

The DM's form has a box for each titled field that is not None. A system adds members of its own,
and words each in a view, as realm/views/effects.py does these.
"""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Annotated, ClassVar, NamedTuple, Self

from pydantic import Field

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.calendar import MONTH
from demesne_rules.engine.dice import Roll
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.model import Tagged
from demesne_rules.engine.money import IN_GOLD, gp
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import Count, Keyword, Name, PositiveCount, counted, listed
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Estate, gain_xp, name_of, store_supplies
from demesne_rules.realm.land.hexes import (
    Hex,
    Region,
    RegionId,
    Resource,
    ResourceKind,
    hexes_of,
    move_people,
    regions_of,
)
from demesne_rules.realm.military.forces import (
    Force,
    Unit,
    forces_of,
    lose_share,
    raise_force,
    without_morale,
)
from demesne_rules.realm.money.treasury import Treasury, move_cash, move_services

ITEM_LIMIT = 100

# Forms look for IN_GOLD on the field itself, where `Money | None` would hide it.
_Coin = Annotated[int | None, Field(ge=0), IN_GOLD]
_LANDLESS = "the domain has no land to receive them"


class Effect(Tagged):
    in_ledger: ClassVar[bool] = True
    """Its ledger lines say all that it did. Any other is reported as it was described."""

    @abstractmethod
    def apply(self, game: Game, domain: DomainId, why: str) -> list[Change]:
        """Take effect as far as still can be."""

    def obstacle(self, world: World, domain: DomainId) -> str:
        """Why the domain cannot take it, if so."""
        return ""

    def foreseen(self, world: World, domain: DomainId) -> Self:
        """With whatever depends on the day filled in, so that it can be told afterwards."""
        return self

    @property
    def in_short(self) -> str:
        """A gain as a sentence would name it: “20 light foot”."""
        return ""

    @property
    def phrases(self) -> dict[str, str]:
        """Its counts, for `Event.phrases`."""
        return {}

    def _check(self, world: World, domain: DomainId) -> None:
        if obstacle := self.obstacle(world, domain):
            raise Refusal(f"{name_of(world, domain)} cannot take that: {obstacle}. Edit it out.")


def apply_all(game: Game, domain: DomainId, why: str, effects: Iterable[Effect]) -> list[Change]:
    return [change for effect in effects for change in effect.apply(game, domain, why)]


class Reckoning(NamedTuple):
    """How the amount that was first proposed came about."""

    amount: int
    basis: str = ""
    rolls: tuple[Roll, ...] = ()

    @classmethod
    def share(cls, part: Fraction, whole: int, named: str, *rolls: Roll) -> Self:
        """Rounded down. `named` is the whole in words, such as “the month's 900 gp”."""
        size = f"{part * 100}%" if (part * 100).denominator == 1 else str(part)
        return cls(int(whole * part), f"{size} of {named}", rolls)

    def explains(self, amount: int) -> str:
        """For the ledger. Nothing, once the DM has made it another amount."""
        parts = (self.basis, *map(str, self.rolls)) if amount == self.amount else ()
        return "; ".join(filter(None, parts))


class Amounts(Effect):
    reckonings: dict[str, Reckoning] = Field(default_factory=dict)
    """By the name of the field."""

    @classmethod
    def reckoned(cls, **reckonings: Reckoning) -> Self:
        amounts = {field: reckoning.amount for field, reckoning in reckonings.items()}
        return cls(**amounts, reckonings=reckonings)

    @property
    def is_nothing(self) -> bool:
        return not any(value for field, value in self if field != "reckonings")

    def basis(self, field: str) -> str:
        return self.reckonings[field].basis if self._stands(field) else ""

    def overruled(self) -> list[Roll]:
        """The dice behind the amounts that the DM has changed."""
        stale = (each for field, each in self.reckonings.items() if not self._stands(field))
        return [roll for each in stale for roll in each.rolls]

    def _stands(self, field: str) -> bool:
        return field in self.reckonings and self.reckonings[field].amount == getattr(self, field)

    def _working(self, field: str) -> str:
        return self.reckonings.get(field, Reckoning(0)).explains(getattr(self, field))


class Gain(Amounts, tag="gain"):
    coin: _Coin = Field(None, title="Coin gained")
    people: Count | None = Field(None, title="People gained")
    xp: Count | None = Field(None, title="XP gained")
    stores: Count | None = Field(None, title="Stores gained")

    @property
    def in_short(self) -> str:
        names = {
            "coin": gp(self.coin or 0),
            "people": counted(self.people or 0, "settler"),
            "xp": f"{self.xp or 0:,} XP",
            "stores": counted(self.stores or 0, "supply"),
        }
        return listed(name for field, name in names.items() if getattr(self, field) is not None)

    @property
    def phrases(self) -> dict[str, str]:
        return {} if self.people is None else {"people": f"{self.people:,}"}

    def obstacle(self, world: World, domain: DomainId) -> str:
        return _LANDLESS if self.people and not hexes_of(world, domain) else ""

    def apply(self, game: Game, domain: DomainId, why: str) -> list[Change]:
        self._check(game, domain)
        start = len(game.trail.ledger)
        if self.coin:
            move_cash(game, domain, self.coin, why, self._working("coin"))
        if self.people:
            move_people(game, hexes_of(game, domain), self.people, why, self._working("people"))
        if self.xp:
            gain_xp(game, domain, self.xp, why, self._working("xp"))
        if self.stores:
            store_supplies(game, domain, self.stores, why, self._working("stores"))
        return game.trail.ledger[start:]


class Loss(Amounts, tag="loss"):
    """It takes what there is."""

    people: Count | None = Field(None, title="People lost")
    troops: Count | None = Field(None, title="Troops lost")
    coin: _Coin = Field(None, title="Coin lost")
    services: _Coin = Field(None, title="Services lost")
    xp: Count | None = Field(None, title="XP lost")
    stores: Count | None = Field(None, title="Stores lost")

    @property
    def phrases(self) -> dict[str, str]:
        counts = ("people", self.people, "person", "people"), ("troops", self.troops, "troop", "")
        return {key: counted(n, one, many) for key, n, one, many in counts if n is not None}

    def apply(
        self,
        game: Game,
        domain: DomainId,
        why: str,
        *,
        hexes: Sequence[Hex] | None = None,
        forces: Iterable[Force] | None = None,
    ) -> list[Change]:
        """It falls on the people of those hexes and on those forces, or else on any."""
        self._check(game, domain)
        start = len(game.trail.ledger)
        treasury, estate = game.get(Treasury, domain), game.get(Estate, domain)
        if self.people:
            land = hexes_of(game, domain) if hexes is None else hexes
            move_people(game, land, -self.people, why, self._working("people"))
        if self.troops:
            engaged = forces_of(game, domain) if forces is None else forces
            lose_share(game, engaged, self.troops, why, self._working("troops"))
        if self.coin:
            taken = min(self.coin, treasury.cash)
            move_cash(game, domain, -taken, why, self._from_a_purse("coin", taken))
        if self.services:
            taken = min(self.services, treasury.services)
            move_services(game, domain, -taken, why, self._from_a_purse("services", taken))
        if self.xp:
            gain_xp(game, domain, -min(self.xp, estate.xp), why, self._working("xp"))
        if self.stores:
            taken = min(self.stores, estate.stores)
            store_supplies(game, domain, -taken, why, self._working("stores"))
        return without_morale(game.trail.ledger[start:])

    def _from_a_purse(self, field: str, taken: int) -> str:
        due = getattr(self, field)
        short = f"all there was, of {gp(due)}" if taken < due else ""
        return "; ".join(filter(None, (self._working(field), short)))


class Cost(Loss, tag="cost"):
    """What a ruler's own orders cost. Coin that is not there is refused."""

    coin: _Coin = Field(None, title="Coin paid")

    def _check(self, world: World, domain: DomainId) -> None:
        cash = world.get(Treasury, domain).cash
        if self.coin and self.coin > cash:
            raise Refusal(
                f"{name_of(world, domain)} cannot pay {gp(self.coin)}: its treasury holds only "
                f"{gp(cash)}. Edit the amount."
            )


class Belonging(Effect, tag="belonging"):
    """An item, a map or a service owed: a line on the sheet, for use at the table."""

    in_ledger = False
    name: str = Field(min_length=1, max_length=ITEM_LIMIT, title="What the domain gains")

    @property
    def in_short(self) -> str:
        return self.name

    def apply(self, game: Game, domain: DomainId, why: str) -> list[Change]:
        estate = game.get(Estate, domain)
        game.put(estate.with_(belongings=(*estate.belongings, self.name)))
        return []


class Company(Effect, tag="company"):
    """Light foot, as a new force."""

    name: Name = "New company"
    foot: PositiveCount = Field(title="Number of troops")
    paid_months: int = 0

    @property
    def in_short(self) -> str:
        return f"{self.foot:,} light foot"

    @property
    def phrases(self) -> dict[str, str]:
        return {"troops": self.in_short}

    def obstacle(self, world: World, domain: DomainId) -> str:
        return "" if hexes_of(world, domain) else _LANDLESS

    def apply(self, game: Game, domain: DomainId, why: str) -> list[Change]:
        self._check(game, domain)
        start = len(game.trail.ledger)
        unit = Unit(count=self.foot, wages_from=game.week + self.paid_months * MONTH)
        raise_force(game, domain, self.name, unit)
        return without_morale(game.trail.ledger[start:])


class ResourceFound(Effect, tag="dominion.resource-found"):
    in_ledger = False
    region: RegionId
    name: Name = Field(title="New resource")
    kind: Keyword[ResourceKind] = Field(title="Animal, vegetable or mineral")

    def apply(self, game: Game, domain: DomainId, why: str) -> list[Change]:
        region = still_held(game, domain, self.region)
        found = Resource(kind=self.kind, name=self.name)
        game.put(region.with_(resources=(*region.resources, found)))
        return []


def still_held(world: World, domain: DomainId, region_id: RegionId) -> Region:
    for region in regions_of(world, domain):
        if region.id == region_id:
            return region
    raise Refusal("The domain no longer holds that region. Drop the event, or reroll it.")
