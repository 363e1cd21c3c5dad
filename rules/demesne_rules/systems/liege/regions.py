"""Who lives in a region, and which regions touch it."""

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import named, one_of
from demesne_rules.engine.world import World
from demesne_rules.realm.land.hexes import Hex, Region, hexes_in, holder_of, people_in, regions_of


def inhabited_regions(world: World) -> list[Region]:
    return [region for region in world.all(Region) if people_in(hexes_in(world, region))]


def regions_held(world: World, domain: DomainId) -> list[Region]:
    return [region for region in regions_of(world, domain) if holder_of(world, region) == domain]


def inhabited_regions_held(world: World, domain: DomainId) -> list[Region]:
    return [region for region in regions_held(world, domain) if people_in(hexes_in(world, region))]


def landholders(world: World, region: Region) -> list[DomainId]:
    """The region's holder, and every other domain that has people in it."""
    others = (hex_.holder for hex_ in hexes_in(world, region) if hex_.people)
    return [domain for domain in dict.fromkeys((holder_of(world, region), *others)) if domain]


def neighbours_of(world: World, region: Region) -> list[Region]:
    places = {place for hex_ in hexes_in(world, region) for place in hex_.place.neighbours()}
    keys = {hex_.region for place in places if (hex_ := world.find(Hex, place.id))}
    return [world.get(Region, key) for key in sorted(keys - {region.id})]


def inhabited_neighbours(world: World, region: Region) -> list[Region]:
    return [other for other in neighbours_of(world, region) if people_in(hexes_in(world, other))]


def is_hidden(world: World, region: Region) -> bool:
    return world.get(Hex, region.seat).hidden


def chosen_region(regions: list[Region], name: str | None, noun: str) -> Region:
    """The named one, or else the only one. There must be at least one."""
    if name is not None:
        seated = (region for region in regions if region.seat == name.strip())
        return next(seated, None) or named(regions, name, noun)
    if len(regions) > 1:
        examples = one_of(region.name for region in regions)
        raise Refusal(f"Which region? Name it with region: {examples}.")
    return regions[0]
