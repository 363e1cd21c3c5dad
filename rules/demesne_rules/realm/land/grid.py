"""Flat-topped hexes in columns, rows counted downward, odd columns drawn higher unless swapped."""

import re
from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache
from typing import Annotated, NamedTuple, NewType

from pydantic import BeforeValidator

HexId = NewType("HexId", str)


HEX_LIMIT = 40_000
_NUMBERS = re.compile(r"(\d{1,2})(\d\d)|(-?\d{1,4})\s*[.,]\s*(-?\d{1,4})")


class Side(StrEnum):
    """Clockwise from the top."""

    N = "N"
    NE = "NE"
    SE = "SE"
    S = "S"
    SW = "SW"
    NW = "NW"

    @property
    def opposite(self) -> "Side":
        return SIDES[SIDES.index(self) - 3]


SIDES = tuple(Side)
_AXIAL_STEPS = dict(zip(SIDES, ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)), strict=True))


@lru_cache(maxsize=8192)
def _hex_id(column: int, row: int) -> HexId:
    plain = 0 <= column < 100 and 0 <= row < 100
    return HexId(str(column).zfill(2) + ("" if plain else ".") + str(row).zfill(2))


class Place(NamedTuple):
    """For distances and neighbours on a map, get one from `Hex.place` or `grid_place`."""

    column: int
    row: int

    @staticmethod
    def lift(column: int) -> int:
        """How many rows the slope of the grid has climbed by this column."""
        return (column + 1) // 2

    @property
    def id(self) -> HexId:
        return _hex_id(*self)

    @property
    def slant(self) -> int:
        """The row counted along the slope of the grid. With the column, an axial coordinate."""
        return self.row - self.lift(self.column)

    @classmethod
    def nearest(cls, column: float, slant: float) -> "Place":
        """The hex that holds a point given in axial coordinates."""
        # The nudge sends every point on an edge the same way.
        exact = (column + 1e-6, slant + 2e-6, -column - slant - 3e-6)
        whole = [round(part) for part in exact]
        worst = max(range(3), key=lambda axis: abs(whole[axis] - exact[axis]))
        whole[worst] -= sum(whole)
        return cls(whole[0], whole[1] + cls.lift(whole[0]))

    def beyond(self, side: Side) -> "Place":
        across, down = _AXIAL_STEPS[side]
        column = self.column + across
        return type(self)(column, self.slant + down + self.lift(column))

    def side_facing(self, other: "Place") -> Side | None:
        return next((side for side in SIDES if self.beyond(side) == other), None)

    def line_to(self, other: "Place", lean: int = 1) -> list["Place"]:
        """The straightest unbroken run of hexes, with both its ends.

        Where it would run along an edge, a `lean` of 1 or -1 chooses the side.
        """
        steps = self.steps_to(other)
        across, down = self._offset_to(other)
        column, slant = self.column + lean * 1e-5, self.slant + lean * 2e-5
        shares = (step / steps for step in range(1, steps + 1))
        return [self, *(self.nearest(column + across * s, slant + down * s) for s in shares)]

    def steps_to(self, other: "Place") -> int:
        across, down = self._offset_to(other)
        return (abs(across) + abs(down) + abs(across + down)) // 2

    def _offset_to(self, other: "Place") -> tuple[int, int]:
        (column, row), (to_column, to_row), lift = self, other, self.lift
        return to_column - column, to_row - lift(to_column) - row + lift(column)

    def within(self, steps: int) -> list["Place"]:
        """This place and every other at most `steps` away."""
        return self._shifted(_disc(type(self)(self.column % 2, 0), steps))

    def around(self) -> list["Place"]:
        """What lies beyond each side, in their order."""
        return self._shifted(_ring(type(self)(self.column % 2, 0)))

    def _shifted(self, offsets: Iterable[tuple[int, int]]) -> list["Place"]:
        # A named tuple's own constructor takes twice as long.
        grid, (column, row), new = type(self), self, tuple.__new__
        return [new(grid, (column + x, row + y)) for x, y in offsets]

    def neighbours(self) -> list["Place"]:
        return sorted(self.around())


class SwappedPlace(Place):
    """On a map whose even columns are the higher. It equals the Place with the same numbers."""

    __slots__ = ()

    @staticmethod
    def lift(column: int) -> int:
        return column // 2


def grid_for(swapped: bool | None) -> type[Place]:
    return SwappedPlace if swapped else Place


@lru_cache(maxsize=2048, typed=True)
def ids_within(centre: Place, steps: int) -> tuple[HexId, ...]:
    (column, row), disc = centre, _disc(type(centre)(centre.column % 2, 0), steps)
    return tuple([_hex_id(column + x, row + y) for x, y in disc])


@lru_cache(maxsize=64, typed=True)
def _disc(centre: Place, steps: int) -> list[tuple[int, int]]:
    """The columns and rows from a hex to those near it, which differ for odd and even columns."""
    span, column = range(-steps, steps + 1), centre.column
    return [(x, y) for x in span for y in span if centre.steps_to(Place(column + x, y)) <= steps]


@lru_cache(typed=True)
def _ring(centre: Place) -> list[tuple[int, int]]:
    return [(x - centre.column, y) for x, y in map(centre.beyond, SIDES)]


def spans(places: Iterable[Place], margin: int = 0) -> tuple[range, range]:
    """The columns and the rows of the smallest block that holds them all."""
    axes = zip(*places, strict=True)
    columns, rows = (range(min(axis) - margin, max(axis) + margin + 1) for axis in axes)
    return columns, rows


@lru_cache(maxsize=8192)
def read_place(label: str) -> Place:
    """`0101`, `101` (as a spreadsheet leaves it), `01.01`, `1,1`, `(1, 1)` or `hex 0101`."""
    match = _NUMBERS.fullmatch(label) or _NUMBERS.fullmatch(
        re.sub(r"(?i)^hex\s*#?|^#", "", label.strip()).strip("() ")
    )
    if match is None:
        raise ValueError(f"“{label.strip()[:20]}” is not a hex: give column then row, such as 0304")
    column, row, long_column, long_row = match.groups()
    return tuple.__new__(Place, (int(column or long_column), int(row or long_row)))


HexLabel = Annotated[HexId, BeforeValidator(lambda label: read_place(str(label)).id)]
"""A hex as a person types it."""
