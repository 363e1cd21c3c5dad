"""The marks on the map: those of the systems in play, the forts and the forces."""

from collections.abc import Iterator

from demesne_rules.engine.world import World
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.land.marks import FORT, MARKS, Mark, Symbol
from demesne_rules.realm.military.forces import Force
from demesne_rules.realm.subjects import Subject

FORCE = Symbol("Force", "shield", "#B3202C")


def forces(view: World) -> Iterator[Mark]:
    return (Mark(force.hex, FORCE, force.name) for force in view.all(Force))


def forts(view: World) -> Iterator[Mark]:
    """Rules for forts mark them with their names."""
    if not view.has_rules_for(Subject.FORTS):
        yield from (Mark(hex_.id, FORT) for hex_ in view.all(Hex) if hex_.fort)


def marks_on(view: World) -> list[Mark]:
    return [mark for layer in (*view.provided(MARKS), forts, forces) for mark in layer(view)]
