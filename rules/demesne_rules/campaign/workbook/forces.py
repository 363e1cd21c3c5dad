"""Forces: on a row each, on several rows, or with a column for each kind of troop."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from demesne_rules.campaign.scenario import ForceEntry
from demesne_rules.campaign.workbook.draft import DomainDraft, Draft, checked, count_in, items_in
from demesne_rules.campaign.workbook.headings import arm_called
from demesne_rules.campaign.workbook.tables import Cell, Misread, Record, Table
from demesne_rules.engine.words.text import distinct, folded, listed, loose
from demesne_rules.realm.military.combat.tables import WarTables
from demesne_rules.realm.military.forces import FORCE_LIMIT, Arm

_UNNAMED = "Host"
_AT_HOME = ("home", "at home", "capital", "seat")
_NUMBER = r"\d[\d,. ]{0,15}?k?"
_COUNT_FIRST = re.compile(rf"({_NUMBER}) ?[x×]? ([^\d]+)", re.IGNORECASE)
_COUNT_LAST = re.compile(rf"([^\d]+?) ?[:=x×(]? ?({_NUMBER})\)?", re.IGNORECASE)


@dataclass
class _Force:
    domain: DomainDraft
    name: str
    row: Cell
    hex: str | None
    troops: Counter[Arm] = field(default_factory=Counter)
    cells: dict[str, Cell] = field(default_factory=dict)


def read_forces(draft: Draft, table: Table) -> None:
    """A row that leaves out its domain or its force goes on with the one above."""
    forces: dict[tuple[str, str], list[_Force]] = {}
    owner: Cell | None = None
    above: _Force | None = None
    for record in table.records:
        with draft.trying():
            cells = _with_unit_placed(draft, table, record)
            if cells.keys() <= {"domain"} and draft.is_remark(record):
                continue
            owner = cells.get("domain", owner)
            if cells.keys() <= {"domain"} and not record.troops:
                above = None
                continue
            if owner is None:
                raise Misread(record.start, "this row names no domain")
            domain = draft.domain(owner)
            name = cells["name"].text if "name" in cells else _UNNAMED
            if "name" not in cells and above and above.domain is domain:
                name = above.name
            namesakes = forces.setdefault((domain.name, folded(name)), [])
            at = _place(draft, domain, cells.get("hex"))
            # Two of one name in different hexes are two forces.
            fitting = (f for f in reversed(namesakes) if None in (at, f.hex) or at == f.hex)
            if (above := next(fitting, None)) is None:
                namesakes.append(above := _Force(domain, name, record.start, at))
            above.hex = above.hex or at
            _add_row(draft, above, record)
    draft.check()
    for force in (force for namesakes in forces.values() for force in namesakes):
        with draft.trying():
            _field(draft, force)


def read_host(draft: Draft, record: Record) -> None:
    """The troops on a domain's own row."""
    domain = draft.domain(record.cells["domain"])
    force = _Force(domain, _UNNAMED, record.start, None)
    _add_row(draft, force, record)
    if force.troops.total():
        _field(draft, force)


def _with_unit_placed(draft: Draft, table: Table, record: Record) -> dict[str, Cell]:
    """A column headed Unit may hold kinds of troop, or the names of forces."""
    cells = record.cells
    if unit := cells.pop("unit", None):
        gives_kind = "kind" in cells or record.troops or _lists_troops(cells.get("troops"))
        if not gives_kind and (arm_called(unit.text) or "name" in table.columns):
            cells["kind"] = unit
        elif "name" not in table.columns:
            cells["name"] = unit
        else:
            draft.pass_over(unit)
    return cells


def _place(draft: Draft, domain: DomainDraft, cell: Cell | None) -> str | None:
    if cell is None or loose(cell.text) in (*_AT_HOME, loose(domain.name)):
        return None
    return draft.dry_plot(cell).hex


def _add_row(draft: Draft, force: _Force, record: Record) -> None:
    for key in record.cells.keys() & {"supplies", "morale"}:
        cell = record.cells[key]
        if count_in(first := force.cells.setdefault(key, cell)) != count_in(cell):
            raise Misread(
                cell,
                f"the {key} of {force.name} is {cell.quoted} here, but {first.quoted} in row "
                f"{first.row}; give it once, for the whole force",
            )
    for arm, count in _troops(draft, record):
        force.troops[arm] += count


def _lists_troops(cell: Cell | None) -> bool:
    return cell is not None and not re.fullmatch(rf"{_NUMBER}( men| troops)?", cell.text, re.I)


def _troops(draft: Draft, record: Record) -> list[tuple[Arm, int]]:
    kind, count, troops = (record.cells.get(key) for key in ("kind", "count", "troops"))
    found = []
    for heading, arm, cell in record.troops:
        draft.read_as(heading, arm)
        found.append((arm, count_in(cell)))
    if troops and re.search(r"\d", troops.text) and _lists_troops(troops):
        found += _listed(draft, troops)
    elif troops and not (kind if _lists_troops(troops) else count):
        kind, count = (troops, count) if _lists_troops(troops) else (kind, troops)
    elif troops:
        draft.pass_over(troops)
    if found:
        fighting = sum(number for arm, number in found if arm is not Arm.WAGONS)
        if count and count_in(count) not in (fighting, sum(number for _, number in found)):
            cause = f"the total is {count.quoted}, but the kinds of troop that I know make"
            raise Misread(count, f"{cause} {fighting:,}; use {listed(Arm, 'or')}")
        if kind:
            draft.pass_over(kind)
        return found
    if kind and not count:
        raise Misread(kind, f"say how many {kind.quoted} there are")
    if count and not kind:
        draft.notes.append("Troops of no stated kind are light foot.")
    return [(_arm(draft, kind) if kind else Arm.LIGHT_FOOT, count_in(count))] if count else []


def _listed(draft: Draft, cell: Cell) -> Iterator[tuple[Arm, int]]:
    for item in items_in(cell._replace(text=re.sub(r" (and|&|\+) ", ";", cell.text))):
        if found := _COUNT_FIRST.fullmatch(item.text[:100]):
            count, kind = found.groups()
        elif found := _COUNT_LAST.fullmatch(item.text[:100]):
            kind, count = found.groups()
        else:
            raise Misread(cell, f"write {item.quoted} like 200 heavy foot")
        yield _arm(draft, item._replace(text=kind)), count_in(item._replace(text=count))


def _arm(draft: Draft, cell: Cell) -> Arm:
    if (arm := arm_called(cell.text)) is None:
        raise Misread(cell, f"{cell.quoted} is no kind of troop; use {listed(Arm, 'or')}")
    draft.read_as(cell, arm)
    return arm


def _field(draft: Draft, force: _Force) -> None:
    domain, row = force.domain, force.row
    if not force.troops.total():
        raise Misread(row, f"{force.name} has no troops; give a number of {listed(Arm, 'or')}")
    if len(domain.forces) >= FORCE_LIMIT:
        raise Misread(row, f"a domain has at most {FORCE_LIMIT} forces")
    name = distinct(force.name, (each.name for each in domain.forces))
    values = {key: count_in(cell) for key, cell in force.cells.items()}
    if values.get("morale", 0) > (highest := WarTables.printed().morale.highest):
        raise Misread(force.cells["morale"], f"morale can be at most {highest}")
    given = {"name": name, "hex": force.hex, "troops": dict(+force.troops), **values}
    domain.forces.append(checked(ForceEntry, given, force.cells, row))
