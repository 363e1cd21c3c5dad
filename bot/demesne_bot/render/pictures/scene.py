"""What one picture of the map shows, and where on the sheet each hex lies."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import cos, pi, sin, sqrt
from typing import NamedTuple

from demesne_bot.render.pictures.canvas import MARGIN, WIDTH, Box, Point
from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.world import World
from demesne_rules.maps.views.marks import marks_on, pins_on
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.land.grid import SIDES, Place, Side
from demesne_rules.realm.land.hexes import Hex, is_swapped
from demesne_rules.realm.land.marks import Mark, Shade
from demesne_rules.realm.settings import CampaignSettings

_HIGH = sqrt(3)
_TOP = 110
_RULER = 38
_TALLEST = 1150
_LARGEST_RADIUS = 175
_SMALLEST_NUMBERED = 56
_MOST_NUMBERED = 16


class Realm(NamedTuple):
    name: str
    colour: str
    places: Sequence[Place]
    """None of them, if only its troops are in the picture."""


# Okabe and Ito's colours, which stay apart under every common form of colour blindness.
_COLOURS = ("#D55E00", "#0072B2", "#CC79A7", "#E69F00", "#1F1F1F", "#009E73", "#F0E442", "#56B4E9")


class Scene:
    """Built only from the viewer's world, so what they may not know cannot shape the picture."""

    def __init__(
        self,
        view: World,
        hexes: Sequence[Hex],
        shades: Sequence[Shade] = (),
        colours: Mapping[DomainId, str] | None = None,
        marks: Sequence[Mark] | None = None,
    ) -> None:
        """`colours` are for domains that have one already, in a chart beside the map.

        `marks` are for a view that has been cut down since they were found.
        """
        self.view = view
        self.hexes = {hex_.place: hex_ for hex_ in hexes}
        self._swapped = is_swapped(view)
        self.pointy = view.one(CampaignSettings).pointy_hexes
        places = {hex_.id: place for place, hex_ in self.hexes.items()}
        self.pins = [pin for pin in pins_on(view) if pin.hex in places]
        self.numbered = self.pins[:_MOST_NUMBERED]
        self.pin_spots: list[Point] = []
        """Where those have been drawn."""
        self.realms = self._realms(colours or {})
        self.marks: dict[Place, list[Mark]] = defaultdict(list)
        for mark in marks_on(view) if marks is None else marks:
            if mark.hex in places:
                self.marks[places[mark.hex]].append(mark)
        self._shades = shades
        self.shaded: dict[Place, int] = {}
        """The number of the first shade that has each hex."""
        for number, shade in enumerate(shades):
            for key in sorted(shade.hexes & places.keys()):
                self.shaded.setdefault(places[key], number)
        self.taken: list[Box] = []
        """Where symbols and words already stand."""
        self._fit()

    def shades_shown(self) -> list[tuple[int, str, int]]:
        """Each one's number, its meaning and how many hexes have it."""
        counts = sorted(Counter(self.shaded.values()).items())
        return [(number, self._shades[number].meaning, hexes) for number, hexes in counts]

    def _fit(self) -> None:
        units = self._unit_centres(self.hexes)
        xs, ys = [x for x, _ in units], [y for _, y in units]
        pad_x, pad_y = self._turned((1, _HIGH / 2))
        wide, high = max(xs) - min(xs) + 2 * pad_x, max(ys) - min(ys) + 2 * pad_y
        room = WIDTH - 2 * MARGIN
        self.ruled = min(room / wide, _TALLEST / high) < _SMALLEST_NUMBERED
        """Whether hex numbers are too small for a phone, so that the edges give them too."""
        ruler = _RULER * self.ruled
        self.radius = min((room - ruler) / wide, _TALLEST / high, _LARGEST_RADIUS)
        left, top = (WIDTH + ruler - wide * self.radius) / 2, _TOP + ruler * 0.7
        self.box = Box(left, top, left + wide * self.radius, top + high * self.radius)
        self._origin = left + (pad_x - min(xs)) * self.radius, top + (pad_y - min(ys)) * self.radius
        angles = (pi / 3 * (turn - 2) for turn in range(6))
        self.outline = [self._turned((cos(a) * self.radius, sin(a) * self.radius)) for a in angles]
        """The corners of a hex, from its centre."""
        self.centres = self._on_sheet(units)
        """Those of `hexes`, in their order."""

    def _turned(self, point: Point) -> Point:
        return (point[1], point[0]) if self.pointy else point

    def _unit_centres(self, places: Iterable[Place]) -> list[Point]:
        lifts = (0.5, 0) if self._swapped else (0, 0.5)
        units = [(1.5 * column, _HIGH * (row - lifts[column % 2])) for column, row in places]
        return [*map(self._turned, units)] if self.pointy else units

    def _on_sheet(self, units: Iterable[Point]) -> list[Point]:
        (left, top), radius = self._origin, self.radius
        return [(left + x * radius, top + y * radius) for x, y in units]

    def centres_of(self, places: Iterable[Place]) -> list[Point]:
        return self._on_sheet(self._unit_centres(places))

    def centre(self, place: Place) -> Point:
        return self.centres_of([place])[0]

    def corners(self, place: Place) -> list[Point]:
        """Side number n runs from corner n to the next."""
        x, y = self.centre(place)
        return [(x + across, y + down) for across, down in self.outline]

    def edge(self, place: Place, side: Side) -> tuple[Point, Point]:
        corners, number = self.corners(place), SIDES.index(side)
        return corners[number], corners[number - 5]

    def _realms(self, colours: Mapping[DomainId, str]) -> dict[DomainId, Realm]:
        """Largest first. A domain keeps its usual colour unless that would be mistaken."""
        held: dict[DomainId, list[Place]] = defaultdict(list)
        for place, hex_ in self.hexes.items():
            if hex_.holder:
                held[hex_.holder].append(place)
        for pin in self.pins:
            if pin.banner:
                held.setdefault(pin.banner, [])
        usual = {domain.id: number for number, domain in enumerate(self.view.all(Domain))}
        realms: dict[DomainId, Realm] = {}
        for holder in sorted(held, key=lambda holder: -len(held[holder])):
            rivals = self._holders_beside(held[holder]) if len(held) > len(_COLOURS) else set(held)
            used = {realms[rival].colour for rival in rivals if rival in realms}
            start = usual[holder] % len(_COLOURS)
            choices = (*_COLOURS[start:], *_COLOURS[:start])
            colour = next((colour for colour in choices if colour not in used), choices[0])
            colour = colours.get(holder, colour)
            realms[holder] = Realm(name_of(self.view, holder), colour, held[holder])
        return realms

    def _holders_beside(self, places: Sequence[Place]) -> set[DomainId]:
        beside = {near for place in places for near in place.around()}.difference(places)
        return {hex_.holder for near in beside if (hex_ := self.hexes.get(near)) and hex_.holder}


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
