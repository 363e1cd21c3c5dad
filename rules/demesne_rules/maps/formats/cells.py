"""The columns of a map, and their cells as people type them."""

import re
from collections.abc import Callable, Iterator, Mapping
from decimal import Decimal
from functools import cache, lru_cache
from typing import Any, Literal

from pydantic import TypeAdapter, ValidationError

from demesne_rules.engine.refusal import faults
from demesne_rules.engine.words.text import COUNT_LIMIT, Name, folded, listed, read_number
from demesne_rules.maps.formats.plots import Plot, Way, clockwise
from demesne_rules.maps.formats.words import meaning_of
from demesne_rules.realm.land.country import Country
from demesne_rules.realm.land.grid import SIDES, HexId, Place, Side, grid_for, read_place
from demesne_rules.realm.land.hexes import (
    FAMILY,
    HAMLET_LIMIT,
    FortKind,
    Location,
    Resource,
    ResourceKind,
    Settlement,
    Terrain,
    read_fort,
)

RESOURCE_LIMIT = 12
NOTES_LIMIT = 20_000
_WAY_LIMIT = 120

_OTHER_HEADINGS = {
    "hex": "hexes hexid hexno hexnumber coordinate coordinates coord coords",
    "terrain": "terraintype biome",
    "name": "hexname placename label",
    "region": "regionname province",
    "domain": "domainname holder owner realm",
    "type": "locationtype",
    "people": "population pop",
    "families": "family",
    "resources": "resource",
    "settlement": "settlementtype",
    "road": "roads",
    "river": "rivers",
    "hidden": "gmonly dmonly secret",
    "fort": "forts fortification",
    "hamlets": "",
    "swapped": "swapevenodd",
    "notes": "note description descriptions desc details comment comments dmnotes gmnotes",
}
_COLUMNS = {
    heading: column
    for column, others in _OTHER_HEADINGS.items()
    for heading in (column, *others.split())
}
_YES = {"yes", "y", "true", "x", "1", "1.0", "on", "✓", "✔"}
_NOTHING = {"", "-", "–", "—", "none", "n/a", "na", "null"}
_NO = {*_NOTHING, "no", "n", "false", "0", "0.0", "off"}
_LOCATIONS = {"wild": Location.WILDERNESS, "bord": Location.BORDERLANDS, "civi": Location.CIVILIZED}
_NAME = TypeAdapter(Name)
_NO_NAME = ("none", "n/a", "null")
_NO_HOLDER = (*_NO_NAME, "nobody", "unclaimed")
_STOPS = ".,;: "


class BadCell(ValueError):
    def __init__(self, column: str, cause: str) -> None:
        super().__init__(f"{column}: {cause}")
        self.column, self.cause = column, cause


@lru_cache(maxsize=1024)
def column_called(heading: str) -> str | None:
    return _COLUMNS.get(re.sub(r"[\W_]", "", folded(heading[:60])))


def spoken(column: str) -> str:
    """What a message calls the column."""
    return {"domain": "holder", "type": "location type"}.get(column, column)


def read_plot(cells: Mapping[str, str]) -> Plot:
    """One row, keyed by column. A column that it lacks says nothing about the hex."""
    for column in ("hex", "terrain"):
        if not cells.get(column, "").strip():
            raise BadCell(column, "this is required")
    return read_cells(cells)


def read_hex(text: str) -> HexId:
    place: Place = _read("hex", read_place, text)
    return place.id


def read_cells(cells: Mapping[str, str]) -> Plot:
    grid = grid_for(says_yes(cells.get("swapped", "")))
    place = grid(*_read("hex", read_place, cells["hex"]))
    fields = {
        column: read_cell(column, text, place) for column, text in cells.items() if column != "hex"
    }
    families = fields.pop("families", None)
    if families and (people := fields.get("people")) and people // FAMILY != families:
        raise BadCell("families", f"{families:,} families are not {people:,} people; give just one")
    if families is not None:
        fields["people"] = fields.get("people") or families * FAMILY
    if fields.get("hamlets") and fields.get("settlement") == "":
        fields["settlement"] = Settlement.HAMLET
    return Plot(place.id, **fields)


