"""Forces, listed on the sheet, for their ruler or for the DM."""

from collections.abc import Iterable, Iterator

from demesne_rules.engine.audience import Actor, DomainId
from demesne_rules.engine.money import gp
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.candidates import Group
from demesne_rules.realm.domains.domains import Domain, Estate, name_of
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.land.places import place_name
from demesne_rules.realm.military.forces import Force, at_home, forces_of, is_engaged, musters_of
from demesne_rules.realm.military.tables import capacity, days_of_food, monthly_wage, needs_food
from demesne_rules.realm.military.wages import peacetime_wages
from demesne_rules.realm.subjects import Subject
from demesne_rules.realm.views.figures.figure import OFF_THE_SHEET, Figure, Part
from demesne_rules.realm.views.military.figures import force_figure, hiring_figure, muster_figure
from demesne_rules.realm.views.military.scouting import known_of_others
from demesne_rules.realm.views.military.wages import wages_figure, wages_owed_figure


def whereabouts(force: Force) -> str:
    if not force.route:
        return f"in hex {force.hex}"
    if force.halted:
        return f"halted in hex {force.hex} on the way to {force.route[-1]}"
    return f"in hex {force.hex}, marching to {force.route[-1]}"


def hex_name(view: World, key: str | None) -> str:
    """A force may stand in a hex that its ruler's map no longer shows."""
    hex_ = view.find(Hex, key or "")
    return place_name(view, hex_) if hex_ else f"hex {key}"


def banner(world: World, domain: DomainId | None) -> str:
    """Whose troops they were, as far as is known, to begin a sentence."""
    return f"Troops of {name_of(world, domain)}" if domain else "Soldiers under no known banner"


def food_for(days: int) -> str:
    return f"food for {counted(days, 'day')}" if days else "not a day's food"


def _orders(world: World, force: Force) -> Iterator[str]:
    if is_engaged(world, force):
        yield "in a battle that waits for the DM"
    elif target := force.target:
        plan = ", with your plan" if target.plan else ""
        yield f"to attack {name_of(world, target.enemy)} there{plan}"


def force_line(world: World, force: Force) -> Line:
    notes = [whereabouts(force), *_orders(world, force), f"morale {force.morale}"]
    notes.append(f"stance: {force.stance}")
    if needs_food(world):
        fed = "fed free at home" if at_home(world, force) else food_for(days_of_food(world, force))
        room = capacity(world, force)
        notes.append(f"{min(force.supplies, room):,} of {room:,} supplies, {fed}")
        if force.forages_when_low:
            notes.append("forages when low")
        if force.never_forages:
            notes.append("never forages unbidden")
    paid = (unit for unit in force.units if unit.wages_from is not None)
    if wage := monthly_wage(world, paid):
        notes.append(f"{gp(wage)} a month in peacetime wages")
    if force.unpaid:
        notes.append("unpaid last month")
    return force_figure(world, force, "; ".join(notes)).line


def muster_lines(world: World, domain: DomainId) -> list[Line]:
    return [muster_figure(world, muster).line for muster in musters_of(world, domain)]


def force_parts(world: World, domain: Domain) -> Iterator[Part]:
    yield Part("Forces", _in_brief(world, domain.id))
    yield Part(OFF_THE_SHEET, _wages(world, domain.id))


def _in_brief(world: World, domain: DomainId) -> Iterator[Figure]:
    for force in forces_of(world, domain):
        carried = f", carrying {force.supplies:,} supplies" if force.supplies else ""
        yield force_figure(world, force, whereabouts(force) + carried)
    yield from (muster_figure(world, muster) for muster in musters_of(world, domain))
    yield wages_owed_figure(world, domain)


def forces_briefing(view: World, domain: Domain, group: Group | None) -> Iterable[Figure]:
    return _in_brief(view, domain.id) if group is Group.ARMY else ()


def _wages(world: World, domain: DomainId) -> Iterator[Figure]:
    yield hiring_figure(world, domain)
    if not world.has_rules_for(Subject.INCOME) and (wages := peacetime_wages(world, domain)):
        yield wages_figure(world, domain, wages)


def _lines(world: World, domain: DomainId) -> list[Line]:
    forces = (force_line(world, force) for force in forces_of(world, domain))
    return [*forces, *muster_lines(world, domain)]


def roster(view: World, domain: Domain) -> Report:
    lines = _lines(view, domain.id)
    text = "" if lines else "You have no troops. Raise some with /force hire."
    if stores := view.get(Estate, domain.id).stores:
        lines.append(Line("Stores at home", counted(stores, "supply")))
    return Report(f"Forces of {domain.name}", text, lines, known_of_others(view, domain.id))


def all_forces(world: World, actor: Actor) -> Report:
    actor.must_be_dm()
    sections = [Section(domain.name, _lines(world, domain.id)) for domain in world.all(Domain)]
    text = "" if any(section.lines for section in sections) else "No domain has any troops."
    return Report("Every force", text, sections=sections)
