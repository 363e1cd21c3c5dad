"""Which hexes have walls, and who shelters behind them."""

from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.relations import friends_of
from demesne_rules.realm.land.hexes import Hex, home_of
from demesne_rules.realm.military.combat.tables import WallKind, WarTables
from demesne_rules.realm.military.forces import Force, ForceStance
from demesne_rules.realm.military.sieges.tables import SiegeTables
from demesne_rules.realm.projects.works import built_in, walls_of
from demesne_rules.realm.subjects import Subject


def walls_at(world: World, hex_: Hex) -> WallKind | None:
    """The best that its fort, its works, its settlement or a dominion's seat gives it."""
    tables, rows = world.tables(SiegeTables), world.tables(WarTables).walls
    walls = [
        tables.fort_walls.get(hex_.fort) if hex_.fort else None,
        tables.settlement_walls.get(hex_.settlement) if hex_.settlement else None,
        *(walls_of(world, kind) for kind in built_in(world, hex_.id)),
        tables.seat_walls if _is_a_dominions_seat(world, hex_) else None,
    ]
    return max(filter(None, walls), key=lambda kind: rows[kind].bonus, default=None)


def _is_a_dominions_seat(world: World, hex_: Hex) -> bool:
    if hex_.holder is None or not world.has_rules_for(Subject.FEALTY):
        return False
    return home_of(world, hex_.holder).id == hex_.id


def behind_walls(world: World, force: Force) -> bool:
    """Its own domain's or a friend's. One that is told to engage keeps the field."""
    hex_ = world.find(Hex, force.hex)
    if hex_ is None or not force.troops or force.stance is ForceStance.ENGAGE:
        return False
    return hex_.holder in friends_of(world, force.domain) and walls_at(world, hex_) is not None
