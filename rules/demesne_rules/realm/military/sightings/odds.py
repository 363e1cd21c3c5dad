"""The odds of an attack, as the attacker's court knows them."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.sandbox import Sandbox
from demesne_rules.engine.world import World
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.military.combat.reckoning import chance
from demesne_rules.realm.military.combat.sides import Fight, side_of
from demesne_rules.realm.military.combat.tables import WallKind, WarTables
from demesne_rules.realm.military.field.meeting import fighting_for
from demesne_rules.realm.military.forces import Force
from demesne_rules.realm.military.sightings.sightings import Sighting, sightings_of, truth_behind


class Odds(NamedTuple):
    low: Fraction
    high: Fraction


class Intelligence(NamedTuple):
    """What a court can tell of the troops that would meet an attack."""

    sightings: Sequence[Sighting]
    strength: tuple[Fraction, Fraction]
    """Theirs, at the least and at the most."""
    morale: int
    """As it is taken to be, since nobody can count it."""
    odds: Odds


def known_odds(
    view: World,
    forces: Sequence[Force],
    hex_id: HexId,
    enemy: DomainId,
    walls: WallKind | None = None,
) -> Odds | None:
    """None if nobody has been sighted there. `walls` are given for an assault."""
    known = intelligence(view, forces, hex_id, enemy, walls)
    return known.odds if known else None


def intelligence(
    view: World,
    forces: Sequence[Force],
    hex_id: HexId,
    enemy: DomainId,
    walls: WallKind | None = None,
) -> Intelligence | None:
    tables, own = view.tables(WarTables), forces[0].domain
    there = {s.key: s for s in sightings_of(view, own) if s.hex == hex_id and not s.gone}
    if not there:
        return None
    guess = Sandbox(view)
    for sighting in there.values():
        guess.put(
            Force(
                id=sighting.key,
                domain=sighting.banner,
                name="Sighted",
                hex=hex_id,
                units=sighting.units,
                morale=tables.morale.resting,
            )
        )
    defenders = [f for f in fighting_for(guess, enemy, hex_id, against=own) if f.id in there]
    if not defenders or (hex_ := view.find(Hex, hex_id)) is None:
        return None
    best, worst = (
        Fight(
            hex=hex_id,
            terrain=hex_.terrain,
            attacker=side_of(view, forces, assault=walls is not None),
            defender=side_of(view, extreme, on_walls=walls is not None),
            walls=walls,
        )
        for extreme in zip(*(_extremes(view, force) for force in defenders), strict=True)
    )
    return Intelligence(
        [there[force.id] for force in defenders],
        (best.defender.strength, worst.defender.strength),
        tables.morale.resting,
        Odds(chance(tables, worst), chance(tables, best)),
    )


def _extremes(view: World, counted: Force) -> list[Force]:
    """At its smallest and at its largest."""
    spans = ([u.with_(count=n) for n in truth_behind(view, u.count)] for u in counted.units)
    return [counted.with_(units=units) for units in zip(*spans, strict=True)]
