"""Which hexes have walls, and who shelters behind them."""

from collections.abc import Iterator

from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.relations import friends_of
from demesne_rules.realm.land.hexes import Hex, home_of
from demesne_rules.realm.military.combat.tables import WallKind, WarTables
from demesne_rules.realm.military.forces import Force
from demesne_rules.realm.military.morale import keeps_the_field
from demesne_rules.realm.military.sieges.tables import SiegeTables
from demesne_rules.realm.projects.works import built_in, walls_of
from demesne_rules.realm.subjects import Subject


def walls_at(world: World, hex_: Hex) -> WallKind | None:
    """The best that its fort, its works, its settlement or a dominion's seat gives it."""
    rows = world.tables(WarTables).walls
    return max(_all_walls(world, hex_), key=lambda kind: rows[kind].bonus, default=None)


def is_walled_as_well(world: World, hex_: Hex, walls: WallKind) -> bool:
    rows = world.tables(WarTables).walls
    return any(rows[kind].bonus >= rows[walls].bonus for kind in _all_walls(world, hex_))


def _all_walls(world: World, hex_: Hex) -> Iterator[WallKind]:
    tables = world.tables(SiegeTables)
    if hex_.fort and (walls := tables.fort_walls.get(hex_.fort)):
        yield walls
    if hex_.settlement and (walls := tables.settlement_walls.get(hex_.settlement)):
        yield walls
    for kind in dict.fromkeys(built_in(world, hex_.id)):
        if walls := walls_of(world, kind):
            yield walls
    if tables.seat_walls and _is_a_dominions_seat(world, hex_):
        yield tables.seat_walls


def _is_a_dominions_seat(world: World, hex_: Hex) -> bool:
    if hex_.holder is None or not world.has_rules_for(Subject.FEALTY):
        return False
    return home_of(world, hex_.holder).id == hex_.id


def behind_walls(world: World, force: Force) -> bool:
    """Its own domain's or a friend's. One that is told to engage keeps the field."""
    hex_ = world.find(Hex, force.hex)
    if hex_ is None or not force.troops or keeps_the_field(world, force):
        return False
    return hex_.holder in friends_of(world, force.domain) and walls_at(world, hex_) is not None
