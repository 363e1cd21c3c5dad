"""A ruler's own land, looked over once for all of their concerns."""

from demesne_rules.realm.land.hexes import Hex, Region, hexes_of, regions_of
from demesne_rules.realm.npc.moves import Counsel, once


@once
def own_land(counsel: Counsel) -> list[Hex]:
    return hexes_of(counsel.view, counsel.domain.id)


@once
def own_regions(counsel: Counsel) -> list[Region]:
    return regions_of(counsel.view, counsel.domain.id)
