"""The marks on the map: those of the systems in play, the forts, and the pins of war."""

from collections.abc import Iterator

from demesne_rules.engine.audience import DM
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.land.marks import FORT, MARKS, Mark, Pin
from demesne_rules.realm.military.combat.battlefields import Battlefield
from demesne_rules.realm.military.forces import Force, in_order
from demesne_rules.realm.military.sieges.sieges import Siege
from demesne_rules.realm.military.sightings.sightings import Sighting, sighting_name
from demesne_rules.realm.subjects import Subject
from demesne_rules.realm.views.military.scouting import age_of, ago


def forts(view: World) -> Iterator[Mark]:
    """Rules for forts mark them with their names."""
    if not view.has_rules_for(Subject.FORTS):
        yield from (Mark(hex_.id, FORT) for hex_ in view.all(Hex) if hex_.fort)


def marks_on(view: World) -> list[Mark]:
    return [mark for layer in (*view.provided(MARKS), forts) for mark in layer(view)]


def pins_on(view: World) -> list[Pin]:
    """Those that matter most come first, since a crowded map numbers only so many."""
    return [*_sieges(view), *_battles(view), *troops_on(view)]


def troops_on(view: World) -> Iterator[Pin]:
    for force in sorted(in_order(view.all(Force)), key=lambda force: not force.route):
        name = force.name
        if view.viewer == DM:
            name += f" ({name_of(view, force.domain)})"
        note = f"{force.troops:,} in {force.hex}"
        if force.route:
            way = "halted on the way" if force.halted else "marching"
            note += f", {way} to {force.route[-1]}"
        yield Pin(force.hex, "shield", force.domain, name, note, force.name, force.route)
    # The DM has the truth, and no use for every court's guess at it.
    sightings = [] if view.viewer == DM else view.all(Sighting)
    for each in sorted(sightings, key=lambda each: (each.gone, -each.week)):
        note, weeks = f"about {each.troops:,}, {age_of(view, each)}", view.week - each.week
        label = f"~{each.troops:,}, {weeks} wk ago" if weeks else f"~{each.troops:,}"
        name = sighting_name(view, each)
        yield Pin(each.hex, "circle", each.banner, name, note, label, hollow=True)


def _sieges(view: World) -> Iterator[Pin]:
    for siege in view.all(Siege):
        lasted = counted(siege.weeks, "week") if siege.weeks else "just begun"
        note = f"by {name_of(view, siege.besieger)}, {lasted}"
        yield Pin(siege.hex, "square", siege.besieger, f"Siege in {siege.hex}", note, "Siege")


def _battles(view: World) -> Iterator[Pin]:
    for field in view.all(Battlefield):
        winner, loser = (side and name_of(view, side) for side in (field.winner, field.loser))
        if winner:
            result = f"{winner} beat {loser}" if loser else f"{winner} won"
        else:
            result = f"{loser} lost"
        note = f"{result}, {ago(view.week - field.week)}"
        yield Pin(field.hex, "burst", field.winner, f"Battle in {field.hex}", note, "Battle")