def read_cell(column: str, text: str, place: Place) -> Any:
    if column in ("road", "river"):
        return _read(column, lambda text: _way(text, place), text)
    return _read_alone(column, text)


def is_blank(text: str) -> bool:
    return text.lower() in _NOTHING


def says_no(text: str) -> bool:
    return text.lower() in _NO


def says_yes(text: str) -> bool:
    return text.lower() in _YES


@lru_cache(maxsize=4096)
def _read_alone(column: str, text: str) -> Any:
    """A large map says the same few things thousands of times."""
    return _read(column, _READERS[column], text.strip())


def _read(column: str, reader: Callable[[str], Any], text: str) -> Any:
    try:
        return reader(text)
    except ValueError as error:
        raise BadCell(column, str(error)) from None


def read_name(text: str) -> str:
    try:
        return _NAME.validate_python(text) if any(map(str.isalnum, text)) else ""
    except ValidationError as error:
        raise ValueError(faults(error).rstrip(".")) from None


def _name(text: str) -> str:
    if text.lower() in _NO_NAME:
        return ""
    return read_name(text[1:-1] if is_literal(text) else text)


def _holder(text: str) -> str:
    return "" if text.lower() in _NO_HOLDER else _name(text)


def is_literal(text: str) -> bool:
    """Whether quotes mark a name that would otherwise mean no name, or look like a slip."""
    name = text.strip('"')
    is_odd = name.lower() in _NO_HOLDER or name != name.strip(_STOPS)
    return is_odd and text.startswith('"') and text.endswith('"')


def without_stops(name: str) -> str:
    """Two names that are one in this form may be one name, mistyped."""
    return folded(name).strip(_STOPS)


def name_as_text(name: str, *, has_twin: bool = False) -> str:
    """`has_twin` if another name differs from it only in its stops."""
    looks_mistyped = has_twin and name != name.strip(_STOPS)
    return f'"{name}"' if name.lower() in _NO_HOLDER or is_literal(name) or looks_mistyped else name


def read_notes(text: str) -> str:
    """Without empty lines, or the control characters that a workbook cannot hold."""
    lines = (re.sub(r"[\s\x00-\x1f]+", " ", line).strip() for line in text.splitlines())
    return "\n".join(filter(None, lines))


def _notes(text: str) -> str:
    if len(text) > NOTES_LIMIT:
        raise ValueError(f"a hex's notes have at most {NOTES_LIMIT:,} characters")
    return read_notes(text)


def _terrain(text: str) -> Terrain:
    if (terrain := meaning_of(text[:100]).terrain) is None:
        raise ValueError(f"“{text[:30]}” is not a terrain; use {listed(Terrain, 'or')}")
    return terrain


def _location(text: str) -> Location | None:
    if text.lower() in _NOTHING:
        return None
    if text[:4].lower() not in _LOCATIONS:
        raise ValueError(f"“{text[:30]}” is not {listed(Location, 'or')}")
    return _LOCATIONS[text[:4].lower()]


def _settlement(text: str) -> Settlement | Literal[""]:
    if text.lower() in _NO:
        return ""
    if (settlement := meaning_of(text[:100]).settlement) is None:
        raise ValueError(
            f"“{text[:30]}” is not {listed(Settlement, 'or')}; a name goes in the name column"
        )
    return settlement


def _fort(text: str) -> FortKind | Literal[""]:
    return "" if text.lower() in _NO else read_fort(text)


def _hamlets(text: str) -> int | None:
    if (count := _count(text)) and count > HAMLET_LIMIT:
        raise ValueError(f"a hex holds at most {HAMLET_LIMIT}")
    return count


