"""The layers of marks on the map, as a list."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from demesne_rules.engine.world import World
from demesne_rules.realm.land.marks import Mark, Symbol
from demesne_rules.realm.military.forces import Force
from demesne_rules.systems.holdings.views.marks import forts_and_works
from demesne_rules.systems.liege.foraging.scars import map_marks

FORCE = Symbol("Force", "shield", "#B3202C")


def forces(view: World) -> Iterator[Mark]:
    return (Mark(force.hex, FORCE, force.name) for force in view.all(Force))


LAYERS: Sequence[tuple[str | None, Callable[[World], Iterable[Mark]]]] = (
    ("holdings", forts_and_works),
    (None, forces),
    ("liege", map_marks),
)
"""Each with the system that must be in play, if any. It is given only its viewer's world."""


def marks_on(view: World) -> list[Mark]:
    layers = (layer for system, layer in LAYERS if system is None or view.plays(system))
    return [mark for layer in layers for mark in layer(view)]
