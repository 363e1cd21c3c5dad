"""Flat-topped hexes in columns, rows counted downward, odd columns drawn higher."""

import re
from typing import Annotated, NamedTuple, NewType

from pydantic import BeforeValidator

HexId = NewType("HexId", str)


class Place(NamedTuple):
    column: int
    row: int

    @property
    def id(self) -> HexId:
        plain = 0 <= self.column < 100 and 0 <= self.row < 100
        return HexId(f"{self.column:02}{'' if plain else '.'}{self.row:02}")

    def steps_to(self, other: "Place") -> int:
        across = other.column - self.column
        down = (other.row - (other.column + 1) // 2) - (self.row - (self.column + 1) // 2)
        return max(abs(across), abs(down), abs(across + down))

    def within(self, steps: int) -> list["Place"]:
        """This place and every other at most `steps` away."""
        near = (
            Place(self.column + across, self.row + down)
            for across in range(-steps, steps + 1)
            for down in range(-steps, steps + 1)
        )
        return [place for place in near if self.steps_to(place) <= steps]

    def neighbours(self) -> list["Place"]:
        return [place for place in self.within(1) if place != self]


def read_place(label: str) -> Place:
    """`0101`, `101` (as a spreadsheet leaves it), `01.01` or `1,1`."""
    text = label.strip()
    match = re.fullmatch(r"(\d{1,2})(\d\d)", text) or re.fullmatch(
        r"(-?\d{1,4})\s*[.,]\s*(-?\d{1,4})", text
    )
    if match is None:
        raise ValueError(f"“{text[:20]}” is not a hex: give column then row, such as 0304")
    return Place(int(match[1]), int(match[2]))


HexLabel = Annotated[HexId, BeforeValidator(lambda label: read_place(str(label)).id)]
"""A hex as a person types it."""
