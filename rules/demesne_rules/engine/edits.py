"""What a run of writes comes to."""

from collections.abc import Sequence
from itertools import repeat
from typing import NamedTuple

from demesne_rules.engine.model import Entity

Write = tuple[type[Entity], str, Entity | None, Entity | None]
"""The parts of an `Edit`, for a single write."""


class Edit(NamedTuple):
    """An entity before and after an order. None means that it did not exist."""

    kind: type[Entity]
    key: str
    before: Entity | None
    after: Entity | None


def net_edits(writes: Sequence[Write]) -> list[Edit]:
    """Each entity once, in the order in which they were first written."""
    net: dict[tuple[type[Entity], str], Write] = {}
    for write in writes:
        if (first := net.setdefault(place := write[:2], write)) is not write:
            net[place] = *place, first[2], write[3]
    # A named tuple's own constructor takes twice as long.
    return [*map(tuple.__new__, repeat(Edit), net.values())]


class Edited:
    """A signal, for a system that keeps state worked out from other state."""

    def __init__(self, writes: Sequence[Write]) -> None:
        self._writes = writes
        self._kinds = {write[0] for write in writes}

    def touches(self, *kinds: type[Entity]) -> bool:
        return not self._kinds.isdisjoint(kinds)

    def of(self, *kinds: type[Entity]) -> list[Edit]:
        if self._kinds.isdisjoint(kinds):
            return []
        return net_edits([write for write in self._writes if write[0] in kinds])
