"""This system's part of the domain sheet."""

from collections.abc import Iterator

from demesne_rules.engine.audience import Actor
from demesne_rules.engine.calendar import Season, season_of
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.text import counted, listed
from demesne_rules.engine.world import World
from demesne_rules.realm.books.odds import percent
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.hexes import Region, holder_of
from demesne_rules.realm.military.forces import at_home, forces_of
from demesne_rules.realm.military.tables import days_of_food
from demesne_rules.realm.views.military.roster import food_for
from demesne_rules.systems.liege.dm.refereeing import region_meant
from demesne_rules.systems.liege.foraging.scars import marks
from demesne_rules.systems.liege.policy import Policy
from demesne_rules.systems.liege.regions import regions_held
from demesne_rules.systems.liege.seasons.plague import Plague
from demesne_rules.systems.liege.seasons.population import revolt_odds
from demesne_rules.systems.liege.seasons.weather import weather_in
from demesne_rules.systems.liege.tables import DEED_NOUNS, LiegeTables
from demesne_rules.systems.liege.unrest.security import insecurity
from demesne_rules.systems.liege.unrest.unrest import countryside
from demesne_rules.systems.liege.views.pacts import pact_lines
from demesne_rules.systems.liege.views.policy import law_lines
from demesne_rules.systems.liege.views.regions import abridged


def sheet(view: World, domain: Domain) -> Iterator[Section]:
    regions = regions_held(view, domain.id)
    yield Section("Countryside", [region_line(view, region) for region in regions])
    yield Section("Until spring", abridged(list(_scars(view))))
    yield Section("In the field", list(_afield(view, domain)))
    if policy := view.find(Policy, domain.id):
        words = [Line(policy.law.text)] if policy.law.text else []
        yield Section("Policy", [*words, *law_lines(view, policy.law)])
    yield Section("Pacts", pact_lines(view, domain.id))


def region_line(view: World, region: Region) -> Line:
    land, season = countryside(view, region), season_of(view.week)
    notes = []
    if season is Season.WINTER:
        notes.append(weather_in(view, region).name.lower())
    elif season is not Season.FALL:
        notes.append(view.tables(LiegeTables).harvest[land.year.harvest].name.lower())
        if not region.rebels:
            notes.append(f"{percent(revolt_odds(view, region))} chance of revolt in fall")
    if plague := view.find(Plague, region.id):
        markers = counted(plague.markers, "plague marker")
        notes.append(f"{markers}, quarantined" if plague.quarantined else markers)
    if land.year.burdens:
        notes.append(f"{listed(land.year.burdens)} this year")
    if land.holder and (cause := insecurity(view, region, land.holder)):
        notes.append(f"not held securely: {cause}")
    elif land.holder and land.year.free:
        free = (f"one {DEED_NOUNS[deed]}" for deed in land.year.free)
        notes.append(f"{listed(free)} can be had without unrest")
    return Line(region.name, f"unrest {land.unrest}", "; ".join(notes))


def region_report(world: World, actor: Actor, name: str) -> Report:
    actor.must_be_dm()
    world.require("liege")
    region = region_meant(world, name)
    lines = [region_line(world, region), Line("Rebels", f"{region.rebels:,}")]
    if holder := holder_of(world, region):
        cause = insecurity(world, region, holder)
        lines.append(Line("Held securely", "no" if cause else "yes", cause))
    return Report(f"The countryside of {region.name}", lines=lines)


def _scars(view: World) -> Iterator[Line]:
    most = view.tables(LiegeTables).forages_per_hex
    for mark in marks(view):
        if mark.torched or mark.forages:
            state = "torched" if mark.torched else f"foraged {mark.forages} of {most} times"
            yield Line(f"Hex {mark.hex}", state)


def _afield(view: World, domain: Domain) -> Iterator[Line]:
    for force in forces_of(view, domain.id):
        if force.route or not at_home(view, force):
            yield Line(force.name, food_for(days_of_food(view, force)))
