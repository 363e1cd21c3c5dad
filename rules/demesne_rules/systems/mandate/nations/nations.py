"""A nation: the Mandate sheet of a domain."""

from enum import StrEnum
from operator import attrgetter
from typing import Literal, Self

from pydantic import Field, NonNegativeInt

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.model import CourtEntity, Frozen, PublicEntity
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import folded, named
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.systems.mandate import ways_out
from demesne_rules.systems.mandate.nations.traits import VIRTUES, WILLPOWER, Dots

BREAKING_POINT = 10
MOST_WILLPOWER = 10
FROZEN = "Limit is frozen in Limit Break."
NO_NATIONS = "There are no nations yet."


class Profile(PublicEntity, tag="mandate.profile"):
    """What anyone can see of a nation: how large it is, and where it lies."""

    domain: DomainId
    magnitude: NonNegativeInt
    background: bool = False
    tongues: tuple[str, ...] = ("Common",)
    realm: str = "Creation"
    coastal: bool = False
    supernatural: bool = False
    size: NonNegativeInt | None = None
    """From the Assets sheet. It has nothing to do with Magnitude."""

    @property
    def key(self) -> str:
        return self.domain


def whereabouts(profile: Profile) -> list[str]:
    coast = "on the coast" if profile.coastal else "inland"
    where = [f"speaks {', '.join(profile.tongues)}", coast, f"in {profile.realm}"]
    return [*where, "supernatural"] if profile.supernatural else where


class Pool(StrEnum):
    """A kind of bonus point, in the order in which they are lost."""

    EXTERNAL = "external"
    PATRON = "patron"
    INTERNAL = "internal"

    @property
    def figure(self) -> str:
        return f"{self.title()} points"


class Purchase(Frozen):
    """One dot bought with bonus points."""

    trait: str
    specialty: str = ""
    paid: dict[Pool, int]

    def is_of(self, dots: Dots) -> bool:
        return (self.trait, folded(self.specialty)) == (dots.trait, folded(dots.specialty))


class Timed(Frozen):
    """Dots that wear off one at a time, each after `span` turns."""

    dots: int
    timer: int
    span: int

    def ticked(self) -> Self:
        if self.timer > 1:
            return self.with_(timer=self.timer - 1)
        return self.with_(dots=self.dots - 1, timer=self.span)


class Research(Timed):
    ability: str
    specialty: str


class Violation(Frozen):
    """One broken treaty, for as long as its partner remembers it."""

    partner: DomainId
    timer: int


class Bounds(Frozen):
    """What a rebuilt nation may not fall below, or else may not rise above."""

    dots: dict[str, int]
    floor: bool


Stance = Literal["ask", "accept", "refuse"]


class Standing(Frozen):
    """The choices that are made for a ruler who is not there."""

    events: Stance = "ask"
    offers: Stance = "ask"
    pay_upkeep: bool = True
    rebuy: bool = True
    inflict: str = ""
    sell_first: str = ""


_RATED_BY = attrgetter("dots", "purchases", "boosts", "damage")