def _count(text: str) -> int | None:
    if text.lower() in _NOTHING:
        return None
    scientific = re.fullmatch(r"\d(\.\d{1,15})?e\+?0?\d", text, re.IGNORECASE)
    number = Decimal(text) if scientific else read_number(re.sub("['’]", ",", text))
    if number % 1 or number > COUNT_LIMIT:
        raise ValueError(f"“{text[:30]}” is not a whole number from 0 to {COUNT_LIMIT:,}")
    return int(number)


def _flag(text: str) -> bool:
    if text.lower() not in _YES and text.lower() not in _NO:
        raise ValueError(f"“{text[:30]}” is not yes or no")
    return text.lower() in _YES


def _way(text: str, place: Place) -> Way:
    """Yes, no, or where it leads. A lone N is no, so a lone exit to the north is `north`."""
    said = text.strip().lower()
    if said in _NO:
        return False
    if said in _YES or said in ("road", "trail", "river", "stream"):
        return ()
    if len(said) > _WAY_LIMIT:
        raise ValueError("a hex has six sides, so name at most six")
    said = re.sub(r"(north|south)[- ]?(?:(e)ast|(w)est)?", _initials, said)
    sides = []
    for word in re.findall(r"[^\s,;/]+", said):
        side = place.side_facing(read_place(word)) if word[-1].isdigit() else word.upper()
        if side not in SIDES:
            raise ValueError(
                f"“{word[:30]}” is not yes, no, a neighbouring hex or a side ({' '.join(SIDES)})"
            )
        sides.append(Side(side))
    return clockwise(sides)


def _initials(direction: re.Match[str]) -> str:
    return f"{direction[1][0]}{direction[2] or direction[3] or ''} "


def way_as_text(way: Way | None) -> str:
    if way is None or way is False:
        return ""
    return "north" if way == (Side.N,) else " ".join(way) or "yes"


def read_resources(text: str) -> tuple[Resource, ...] | None:
    """An empty cell says nothing, since one row can give the resources of a whole region."""
    if text.strip().lower() in _NOTHING:
        return () if text.strip().lower() == "none" else None
    resources = tuple(each for item in resource_items(text) for each in _resources(item))
    if len(resources) > RESOURCE_LIMIT:
        raise ValueError(f"at most {RESOURCE_LIMIT} resources can be listed")
    return resources


def resource_items(text: str) -> list[str]:
    return [item.strip() for item in re.split(r"[,;/|+&\n]", text[:1000]) if item.strip()]


def _resources(item: str) -> Iterator[Resource]:
    words = [word.removesuffix("s") for word in item.lower().split() if word != "and"]
    if words and all(word in tuple(ResourceKind) for word in words):
        yield from (Resource(kind=ResourceKind(word), name=word) for word in words)
    elif match := re.fullmatch(r"(\W*+\w.*)\((animal|vegetable|mineral)\)", item, re.IGNORECASE):
        name = read_name(match[1]) or match[2]
        yield Resource(kind=ResourceKind(match[2].lower()), name=name)
    elif kind := _kinds_by_name().get(folded(item)):
        yield Resource(kind=kind, name=folded(item))
    else:
        raise ValueError(
            f"“{item[:30]}” is not {listed(ResourceKind, 'or')}; "
            "write a resource of your own like amber (mineral)"
        )


@cache
def _kinds_by_name() -> dict[str, ResourceKind]:
    by_terrain = Country.printed().resources.values()
    return {name: kind for kinds in by_terrain for kind, names in kinds.items() for name in names}


def resources_as_text(resources: tuple[Resource, ...]) -> str:
    return ", ".join(r.name if r.name == r.kind else f"{r.name} ({r.kind})" for r in resources)


_READERS: dict[str, Callable[[str], object]] = {
    "terrain": _terrain,
    "name": _name,
    "region": lambda text: _name(text) or None,
    "domain": _holder,
    "type": _location,
    "people": _count,
    "families": _count,
    "resources": read_resources,
    "settlement": _settlement,
    "hidden": _flag,
    "fort": _fort,
    "hamlets": _hamlets,
    "notes": _notes,
    "swapped": lambda text: _flag(text) if text else None,
}
