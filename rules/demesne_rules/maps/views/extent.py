"""Which part of the map a picture shows."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import folded, named, namesake
from demesne_rules.engine.world import World
from demesne_rules.maps import ways_out
from demesne_rules.maps.views.marks import troops_on
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.grid import read_place, spans
from demesne_rules.realm.land.hexes import Hex, Region, hex_numbers, hexes_in, hexes_of, home_of

_AROUND_A_HEX = 4
_AROUND_AN_AREA = 2


class Landmark(NamedTuple):
    name: str
    hexes: list[Hex]


def landmarks(view: World) -> Iterator[Landmark]:
    """The domains, places and named regions in a view. Of two with one name, the first counts."""
    places = defaultdict(list)
    for hex_ in view.all(Hex):
        if hex_.name:
            places[hex_.name].append(hex_)
    found = (
        *(Landmark(domain.name, hexes_of(view, domain.id)) for domain in view.all(Domain)),
        *(Landmark(name, hexes) for name, hexes in places.items()),
        *(Landmark(r.name, hexes_in(view, r)) for r in view.all(Region) if not r.unnamed),
    )
    return (landmark for landmark in found if landmark.hexes)


def centres(view: World) -> Sequence[str]:
    """Everything that a picture can be centred on."""
    return (*[each.name for each in _troops(view)], *view.recall(_centres, Hex, Region, Domain))


def _troops(view: World) -> list[Landmark]:
    return [Landmark(pin.name, [h]) for pin in troops_on(view) if (h := view.find(Hex, pin.hex))]


def _centres(view: World) -> Sequence[str]:
    return (*[landmark.name for landmark in landmarks(view)], *hex_numbers(view))


def extent(view: World, centre: str | None, radius: int | None) -> tuple[list[Hex], str]:
    """The hexes to draw, and what they surround. A hidden hex is refused like a missing one."""
    hexes = view.all(Hex)
    if not hexes:
        raise Refusal("There is no land on the map yet.", ways_out.ADD_LAND)
    if centre is None and radius is None:
        return hexes, ""
    subject = _home(view) if centre is None else _landmark(view, centre)
    reach = radius or (_AROUND_A_HEX if len(subject.hexes) == 1 else _AROUND_AN_AREA)
    columns, rows = spans((hex_.place for hex_ in subject.hexes), reach)
    near = [h for h in hexes if (place := h.place).column in columns and place.row in rows]
    return near, subject.name


def _home(view: World) -> Landmark:
    domain = view.find(Domain, view.viewer.key) if view.viewer.kind == "court" else None
    if domain is None or not hexes_of(view, domain.id):
        raise Refusal("Give a centre to go with that radius.")
    return Landmark(domain.name, [home_of(view, domain.id)])


def _landmark(view: World, name: str) -> Landmark:
    with suppress(ValueError):
        key = read_place(folded(name).removeprefix("around ")).id
        if (hex_ := view.find(Hex, key)) is None:
            raise Refusal(f"This map has no hex {key}.")
        return Landmark(f"hex {key}", [hex_])
    places = list(reversed(list(landmarks(view))))
    with suppress(Refusal):
        # A force is second to a place, unless it is named in full.
        if not namesake(_troops(view), name):
            return named(places, name, "place")
    return named([*_troops(view), *places], name, "domain, region or place on this map")
