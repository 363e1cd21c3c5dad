"""The domain sheet."""

from collections.abc import Callable, Iterable, Iterator

from demesne_rules.engine.audience import court
from demesne_rules.engine.matters import Matter
from demesne_rules.engine.money import gp
from demesne_rules.engine.system import Slot
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, Estate
from demesne_rules.realm.land.hexes import (
    families_of,
    hexes_in,
    hexes_of,
    people_in,
    regions_of,
)
from demesne_rules.realm.military.forces import forces_of
from demesne_rules.realm.money.treasury import Treasury
from demesne_rules.realm.views import incidents
from demesne_rules.realm.views.military.roster import muster_lines, whereabouts
from demesne_rules.realm.views.military.wages import wages_owed

SHEET = Slot[Callable[[World, Domain], Iterable[Section]]]()
"""A system's part of a domain's sheet, read from that domain's view of the world."""


def domain_sheet(world: World, domain: Domain) -> Report:
    """The sheet as the domain's own court sees it, whoever asks."""
    view = world.seen_by(court(domain.id))
    waiting = [Line(matter.title(view)) for matter in view.all(Matter)]
    sections = [
        Section("Land", list(_land(view, domain))),
        *(part for sheet in view.provided(SHEET) for part in sheet(view, domain)),
        *incidents.sheet(view, domain.id),
        Section("Forces", [*_forces(view, domain), *wages_owed(view, domain.id)]),
        Section("Belongings", [Line(item) for item in view.get(Estate, domain.id).belongings]),
        Section("Awaiting your answer", waiting),
    ]
    return Report(domain.name, lines=list(_figures(view, domain)), sections=sections)


def _figures(view: World, domain: Domain) -> Iterator[Line]:
    treasury, estate = view.get(Treasury, domain.id), view.get(Estate, domain.id)
    if not (hexes_of(view, domain.id) or treasury.cash or estate.xp):
        return
    families = counted(families_of(view, domain.id), "family", "families")
    yield Line("People", f"{people_in(hexes_of(view, domain.id)):,}", families)
    limit = f"{gp(treasury.spendable)} can be spent this month" if treasury.reserved else ""
    yield Line("Treasury", gp(treasury.cash), limit)
    if treasury.services:
        yield Line("Services", gp(treasury.services), "work in kind, until the month ends")
    yield Line("XP", f"{estate.xp:,}")
    if estate.stores:
        yield Line("Stores", counted(estate.stores, "supply", "supplies"))
    if estate.trade_routes:
        yield Line("Trade routes", str(estate.trade_routes))


def _land(view: World, domain: Domain) -> Iterator[Line]:
    for region in regions_of(view, domain.id):
        hexes = hexes_in(view, region, domain.id)
        extent = f"hex {hexes[0].id}" if len(hexes) == 1 else f"{len(hexes)} hexes"
        terrain = ", ".join(dict.fromkeys(hex_.terrain for hex_ in hexes))
        extent = "" if extent == region.name.lower() else f"{extent}, "
        notes = [f"{extent}{terrain}, {region.location}"]
        if region.resources:
            notes.append(", ".join(resource.name for resource in region.resources))
        notes += [f"a lair in {hex_.id}" for hex_ in hexes if not hex_.cleared]
        if region.rebels:
            notes.append(f"in revolt, with {counted(region.rebels, 'rebel')}")
        yield Line(region.name, counted(people_in(hexes), "person", "people"), "; ".join(notes))


def _forces(view: World, domain: Domain) -> Iterator[Line]:
    for force in forces_of(view, domain.id):
        carried = f", carrying {force.supplies:,} supplies" if force.supplies else ""
        yield Line(force.name, force.makeup, whereabouts(force) + carried)
    yield from muster_lines(view, domain.id)