class Nation(CourtEntity, tag="mandate.nation"):
    dots: dict[str, int] = Field(default_factory=dict)
    """Base ratings, before purchases, boosts and damage."""
    flaw: str = VIRTUES[0]
    willpower: NonNegativeInt = 0
    limit: int = Field(0, ge=0, le=BREAKING_POINT)
    damage: dict[str, int] = Field(default_factory=dict)
    boosts: dict[str, Timed] = Field(default_factory=dict)
    """Improved Attributes, and Fortifications."""
    research: tuple[Research, ...] = ()
    violations: tuple[Violation, ...] = ()

    purchases: tuple[Purchase, ...] = ()
    unspent: dict[Pool, NonNegativeInt] = Field(default_factory=lambda: dict.fromkeys(Pool, 0))
    lost: dict[Pool, NonNegativeInt] = Field(default_factory=lambda: dict.fromkeys(Pool, 0))
    fresh: NonNegativeInt = 0
    """External points gained this round, which do not fade yet."""

    ready: dict[str, int] = Field(default_factory=dict)
    """The season from which each action or Event can succeed again."""
    warded: bool = False
    tested: bool = False
    """Lose Population has been tried in this Limit Break."""
    stunted: NonNegativeInt = 0
    """Turns until it can try to grow again."""
    turn_offered: bool = False
    """Its turn of the last round is on offer to the DM, and its effects have yet to wear off."""
    bounds: Bounds | None = None
    taboos: tuple[str, ...] = ()
    beliefs: tuple[str, ...] = ()
    standing: Standing = Standing()

    def base(self, trait: str) -> int:
        return self.dots.get(trait, 0)

    def bought(self, trait: str) -> int:
        purchases = self.purchases
        return sum(p.trait == trait and not p.specialty for p in purchases) if purchases else 0

    def boost(self, trait: str) -> int:
        return self.boosts[trait].dots if trait in self.boosts else 0

    def rating(self, trait: str) -> int:
        raised = self.base(trait) + self.bought(trait) + self.boost(trait)
        return max(0, raised - self.damage.get(trait, 0))

    def is_rated_like(self, other: "Nation") -> bool:
        """Whether all that goes into a `rating` is the same."""
        return _RATED_BY(self) == _RATED_BY(other)

    def spent(self, pool: Pool) -> int:
        return sum(purchase.paid.get(pool, 0) for purchase in self.purchases)

    @property
    def specialties(self) -> list[Dots]:
        """One item for each dot bought, and for each piece of research."""
        bought = [Dots(p.trait, 1, p.specialty) for p in self.purchases if p.specialty]
        return bought + [Dots(r.ability, r.dots, r.specialty) for r in self.research]

    @property
    def best_virtue(self) -> int:
        return max(map(self.rating, VIRTUES))

    @property
    def most_willpower(self) -> int:
        two_best = sorted(map(self.rating, VIRTUES))[-2:]
        return min(MOST_WILLPOWER, sum(two_best) + self.bought(WILLPOWER))

    @property
    def in_break(self) -> bool:
        return self.limit == BREAKING_POINT

    def strained(self, by: int) -> Self:
        """With its Limit moved, unless Limit Break has frozen it."""
        if self.in_break:
            return self
        return self.with_(limit=max(0, min(BREAKING_POINT, self.limit + by)))

    def heartened(self, by: int) -> Self:
        """With its Willpower moved. A gain stops at the maximum, but takes no surplus away."""
        ceiling = max(self.willpower, self.most_willpower)
        return self.with_(willpower=max(0, min(ceiling, self.willpower + by)))

    def with_boost(self, trait: str, boost: Timed) -> Self:
        boosts = self.boosts | {trait: boost}
        return self.with_(boosts={name: each for name, each in boosts.items() if each.dots > 0})

    def improved(self, trait: str, by: int, span: int, most: int | None = None) -> Self:
        """A boost restarts its timer, and cannot pass `most`, or else the base rating."""
        dots = min(self.boost(trait) + by, self.base(trait) if most is None else most)
        return self.with_boost(trait, Timed(dots=dots, timer=span, span=span))

    def unboosted(self, trait: str, by: int) -> Self:
        if trait not in self.boosts:
            return self
        return self.with_boost(trait, self.boosts[trait].with_(dots=self.boost(trait) - by))

    def weakened(self, attribute: str, by: int) -> Self:
        """A reduction takes the boost first."""
        harm = self.damage.get(attribute, 0) + max(0, by - self.boost(attribute))
        damage = self.damage | {attribute: min(harm, self.base(attribute))}
        return self.unboosted(attribute, by).with_(damage=damage)


def magnitude(world: World, nation: DomainId) -> int:
    return world.get(Profile, nation).magnitude


def in_background(world: World, nation: DomainId) -> bool:
    """A nation steps out of the background as soon as it has a player."""
    return world.get(Profile, nation).background and not world.get(Domain, nation).players


def nations(world: World) -> list[Domain]:
    return [world.get(Domain, profile.domain) for profile in world.all(Profile)]


def nation_named(world: World, name: str) -> DomainId:
    return named(nations(world), name, "nation").id


def sheet_of(world: World, domain: Domain) -> Nation:
    world.require("mandate")
    nation = world.find(Nation, domain.id)
    if nation is None:
        raise Refusal(f"{domain.name} has no Mandate sheet.", ways_out.CREATE)
    return nation
