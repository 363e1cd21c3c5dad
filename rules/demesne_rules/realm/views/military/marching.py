"""Marches: the order, the arrival, and where a turn leaves each force."""

from collections.abc import Sequence

from demesne_rules.engine.ledger import Change, moved, net_lines
from demesne_rules.engine.money import gp
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.relations import are_enemies
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.land.grid import ids_within
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.military.field.campaigning import ForcesAfield
from demesne_rules.realm.military.field.days_march import ForceArrived, WayClosed
from demesne_rules.realm.military.field.marching import MarchAsked, MarchOrdered
from demesne_rules.realm.military.forces import Force
from demesne_rules.realm.military.sieges.sieges import is_shut_in
from demesne_rules.realm.military.sightings.sightings import Sighting, sightings_of
from demesne_rules.realm.views.military.roster import force_line, hex_name, whereabouts
from demesne_rules.realm.views.military.scouting import sighting_lines

SETS_OUT = "It sets out when this turn is played. Days count from then: 7 a week, 28 a month."
_HEXES_NAMED = 12

words = Wording()


@words
def _march_asked(fact: MarchAsked, reader: Reader) -> Report:
    march = fact.march
    risk = "into another ruler's land" if march.ahead.borders else "further than its food"
    if is_shut_in(reader.view, march.force):
        risk = "out of its walls"
    title = f"March to {hex_name(reader.view, march.force.route[-1])}?"
    text = f"This takes {march.force.name} {risk}."
    return Report(title, text, itinerary(reader.view, march), tone="bad")


@words
def _march_ordered(fact: MarchOrdered, reader: Reader) -> Report:
    force = fact.force
    return Report(
        f"{force.name} marches for {hex_name(reader.view, force.route[-1])}",
        SETS_OUT,
        itinerary(reader.view, fact),
        [packs_filled(force, fact.changes)],
        result=f"A march of {counted(fact.ahead.arrives, 'day')}",
    )


def packs_filled(force: Force, changes: Sequence[Change]) -> Section:
    if not changes:
        return Section("Packs filled", [])
    carried = moved("carried", force.supplies, force.supplies - changes[-1].amount)
    return Section("Packs filled", [carried, *net_lines(changes)])


def _enemies_on_the_way(view: World, force: Force, named: Sequence[Sighting]) -> list[Line]:
    near = {key for step in force.route for key in ids_within(view.get(Hex, step).place, 1)}
    attacked = force.target.enemy if force.target else None
    seen = [
        each
        for each in sightings_of(view, force.domain)
        if each.hex in near and not each.gone and each not in named
        if each.banner == attacked or are_enemies(view, force.domain, each.banner)
    ]
    if not seen:
        return []
    warning = "Enemy troops were sighted on or beside the route."
    if attacked:
        warning += " Your chance does not count them."
    return [Line(warning), *sighting_lines(view, seen)]


def itinerary(view: World, march: MarchOrdered, named: Sequence[Sighting] = ()) -> list[Line]:
    """`named` are the sightings that the report has shown already."""
    force, ahead = march.force, march.ahead
    way = [force.hex, *force.route]
    shown = [*way[: _HEXES_NAMED - 1], "…", way[-1]] if len(way) > _HEXES_NAMED else way
    lost = f"{counted(force.delay, 'day')} of it to finish its last errand" if force.delay else ""
    days = counted(ahead.arrives, "day")
    lines = [Line("Route", " → ".join(shown)), Line("March", days, lost)]
    if is_shut_in(view, force):
        lines.append(Line("It must first fight the besiegers in the field."))
    for day, hex_id, domain in ahead.borders[:3]:
        attacked = force.target is not None and force.target.enemy == domain
        at_war = attacked or are_enemies(view, force.domain, domain)
        risk = "enemy land" if at_war else "its ruler will hear of it, but it starts no war"
        lines.append(Line(f"Enters {name_of(view, domain)}", f"day {day}, in hex {hex_id}", risk))
    lines += _enemies_on_the_way(view, force, named)
    if march.eats is None:
        return lines
    if march.buys:
        lines.append(Line("Buys", f"{march.buys:,} supplies", f"for {gp(march.price)}"))
    if ahead.hungry is None:
        return [*lines, Line("Food", "enough", "a force is fed free on your own land")]
    if ahead.hungry <= ahead.arrives:
        advice = "It will starve on the way, unless it finds forage. Wagons would carry more."
    elif march.must_starve:
        back = counted(march.days_back, "day")
        advice = f"It will starve on the {back} back, unless it finds forage."
    else:
        advice = "Once there, it turns for home in time, unless it can live off the land."
    if force.never_forages:
        advice += " Its /force standing-order forbids it to forage unbidden."
    elif not force.forages_when_low:
        advice += " Unbidden, it forages only enemy or unclaimed land."
    if march.among_friends:
        advice += " In a friend's land, only /forage will feed it, and that means war."
    eats = f"it eats {march.eats:,} a day away from home"
    return [*lines, Line("Food", f"none from day {ahead.hungry}", eats), Line(advice)]


@words
def _force_arrived(fact: ForceArrived, reader: Reader) -> Report:
    force = fact.force
    title = f"{force.name} reaches {hex_name(reader.view, force.hex)}"
    return Report(title, lines=[force_line(reader.view, force)])


@words
def _way_closed(fact: WayClosed, reader: Reader) -> Report:
    text = f"There is no way through the next hex. It waits in hex {fact.force.hex} for orders."
    return Report(f"{fact.force.name} is stopped", text, tone="bad")


@words
def _forces_afield(fact: ForcesAfield, reader: Reader) -> Report:
    home = name_of(reader.view, fact.domain)
    title = f"Forces of {home} in the field"
    lines = [force_line(reader.view, force) for force in fact.forces]
    if not fact.short:
        places = (f"{force.name} {whereabouts(force)}" for force in fact.forces)
        return Report(title, lines=lines, result=" · ".join(places))
    warnings = [_warning(force, fed) for force, fed in fact.short]
    advice = [f"A turn is {fact.turn_days} days."] if any(fed for _, fed in fact.short) else []
    all_forage = all(force.forages_when_low for force, _ in fact.short)
    order = "" if all_forage else ", give a /force standing-order,"
    advice.append(f"Use /forage{order} or come home with /force move to:{home}.")
    text = " ".join((*warnings, *advice))
    return Report(title, text, lines, tone="bad", result=" ".join(warnings))


def _warning(force: Force, fed: int) -> str:
    if not fed:
        return f"{force.name} has no food left."
    unless = "" if force.never_forages else ", unless it finds forage"
    if not force.route:
        unless += " or turns for home" if unless else ", unless it turns for home"
    return f"{force.name} will run out of food in {counted(fed, 'day')}{unless}."
