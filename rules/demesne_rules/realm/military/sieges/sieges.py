"""A siege as it is stored, and how long walls hold out."""

from fractions import Fraction

from pydantic import NonNegativeInt

from demesne_rules.engine.audience import Audience, DomainId, court
from demesne_rules.engine.model import Entity
from demesne_rules.engine.world import World
from demesne_rules.realm.books.odds import chance_over
from demesne_rules.realm.diplomacy.relations import friends_of
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.military.combat.tables import WallKind, WarTables
from demesne_rules.realm.military.forces import Force
from demesne_rules.realm.military.sieges.tables import SiegeTables
from demesne_rules.realm.military.sieges.walls import behind_walls

DICE = "2d6"


class Siege(Entity, tag="war.siege"):
    """Everyone hears of one, unless its hex is hidden. It holds no count of troops."""

    hex: HexId
    besieger: DomainId
    defender: DomainId
    walls: WallKind
    weeks: NonNegativeInt = 0
    """Counted as each begins, so that the week in which the army came is not among them."""
    hidden: bool = False

    @property
    def key(self) -> str:
        return self.hex

    @property
    def sides(self) -> tuple[DomainId, DomainId]:
        return self.besieger, self.defender

    def known_to(self, viewer: Audience) -> bool:
        return not self.hidden or viewer in map(court, self.sides)


def sieges_of(world: World, domain: DomainId) -> list[Siege]:
    return [siege for siege in world.all(Siege) if domain in siege.sides]


def sieges_to_relieve(world: World, domain: DomainId) -> list[Siege]:
    friends = friends_of(world, domain)
    return [s for s in world.all(Siege) if s.defender in friends and s.besieger != domain]


def is_besieged(world: World, hex_id: HexId) -> bool:
    return world.find(Siege, hex_id) is not None


def is_shut_in(world: World, force: Force) -> bool:
    siege = world.find(Siege, force.hex)
    return siege is not None and force.domain != siege.besieger and behind_walls(world, force)


def holds_out(world: World, walls: WallKind, week: int) -> int:
    """What the dice must exceed at the end of that week of a siege."""
    fallen = week * world.tables(SiegeTables).falls_weekly
    return max(0, world.tables(WarTables).walls[walls].holds_out - fallen)


def chance_to_open(world: World, walls: WallKind, week: int) -> Fraction:
    return chance_over(DICE, holds_out(world, walls, week))


def weeks_to_come(world: World, walls: WallKind, past: int = 0) -> Fraction:
    """The exact mean, for a siege that has lasted `past` weeks."""
    mean, still_shut = Fraction(), Fraction(1)
    while still_shut:
        past += 1
        mean += still_shut
        still_shut *= 1 - chance_to_open(world, walls, past)
    return mean
