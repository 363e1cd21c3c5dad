"""Economic zones, and the settlements in one that can support a larger."""

from typing import NamedTuple

from demesne_rules.core.audience import Audience, DomainId
from demesne_rules.core.domains import name_of, overlord_of
from demesne_rules.core.game import Game
from demesne_rules.core.grid import HexId, Side
from demesne_rules.core.land import Hex, Settlement, Terrain
from demesne_rules.core.model import Entity, PublicEntity
from demesne_rules.core.trade import trading_partners
from demesne_rules.core.world import World
from demesne_rules.holdings.development import CLASSES, market_class, so_many
from demesne_rules.holdings.forts import known_hex, place_of
from demesne_rules.holdings.spreading import going, spread
from demesne_rules.holdings.tables import HoldingsTables
from demesne_rules.holdings.works import Project, projects_of

_BY_ROAD = 0.5
_REASONS_GIVEN = 6


class Passage(Entity, tag="holdings.passage"):
    """A hex that trade crosses safely, by the DM's ruling, whoever holds it."""

    hex: HexId

    @property
    def key(self) -> str:
        return self.hex

    def known_to(self, viewer: Audience) -> bool:
        return True


class Wardship(PublicEntity, tag="holdings.wardship"):
    """A vassal that was made to keep a fort. It trades with its liege without an agreement."""

    vassal: DomainId
    liege: DomainId

    @property
    def key(self) -> str:
        return self.vassal


class Support(Entity, tag="holdings.support"):
    """The settlement in `hex` is counted for the one in `centre`, and so for no other."""

    hex: HexId
    kind: Settlement
    centre: HexId

    @property
    def key(self) -> str:
        return self.hex


class Tally(NamedTuple):
    """The settlements that an upgrade needs, and those that it has."""

    kind: Settlement
    needed: int
    free: list[Hex]
    """Nearest first."""
    reasons: list[str]
    """Why others do not count."""

    @property
    def shortfall(self) -> str:
        if len(self.free) >= self.needed:
            return ""
        count = f"{len(self.free)} count" + "s" * (len(self.free) == 1)
        more = len(self.reasons) - _REASONS_GIVEN
        reasons = self.reasons[:_REASONS_GIVEN] + [f"{more} more are ruled out"] * (more > 0)
        why = f", and {'; '.join(reasons)}" * bool(reasons)
        return f"needs {so_many(self.needed, self.kind)} in range; {count}{why}"


def trading_with(world: World, domain: DomainId) -> set[DomainId]:
    """The domains whose settlements it can count, itself included."""
    wardships = (w for w in world.all(Wardship) if overlord_of(world, w.vassal) == w.liege)
    kin = (
        party for w in wardships if domain in (w.vassal, w.liege) for party in (w.vassal, w.liege)
    )
    return {domain, *trading_partners(world, domain), *kin}


def zone_of(world: World, domain: DomainId, centre: Hex, kind: Settlement) -> dict[HexId, float]:
    """The zone that a settlement of this class has, or would have, in the hex."""
    friends = trading_with(world, domain)

    def step(here: Hex, side: Side, there: Hex) -> float | None:
        safe = world.find(Passage, there.id) is not None
        if _road_joins(here, side, there) and (safe or there.holder in (None, *friends)):
            return _BY_ROAD
        if safe or (there.holder in friends and there.terrain is not Terrain.WATER):
            return going(world, there)
        return None

    return spread(world, domain, centre, world.tables(HoldingsTables).settlements[kind].zone, step)


def _road_joins(here: Hex, side: Side, there: Hex) -> bool:
    """A road whose course is not drawn joins every road beside it."""
    if not (here.road and there.road):
        return False
    drawn = here.road_sides and there.road_sides
    return not drawn or side in here.road_sides or side.opposite in there.road_sides


def tally_for(world: World, domain: DomainId, centre: Hex, kind: Settlement) -> Tally:
    """For a Town or larger. Its reasons tell only what the domain's court may know."""
    plan, lower = world.tables(HoldingsTables).settlements[kind], CLASSES[market_class(kind) - 2]
    zone, friends = zone_of(world, domain, centre, kind), trading_with(world, domain)
    growing = {p.hex for p in projects_of(world, domain) if p.enlarges}
    near = (known_hex(world, domain, place.id) for place in centre.place.within(2 * plan.zone))
    candidates = [h for h in near if h and h.settlement is lower and h.id != centre.id]
    candidates.sort(key=lambda h: (h.id not in zone, h.holder != domain, zone.get(h.id), h.id))
    tally = Tally(lower, plan.needs, [], [])
    for hex_ in candidates:
        if hex_.holder is None:
            why = "belongs to no domain"
        elif hex_.holder not in friends:
            why = f"needs a trade agreement with {name_of(world, hex_.holder)}"
        elif hex_.id not in zone:
            why = "is out of range without a road or safe passage"
        elif hex_.id in growing:
            why = "is being enlarged itself"
        elif (other := _supported(world, hex_)) and other.id != centre.id:
            why = f"already supports {place_of(other) if other.holder == domain else 'another'}"
        else:
            tally.free.append(hex_)
            continue
        tally.reasons.append(f"{place_of(hex_)} {why}")
    return tally


def _supported(world: World, hex_: Hex) -> Hex | None:
    """A reservation lasts while the larger settlement stands or is being built."""
    support = world.find(Support, hex_.id)
    if support is None or support.kind is not hex_.settlement:
        return None
    centre = world.find(Hex, support.centre)
    stands = centre and market_class(centre.settlement) > market_class(support.kind)
    building = any(project.enlarges for project in world.where(Project, "hex", support.centre))
    return centre if stands or building else None


def reserve(game: Game, centre: Hex, tally: Tally) -> None:
    for stale in game.where(Support, "centre", centre.id):
        if stale.kind is tally.kind:
            game.remove(stale)
    for hex_ in tally.free[: tally.needed]:
        game.put(Support(hex=hex_.id, kind=tally.kind, centre=centre.id))
