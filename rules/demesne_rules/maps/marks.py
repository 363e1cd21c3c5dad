"""The layers of marks on the map, as a list."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from demesne_rules.core.forces import Force
from demesne_rules.core.marks import Mark, Symbol
from demesne_rules.core.world import World
from demesne_rules.liege.marks import map_marks

FORCE = Symbol("Force", "shield", "#B3202C")


def forces(view: World) -> Iterator[Mark]:
    return (Mark(force.hex, FORCE, force.name) for force in view.all(Force))


LAYERS: Sequence[tuple[str | None, Callable[[World], Iterable[Mark]]]] = (
    (None, forces),
    ("liege", map_marks),
)
"""Each with the system that must be in play, if any. It is given only its viewer's world."""


def marks_on(view: World) -> list[Mark]:
    layers = (layer for system, layer in LAYERS if system is None or view.plays(system))
    return [mark for layer in layers for mark in layer(view)]
