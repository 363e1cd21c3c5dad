"""The location type that a region's surroundings suggest. The DM has the last word."""

from demesne_rules.engine.world import World
from demesne_rules.realm.land.grid import read_place
from demesne_rules.realm.land.hexes import (
    Hex,
    Location,
    Region,
    Settlement,
    Terrain,
    hexes_in,
    people_in,
)
from demesne_rules.realm.settings import CampaignSettings

_MILES_A_STEP = 24
_CIVILIZED_STEPS = 6
_BORDER_STEPS = 3
_CENTRES = (Settlement.TOWN, Settlement.CITY, Settlement.METROPOLIS)
# A dwarven stronghold or an oasis can make an exception, which only the DM knows of.
_UNTAMED = (Terrain.MOUNTAINS, Terrain.JUNGLE, Terrain.SWAMP, Terrain.DESERT)


def suggested_location(world: World, region: Region) -> tuple[Location, str]:
    """The type, and the reason for it."""
    seat = world.get(Hex, region.seat)
    if seat.terrain is Terrain.WATER:
        return Location.WILDERNESS, "open water"
    miles = world.one(CampaignSettings).hex_miles

    def within(steps: int, places: list[str]) -> bool:
        reach = steps * _MILES_A_STEP
        return any(seat.place.steps_to(read_place(place)) * miles <= reach for place in places)

    towns: list[str] = [h.id for kind in _CENTRES for h in world.where(Hex, "settlement", kind)]
    if within(_CIVILIZED_STEPS, towns):
        if seat.terrain in _UNTAMED:
            return Location.BORDERLANDS, f"near a town, but {seat.terrain}"
        return Location.CIVILIZED, "near a town or city"
    civilized = world.where(Region, "location", Location.CIVILIZED)
    seats: list[str] = [
        other.seat for other in civilized if other != region and hexes_in(world, other)
    ]
    if within(_CIVILIZED_STEPS + _BORDER_STEPS, towns) or within(_BORDER_STEPS, seats):
        return Location.BORDERLANDS, "near civilized land"
    if people_in(hexes_in(world, region)):
        return Location.BORDERLANDS, "settled, but far from any town"
    return Location.WILDERNESS, "unsettled, and far from any town"
