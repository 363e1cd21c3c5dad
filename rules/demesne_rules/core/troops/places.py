"""Land as a person names it: a hex's number, or a region's name."""

from contextlib import suppress

from demesne_rules.core.grid import read_place
from demesne_rules.core.land import Hex, Region, regions_on
from demesne_rules.core.refusal import Refusal
from demesne_rules.core.text import folded, named
from demesne_rules.core.world import World


def known_regions(view: World) -> list[Region]:
    return [region for region in regions_on(view) if view.find(Hex, region.seat)]


def place_names(view: World) -> list[str]:
    return [region.name for region in known_regions(view)] + [hex_.id for hex_ in view.all(Hex)]


def find_place(view: World, text: str) -> Hex | Region:
    """A hidden hex is absent from a view, so it is refused in the same words as a missing one."""
    regions = known_regions(view)
    with suppress(ValueError):
        label = read_place(text.lower().strip().removeprefix("hex")).id
        if hex_ := view.find(Hex, label):
            return hex_
        if all(folded(region.name) != folded(text) for region in regions):
            raise Refusal(f"Your map shows no hex {label}.")
    return named(regions, text, "hex or region on your map")


def place_name(world: World, hex_: Hex) -> str:
    """“The Downs (hex 0101)”, or just “hex 0101” where the region has no name to tell."""
    region = world.get(Region, hex_.region)
    if region.unnamed or world.get(Hex, region.seat).hidden:
        return f"hex {hex_.id}"
    return f"{region.name} (hex {hex_.id})"
