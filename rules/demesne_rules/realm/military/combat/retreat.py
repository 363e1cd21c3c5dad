"""Where a beaten force goes."""

from collections.abc import Collection

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.relations import enemies_of
from demesne_rules.realm.land.grid import HexId, Place
from demesne_rules.realm.land.hexes import Hex, grid_place, hexes_of, home_of
from demesne_rules.realm.military.field.routes import passable
from demesne_rules.realm.military.forces import Force


def way_back(
    world: World, force: Force, victors: Collection[DomainId], field: HexId
) -> HexId | None:
    """The next hex toward home, if one is free of enemy troops.

    It never leads away from home, nor over enemy land unless that brings home nearer.
    """
    view, here = world.seen_by(court(force.domain)), grid_place(world, force.hex)
    enemies = {*victors, *enemies_of(world, force.domain)}
    land = [hex_.place for hex_ in hexes_of(view, force.domain)]
    seat = home_of(view, force.domain).place if land else here

    def from_home(place: Place) -> int:
        return min(map(place.steps_to, land), default=0)

    def is_open(hex_: Hex) -> bool:
        camped = world.where(Force, "hex", hex_.id)
        if hex_.id == field or any(f.troops and f.domain in enemies for f in camped):
            return False
        if hex_.holder in enemies:
            return from_home(hex_.place) < from_home(here)
        return from_home(hex_.place) <= max(1, from_home(here))

    near = (passable(view.find(Hex, place.id)) for place in here.neighbours())
    ways = [hex_.place for hex_ in near if hex_ and is_open(hex_)]
    if not ways:
        return None
    return min(ways, key=lambda place: (from_home(place), place.steps_to(seat), place)).id


def is_at_its_seat(world: World, force: Force) -> bool:
    return bool(hexes_of(world, force.domain)) and home_of(world, force.domain).id == force.hex
