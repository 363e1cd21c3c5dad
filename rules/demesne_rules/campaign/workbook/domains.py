"""The sheets of domains, rulers, regions and works."""

import re
from collections import defaultdict
from enum import Enum

from demesne_rules.campaign.scenario import DomainEntry, WorkEntry
from demesne_rules.campaign.scenario.domains import WORK_LIMIT
from demesne_rules.campaign.workbook.draft import (
    DomainDraft,
    Draft,
    checked,
    count_in,
    items_in,
    number_in,
)
from demesne_rules.campaign.workbook.tables import Cell, Misread, Record, Table
from demesne_rules.engine.tables.overlay import nearest
from demesne_rules.engine.words.text import COUNT_LIMIT, folded, loose, some
from demesne_rules.maps.formats.cells import says_no, says_yes
from demesne_rules.maps.formats.plots import Plot
from demesne_rules.realm.land.hexes import FAMILY, Terrain

_LISTS_AND_LINKS = ("overlord", "works")
_KEYWORDS = ("title", "alignment", "temperament", "walls")
_NO_OVERLORD = ("independent", "nobody", "sovereign", "no one")
_FINISHED = ("finished", "done", "complete", "completed", "built", "100%")
_WORK = re.compile(r"(.+?) ?(?:\((.+)\)|(?: at | in |@ ?)((?:hex )?[\d.]+))", re.IGNORECASE)


def enter_domain(draft: Draft, record: Record) -> None:
    """All of its row that needs no other domain."""
    if (cell := record.cells.get("domain")) is None:
        raise Misread(record.start, "this row names no domain")
    name = checked(DomainEntry, {"name": cell.text}, {"name": cell}, cell).name
    domain = draft.enter(cell, name)
    domain.row = domain.row or cell
    for key, value in record.cells.items():
        if key in DomainEntry.model_fields and key not in _LISTS_AND_LINKS:
            with draft.trying():
                _set(draft, domain, key, value, number_in(value))
    if hexes := record.cells.get("hexes"):
        _give_land(draft, domain, hexes)


def _set(draft: Draft, domain: DomainDraft, key: str, cell: Cell, text: str) -> None:
    def meaning(typed: object) -> object:
        entry = checked(DomainEntry, {"name": domain.name, key: typed}, {key: cell}, cell)
        return getattr(entry, key)

    if key in _KEYWORDS:
        text = text.rstrip(".")
    if key == "walls" and says_no(text):
        return
    if isinstance(value := meaning(text), Enum):
        draft.read_as(cell, value.value)
    if meaning(domain.values.setdefault(key, text)) != value:
        first = domain.cells[key]
        raise Misread(
            cell,
            f"the {key} of {domain.name} is {cell.quoted} here, but {first.quoted} "
            f"in row {first.row} of “{first.sheet}”",
        )
    domain.cells.setdefault(key, cell)


def _give_land(draft: Draft, domain: DomainDraft, cell: Cell) -> None:
    """A column such as Hexes or Capital may hold a count or a name that the map lacks."""
    land = draft.land[folded(domain.name)]
    if land and not re.search(r"\d{4}|\d\.\d", cell.text):
        draft.pass_over(cell)
        return
    is_numbers = re.fullmatch(r"\d{3,4}([ ,;]+\d{3,4})+", cell.text)
    numbers = (cell._replace(text=text) for text in re.findall(r"\d+", cell.text))
    for item in numbers if is_numbers else items_in(cell):
        plot = draft.plot(item)
        if not plot.domain:
            draft.plots[plot.hex] = plot._replace(domain=domain.name)
            land.append(plot.hex)
        elif folded(plot.domain) != folded(domain.name):
            raise Misread(cell, f"hex {plot.hex} belongs to {plot.domain}")


def check_land(draft: Draft, domain: DomainDraft) -> None:
    if domain.row and not draft.land[folded(domain.name)]:
        strays = [each.name for each in draft.domains.values() if each.row is None]
        near = nearest(domain.name, strays) or next(
            (name for name in strays if loose(name) in loose(domain.name)), None
        )
        advice = "Name it in the map's Domain column, or list its hexes here under Hexes"
        hint = f"Is it the map's {near}?" if near else advice
        raise Misread(domain.row, f"{domain.name} holds no hex. {hint}")


