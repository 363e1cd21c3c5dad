"""The marks on the map: those of the systems in play, and the forces."""

from collections.abc import Iterator

from demesne_rules.engine.world import World
from demesne_rules.realm.land.marks import MARKS, Mark, Symbol
from demesne_rules.realm.military.forces import Force

FORCE = Symbol("Force", "shield", "#B3202C")


def forces(view: World) -> Iterator[Mark]:
    return (Mark(force.hex, FORCE, force.name) for force in view.all(Force))


def marks_on(view: World) -> list[Mark]:
    return [mark for layer in (*view.provided(MARKS), forces) for mark in layer(view)]
