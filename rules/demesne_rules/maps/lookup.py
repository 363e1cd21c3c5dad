"""Finding hexes and regions as the DM types them."""

import re
from collections.abc import Iterator, Sequence

from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import folded
from demesne_rules.engine.world import World
from demesne_rules.maps.formats.intake import check_count
from demesne_rules.realm.land.grid import Place, read_place, spans
from demesne_rules.realm.land.hexes import Hex, Region, grid_place, hexes_in, regions_on
from demesne_rules.realm.land.places import find_hex, find_place, place_names

_LABEL = r"(?<!\d)-?\d{1,4}\.-?\d{1,4}|\d{1,2}, ?\d{1,2}(?!\d)|\d{3,4}(?!\d)"
_RUN = re.compile(rf"[\s,;]*({_LABEL})(?:(?:\s*(?:-|–|to)\s*)({_LABEL}))?[\s,;]*", re.IGNORECASE)
_FILLER = re.compile(r"\bhex(?:es)?|\band\b|[#()]", re.IGNORECASE)
_NUMBERS = re.compile(r"(?:[\W\d]|to(?![a-z]))*+", re.IGNORECASE)
# A comma between digits belongs to the numbers, as in 3,4.
_COMMA = re.compile(r";|(?<!\d),|,(?! ?\d)")
_AND = re.compile(r"\band\b", re.IGNORECASE)
_ONWARD = re.compile(r"\b(?:from|to|via|through|then|and)\b|-?>|→|\s[-–]\s", re.IGNORECASE)
_MISSING = "There is no hex {} on the map.".format
_MOST_NAMES = 25


def read_area(world: World, text: str) -> list[Place]:
    """Hexes, blocks given by opposite corners, and names: `0101 0203-0405, The Downs`."""
    places: list[Place] = []
    for item in _items(world, text, _AND):
        numbers = _numbers(item)
        for part in [_area_called(world, item)] if numbers is None else _blocks(numbers):
            places += part
            check_count(len(places))
    return list(dict.fromkeys(places))


def read_route(world: World, text: str) -> list[Place]:
    points = []
    for item in _items(world, text, _ONWARD):
        if (numbers := _numbers(item)) is None:
            points.append(hex_called(world, item).place)
        elif (labels := re.findall(_LABEL, numbers)) and not _has_stray_digit(numbers):
            points += (grid_place(world, label) for label in labels)
        else:
            raise Refusal("Give the hexes that it passes through, such as 0101 0304 0604.")
    return points


def _has_stray_digit(numbers: str) -> bool:
    return any(map(str.isdigit, re.sub(_LABEL, "", numbers)))


def _items(world: World, text: str, joiner: re.Pattern[str]) -> list[str]:
    """Each a name or some numbers. A name is kept whole, though it holds a comma or a joiner."""
    if _numbers(text) is not None:
        return [text]
    names = set(map(folded, place_names(world)))
    items = [text]
    for separator in (_COMMA, joiner):
        parts = ([i] if folded(i) in names else separator.split(i) for i in items)
        items = [item.strip() for part in parts for item in part if item.strip()]
    worded = [item for item in items if _numbers(item) is None]
    if len(worded) > _MOST_NAMES:
        raise Refusal(f"Give at most {_MOST_NAMES} names at once.")
    for item in worded:
        if folded(item) not in names and re.search(_LABEL, item):
            raise Refusal(
                f"“{item[:40]}” is not a hex or a place. Put a comma between numbers and a name."
            )
    return items or [text]


def _numbers(item: str) -> str | None:
    """Without words such as `hex`, or None if it is a name."""
    bare = _FILLER.sub(" ", item)
    return bare if _NUMBERS.fullmatch(bare) else None


def _blocks(numbers: str) -> Iterator[list[Place]]:
    at = 0
    while at < len(numbers) or not at:
        if (run := _RUN.match(numbers, at)) is None:
            raise Refusal(
                f"“{numbers[at : at + 20].strip()}” is not a hex. Give column then row, "
                "such as 0304, or a block such as 0101-0304."
            )
        columns, rows = spans([read_place(run[1]), read_place(run[2] or run[1])])
        check_count(len(columns) * len(rows))
        yield [Place(column, row) for column in columns for row in rows]
        at = run.end()


def _area_called(world: World, name: str) -> list[Place]:
    """A region that is called after one of its hexes stands for that hex, the smaller change."""
    place = find_place(world, name, _MISSING)
    hexes = [place] if isinstance(place, Hex) else hexes_in(world, place)
    namesakes = [hex_ for hex_ in hexes if folded(hex_.name) == folded(place.name)]
    return [hex_.place for hex_ in namesakes or hexes]


def hex_called(world: World, text: str) -> Hex:
    return find_hex(world, text, _MISSING)


def region_called(world: World, text: str) -> Region:
    """By its name or by one of its hexes. The region called Hex 0101 may have lost that hex."""
    if found := [region for region in regions_on(world) if folded(region.name) == folded(text)]:
        return found[0]
    place = find_place(world, text, _MISSING)
    return world.get(Region, place.region) if isinstance(place, Hex) else place


def region_names(world: World) -> Sequence[str]:
    """Those with a name of their own come first."""
    return world.recall(_region_names, Hex, Region)


def _region_names(world: World) -> Sequence[str]:
    return tuple([r.name for r in sorted(regions_on(world), key=lambda r: r.unnamed)])


def hexes_at(world: World, places: Sequence[Place], advice: str = "") -> list[Hex]:
    for place in places:
        if world.find(Hex, place.id) is None:
            raise Refusal(_MISSING(place.id) + advice)
    return [world.get(Hex, place.id) for place in places]