def link_domain(draft: Draft, record: Record) -> None:
    """The rest of its row, once every domain has its land."""
    cells, domain = record.cells, draft.domain(record.cells["domain"])
    if (cell := cells.get("overlord")) and loose(cell.text) not in _NO_OVERLORD:
        _set(draft, domain, "overlord", cell, draft.domain(cell).name)
        _check_fealty(draft, domain, cell)
    for item in items_in(cells["works"]) if "works" in cells else ():
        kind, place = item, None
        if found := _WORK.fullmatch(item.text[:200]):
            kind, place = item._replace(text=found[1]), item._replace(text=found[2] or found[3])
        _add_work(draft, domain, kind, place)
    if cell := cells.get("people") or cells.get("families"):
        _people(draft, domain, cell, count_in(cell) * (1 if "people" in cells else FAMILY))


def _check_fealty(draft: Draft, domain: DomainDraft, cell: Cell) -> None:
    liege = domain
    for _ in draft.domains:
        if "overlord" not in liege.values:
            return
        if (liege := draft.domains[folded(liege.values["overlord"])]) is domain:
            raise Misread(cell, f"fealty runs in a circle: {domain.name} is its own overlord")


def _people(draft: Draft, domain: DomainDraft, cell: Cell, people: int) -> None:
    land = [draft.plots[key] for key in draft.land[folded(domain.name)]]
    if mapped := sum(plot.people or 0 for plot in land):
        if mapped != people:
            draft.notes.append(
                f"{domain.name} has {mapped:,} people on the map, which counts, "
                f"and {people:,} in row {cell.row} of “{cell.sheet}”."
            )
        return
    if people > COUNT_LIMIT:
        raise Misread(cell, f"a domain can have at most {COUNT_LIMIT:,} people")
    dry = [plot for plot in land if plot.terrain is not Terrain.WATER] or land
    each, over = divmod(people // FAMILY, len(dry))
    for number, plot in enumerate(dry):
        share = each * FAMILY if number else (each + over) * FAMILY + people % FAMILY
        draft.plots[plot.hex] = plot._replace(people=share)
    if len(dry) > 1:
        draft.notes.append(f"The people of {domain.name} are spread evenly over its hexes.")


def read_works(draft: Draft, table: Table) -> None:
    above, unfinished = None, []
    for record in table.records:
        with draft.trying():
            cells = record.cells
            if "kind" not in cells and draft.is_remark(record):
                continue
            above = cells.get("domain", above)
            if cells.keys() == {"domain"}:
                continue
            if "kind" not in cells:
                raise Misread(record.start, "this row names no work")
            if above is None:
                raise Misread(record.start, "this row names no domain")
            status = cells.get("status")
            if status and not (says_yes(status.text) or folded(status.text) in _FINISHED):
                unfinished.append(f"{cells['kind'].quoted} in row {status.row}")
                continue
            _add_work(draft, draft.domain(above), cells["kind"], cells.get("hex"))
    if unfinished:
        draft.notes.append(f"Sheet “{table.sheet}”, left out as unfinished: {some(unfinished)}.")


def _add_work(draft: Draft, domain: DomainDraft, kind: Cell, place: Cell | None) -> None:
    plot = draft.plot(place) if place else None
    if place and plot and plot.hex not in draft.land[folded(domain.name)]:
        raise Misread(place, f"{domain.name} does not hold hex {plot.hex}")
    if len(domain.works) >= WORK_LIMIT:
        raise Misread(kind, f"a domain can start with at most {WORK_LIMIT} works")
    values = {"kind": kind.text, "hex": plot.hex if plot else None}
    domain.works.append(checked(WorkEntry, values, {"kind": kind}, kind))


def read_regions(draft: Draft, table: Table) -> None:
    regions: dict[str, list[Plot]] = defaultdict(list)
    for plot in draft.plots.values():
        if plot.region:
            regions[loose(plot.region)].append(plot)
    for record in table.records:
        with draft.trying():
            if (cell := record.cells.get("unrest")) is None or not (unrest := count_in(cell)):
                continue
            if (place := record.cells.get("region")) is None:
                raise Misread(cell, "this row names no region")
            plots = regions.get(loose(place.text)) or [draft.plot(place)]
            seat = max(plots, key=lambda plot: plot.people or 0)
            if not seat.domain:
                raise Misread(place, f"no domain holds {place.quoted}, so it has no unrest")
            domain = draft.domains[folded(seat.domain)]
            given = domain.values.setdefault("unrest", {})
            if not isinstance(given, dict) or seat.hex in given:
                raise Misread(cell, f"this unrest of {domain.name} is given twice")
            checked(DomainEntry, {"name": domain.name, "unrest": unrest}, {}, cell)
            given[seat.hex] = unrest


def entry_of(domain: DomainDraft) -> DomainEntry:
    values = {"name": domain.name, **domain.values, "forces": domain.forces, "works": domain.works}
    return DomainEntry.model_validate(values)
