"""Hexes, the regions that they form, and the people who live on them."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from enum import StrEnum
from fractions import Fraction
from operator import attrgetter
from typing import Annotated, NewType

from pydantic import BeforeValidator, NonNegativeInt

from demesne_rules.engine.audience import Audience, DomainId, court
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.model import CourtEntity, Frozen, PublicEntity
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import Name, listed
from demesne_rules.engine.world import World
from demesne_rules.realm.land.grid import (
    HexId,
    Place,
    Side,
    SwappedPlace,
    grid_for,
    ids_within,
    read_place,
)

RegionId = NewType("RegionId", str)

FAMILY = 5
HAMLET_LIMIT = 3

_PEOPLE = attrgetter("people")
_NUMBERED = re.compile(r"(Hex|Around) [-.\d]+")


class Terrain(StrEnum):
    PLAINS = "plains"
    FOREST = "forest"
    HILLS = "hills"
    MOUNTAINS = "mountains"
    SWAMP = "swamp"
    JUNGLE = "jungle"
    DESERT = "desert"
    TUNDRA = "tundra"
    COAST = "coast"
    WATER = "water"


class Location(StrEnum):
    WILDERNESS = "wilderness"
    BORDERLANDS = "borderlands"
    CIVILIZED = "civilized"


class Settlement(StrEnum):
    HAMLET = "hamlet"
    VILLAGE = "village"
    TOWN = "town"
    CITY = "city"
    METROPOLIS = "metropolis"


class FortKind(StrEnum):
    WOODEN_FORT = "wooden fort"
    MANORHOUSE = "manorhouse"
    STONE_TOWER = "stone tower"
    STRONGHOLD = "stronghold"
    MINOR_CASTLE = "minor castle"
    MAJOR_CASTLE = "major castle"


def read_fort(text: object) -> FortKind:
    """`Stone Tower`, `stone_tower` and `stone-tower` are one kind."""
    kinds = {kind.replace(" ", ""): kind for kind in FortKind}
    if (kind := kinds.get(re.sub(r"[\W_]", "", str(text).lower()))) is None:
        raise ValueError(f"“{str(text)[:30]}” is not {listed(FortKind, 'or')}")
    return kind


FortLabel = Annotated[FortKind, BeforeValidator(read_fort)]


class ResourceKind(StrEnum):
    ANIMAL = "animal"
    VEGETABLE = "vegetable"
    MINERAL = "mineral"


class Resource(Frozen):
    kind: ResourceKind
    name: Name


def resources_in_words(resources: Sequence[Resource]) -> str:
    counts = Counter(resource.name for resource in resources)
    return ", ".join(name if n == 1 else f"{name} ×{n}" for name, n in counts.items())


class Hex(PublicEntity, tag="hex"):
    id: HexId
    terrain: Terrain
    region: RegionId
    holder: DomainId | None = None
    people: NonNegativeInt = 0
    cleared: bool = True
    name: str = ""
    settlement: Settlement | None = None
    """The largest one."""
    lesser_hamlets: NonNegativeInt = 0
    """Those that stand beside the largest settlement."""
    fort: FortKind | None = None
    road: bool = False
    road_sides: tuple[Side, ...] = ()
    """Where the road leaves the hex. With none given, it is drawn to the roads nearby."""
    river: bool = False
    river_sides: tuple[Side, ...] = ()
    hidden: bool = False
    """Known only to the DM and to its holder."""
    swapped: bool = False
    """Whether even columns are the higher. All the hexes of a map agree."""

    @property
    def key(self) -> str:
        return self.id

    @property
    def place(self) -> Place:
        place = read_place(self.id)
        return SwappedPlace(*place) if self.swapped else place

    @property
    def hamlets(self) -> int:
        if self.settlement is None:
            return 0
        return min(HAMLET_LIMIT, self.lesser_hamlets + (self.settlement is Settlement.HAMLET))

    def with_hamlets(self, count: int) -> "Hex":
        if self.settlement in (None, Settlement.HAMLET):
            largest = Settlement.HAMLET if count else None
            return self.with_(settlement=largest, lesser_hamlets=max(0, count - 1))
        return self.with_(lesser_hamlets=count)

    def known_to(self, viewer: Audience) -> bool:
        return not self.hidden or (self.holder is not None and viewer == court(self.holder))


class Region(PublicEntity, tag="region"):
    """A named set of hexes. Whoever holds its seat has its unrest and its revolts."""

    id: RegionId
    name: Name
    seat: HexId
    location: Location = Location.BORDERLANDS
    resources: tuple[Resource, ...] = ()
    rebels: NonNegativeInt = 0
    taken: int | None = None
    """The week in which its seat last changed hands. None if it has been held since founding."""
    secret_of: tuple[DomainId, ...] | None = None
    """While all its hexes are hidden, the domains that know of it by having held one."""
    grows: bool = False
    """It was made up for a campaign without a map, so hexes can be added at its edge."""

    @property
    def key(self) -> str:
        return self.id

    @property
    def unnamed(self) -> bool:
        """Whether it is still called after a hex number, as a region that nobody drew is."""
        return _NUMBERED.fullmatch(self.name) is not None

    def known_to(self, viewer: Audience) -> bool:
        return self.secret_of is None or viewer in map(court, self.secret_of)


class Outlands(CourtEntity, tag="outlands"):
    """Hexes that a domain holds without governing. Their people give it nothing."""

    hexes: tuple[HexId, ...]


def is_swapped(world: World) -> bool:
    return any(hex_.swapped for hex_ in world.all(Hex)[:1])


def grid_place(world: World, key: str) -> Place:
    """On this map's grid, whether or not the view has a hex there."""
    hex_ = world.find(Hex, key)
    return hex_.place if hex_ else grid_for(is_swapped(world))(*read_place(key))


