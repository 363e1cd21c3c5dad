"""Land as a person names it: a hex's number, or the name of a region or a settlement."""

from collections.abc import Callable, Container, Sequence
from contextlib import suppress

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import alike, folded, named, one_of
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.grid import HexId, read_place
from demesne_rules.realm.land.hexes import Hex, Region, hex_numbers, hexes_in, regions_on
from demesne_rules.realm.ways_out import SEE_LAND

Wording = Callable[[str], str]
"""The refusal for a hex number that is not on the map."""

_OFF_THE_MAP: Wording = "Your map shows no hex {}.".format


def known_regions(view: World) -> Sequence[Region]:
    return view.recall(_known_regions, Hex, Region)


def _known_regions(view: World) -> Sequence[Region]:
    known = set(hex_numbers(view))
    return tuple([region for region in regions_on(view) if region.seat in known])


def place_names(view: World) -> Sequence[str]:
    return view.recall(_place_names, Hex, Region)


def _place_names(view: World) -> Sequence[str]:
    places: list[Hex | Region] = [*known_regions(view), *_named_hexes(view)]
    return (*[place.name for place in places], *hex_numbers(view))


def find_place(view: World, text: str, missing: Wording = _OFF_THE_MAP) -> Hex | Region:
    """A hidden hex is absent from a view, so it is refused in the same words as a missing one."""
    with suppress(ValueError):
        label = read_place(text).id
        if hex_ := view.find(Hex, label):
            return hex_
        if all(folded(region.name) != folded(text) for region in known_regions(view)):
            raise Refusal(missing(label))
    # Of a region and a settlement with one name, the region is meant.
    places: list[Hex | Region] = [*_named_hexes(view), *known_regions(view)]
    return _only(view, named(places, text, "hex or region on your map"))


def find_hex(view: World, text: str, missing: Wording = _OFF_THE_MAP) -> Hex:
    """By its number or its name, or by the name of a region that has no other."""
    place = find_place(view, text, missing)
    if isinstance(place, Hex):
        return place
    hexes = hexes_in(view, place)
    namesakes = [hex_ for hex_ in hexes if folded(hex_.name) == folded(place.name)]
    if len(namesakes or hexes) > 1:
        raise Refusal(
            f"{place.name} covers {len(hexes):,} hexes. Give one, such as its seat, {place.seat}."
        )
    return (namesakes or hexes)[0]


def _named_hexes(view: World) -> Sequence[Hex]:
    return view.recall(_with_names, Hex)


def _with_names(view: World) -> Sequence[Hex]:
    return [hex_ for hex_ in view.all(Hex) if hex_.name]


def _only(view: World, place: Hex | Region) -> Hex | Region:
    """Unlike regions, two settlements can have one name."""
    if isinstance(place, Hex):
        twins = [hex_.id for hex_ in _named_hexes(view) if alike(hex_.name, place.name)]
        if len(twins) > 1:
            raise Refusal(f"{place.name} could be hex {one_of(twins)}. Say which.")
    return place


def place_name(world: World, hex_: Hex) -> str:
    """“The Downs (hex 0101)”, or just “hex 0101” where the region has no name to tell."""
    region = world.get(Region, hex_.region)
    seat = world.find(Hex, region.seat)
    if region.unnamed or seat is None or seat.hidden:
        return f"hex {hex_.id}"
    return f"{region.name} (hex {hex_.id})"


def holds(world: World, domain: DomainId, hex_id: HexId) -> bool:
    hex_ = world.find(Hex, hex_id)
    return hex_ is not None and hex_.holder == domain


def own_hex(world: World, domain: Domain, text: str, also: Container[HexId] = ()) -> Hex:
    """Refuses in the same words whether the hex is another's, hidden or off the map."""

    def not_held(label: str) -> str:
        return f"{domain.name} does not hold hex {label}. {SEE_LAND}"

    hex_ = find_hex(world.seen_by(court(domain.id)), text, not_held)
    if hex_.holder != domain.id and hex_.id not in also:
        raise Refusal(not_held(hex_.id))
    return hex_


def place_in_prose(world: World, domain: DomainId, hex_: Hex) -> str:
    """The hex by its number, and by its region's name if that has one that the court knows."""
    region = world.find(Region, hex_.region)
    if not region or not region.known_to(court(domain)) or region.unnamed:
        return f"hex {hex_.id}"
    name = f"the {region.name[4:]}" if region.name.startswith("The ") else region.name
    return f"{name} ({hex_.id})"
