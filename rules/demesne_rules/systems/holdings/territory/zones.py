"""Economic zones, and whose land they cross."""

from demesne_rules.engine.audience import Audience, DomainId
from demesne_rules.engine.model import Entity, PublicEntity
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.trade import trading_partners
from demesne_rules.realm.domains.domains import overlord_of
from demesne_rules.realm.land.grid import HexId, Side
from demesne_rules.realm.land.hexes import Hex, Settlement, Terrain
from demesne_rules.systems.holdings.tables import HoldingsTables
from demesne_rules.systems.holdings.territory.spreading import going, spread

_BY_ROAD = 0.5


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