def hexes_of(world: World, domain: DomainId) -> list[Hex]:
    return world.where(Hex, "holder", domain)


def hexes_in(world: World, region: Region, holder: DomainId | None = None) -> list[Hex]:
    """A region's hexes, or just those that one domain holds."""
    hexes = world.where(Hex, "region", region.id)
    return hexes if holder is None else [hex_ for hex_ in hexes if hex_.holder == holder]


def hexes_near(world: World, centre: Hex, steps: int) -> list[Hex]:
    return world.find_all(Hex, ids_within(centre.place, steps))


def hex_numbers(world: World) -> Sequence[HexId]:
    return world.recall(_hex_numbers, Hex)


def _hex_numbers(world: World) -> Sequence[HexId]:
    return tuple([hex_.id for hex_ in world.all(Hex)])


def regions_on(world: World) -> list[Region]:
    """The regions that have hexes. Regrouping leaves one empty if the game has a record of it."""
    drawn = {hex_.region for hex_ in world.all(Hex)}
    return [region for region in world.all(Region) if region.id in drawn]


def regions_of(world: World, domain: DomainId) -> list[Region]:
    """Every region in which the domain has land."""
    return [world.get(Region, key) for key in sorted({h.region for h in hexes_of(world, domain)})]


PAID_IN_REVOLT = Fraction(1, 2)
"""The share of its income that a region in revolt still gives."""


def in_revolt(world: World, hex_: Hex) -> bool:
    return world.get(Region, hex_.region).rebels > 0


def holder_of(world: World, region: Region) -> DomainId | None:
    """Nobody, if regrouping has left it no hexes or its seat is hidden from this view."""
    seat = world.find(Hex, region.seat)
    return seat.holder if seat and seat.region == region.id else None


def home_of(world: World, domain: DomainId) -> Hex:
    """The domain's most peopled hex."""
    hexes = hexes_of(world, domain)
    if not hexes:
        raise Refusal("That takes land, and the domain has none.")
    return max(hexes, key=_PEOPLE)


def people_in(hexes: Sequence[Hex]) -> int:
    return sum(map(_PEOPLE, hexes))


def families_in(world: World, region: Region, domain: DomainId, but: Collection[HexId] = ()) -> int:
    """Those whom the domain governs."""
    outlands = world.find(Outlands, domain)
    beyond = (*outlands.hexes, *but) if outlands else but
    return people_in([h for h in hexes_in(world, region, domain) if h.id not in beyond]) // FAMILY


def families_of(world: World, domain: DomainId) -> int:
    outlands = world.find(Outlands, domain)
    people: dict[RegionId, int] = {}
    for hex_ in hexes_of(world, domain):
        if not (outlands and hex_.id in outlands.hexes):
            people[hex_.region] = people.get(hex_.region, 0) + hex_.people
    return sum(each // FAMILY for each in people.values())


def share_out(amount: int, weights: Sequence[int]) -> list[int]:
    """Split a whole number by weight; what rounding leaves goes to the largest remainders."""
    if len(weights) == 1:
        return [amount]
    weights = weights if any(weights) else [1] * len(weights)
    total = sum(weights)
    parts = [divmod(abs(amount) * weight, total) for weight in weights]
    shares = [whole for whole, _ in parts]
    for index in sorted(range(len(parts)), key=lambda i: -parts[i][1])[: abs(amount) - sum(shares)]:
        shares[index] += 1
    return [-share for share in shares] if amount < 0 else shares


def move_people(
    game: Game, hexes: Sequence[Hex], amount: int, why: str, working: str = ""
) -> dict[DomainId, Change]:
    """Add or remove people, shared among the hexes by size. Returns each holder's ledger line."""
    hexes = [game.get(Hex, hex_.id) for hex_ in hexes]
    holders = dict.fromkeys([hex_.holder for hex_ in hexes])
    before = {holder: people_in(hexes_of(game, holder)) for holder in holders if holder}
    after = before.copy()
    shares = share_out(max(amount, -people_in(hexes)), [*map(_PEOPLE, hexes)])
    for hex_, share in zip(hexes, shares, strict=True):
        game.put(hex_.with_(people=hex_.people + share))
        if hex_.holder:
            after[hex_.holder] += share
    return {
        holder: game.record(holder, "people", people, after[holder], why, working)
        for holder, people in before.items()
    }
