"""Wars and pacts: on a row each, in a grid of domains, or on a domain's own row."""

import re
from collections.abc import Iterator, Sequence

from demesne_rules.campaign.workbook.draft import Draft, checked, items_in, number_in
from demesne_rules.campaign.workbook.headings import Topic, relation_called
from demesne_rules.campaign.workbook.tables import Cell, Misread, Record, Table, lines_of
from demesne_rules.engine.words.text import folded, listed
from demesne_rules.maps.formats.cells import is_blank, says_no
from demesne_rules.realm.diplomacy.entries import RelationEntry, RelationKind

_PEACE = ("peace", "at peace", "neutral", "x")
_COLUMNS = {"allies": RelationKind.ALLIANCE, "enemies": RelationKind.WAR}
_A_MONTH = re.compile(r" ?(/|a |per |each ) ?(month|mo)\.?$", re.IGNORECASE)


def read_relations(draft: Draft, table: Table) -> None:
    above = None
    for record in table.records:
        if "other" not in record.cells and draft.is_remark(record):
            continue
        with draft.trying():
            if above := record.cells.get("domain", above):
                record.cells["domain"] = above
            if not {"domain", "other"} <= record.cells.keys():
                raise Misread(record.start, "name the two domains")
            for kind in _kinds(draft, table, record):
                _add(draft, kind, record.cells)


def read_own_relations(draft: Draft, record: Record) -> None:
    """Those in a domain's columns of allies and enemies."""
    for column, kind in _COLUMNS.items():
        if (cell := record.cells.get(column)) and not says_no(cell.text):
            is_one = folded(cell.text) in draft.domains
            parted = cell._replace(text=re.sub(r" (and|&) ", ";", cell.text))
            for other in [cell] if is_one else items_in(parted):
                _add(draft, kind, {"domain": record.cells["domain"], "other": other})


def grid_of(cells: Sequence[Cell]) -> Table | None:
    """Domains down the side and along the top, and their relation where two cross."""
    lines = lines_of(cells, across=True)
    at = next((at for at, line in enumerate(lines) if len(line) > 1), len(lines))
    if not (body := lines[at + 1 :]):
        return None
    top, side = lines[at], min(min(line) for line in body)
    names = {folded(line[side].text) for line in body if side in line}
    if not all(folded(cell.text) in names for along, cell in top.items() if along != side):
        return None
    skipped = [cell for line in lines[:at] for cell in line.values()]
    table = Table(cells[0].sheet, Topic.RELATIONS, {"domain", "other", "kind"}, skipped=skipped)
    for line in body:
        for along, cell in line.items():
            if along == side or is_blank(cell.text):
                continue
            if side in line and along in top:
                pair = {"domain": line[side], "other": top[along], "kind": cell}
                table.records.append(Record(cell, pair))
            else:
                table.skipped.append(cell)
    return table


def _kinds(draft: Draft, table: Table, record: Record) -> Iterator[RelationKind]:
    if (cell := record.cells.get("kind")) is None:
        kind = RelationKind.TRIBUTE if "monthly" in record.cells else relation_called(table.sheet)
        if kind is None:
            raise Misread(record.start, f"say which relation: {listed(RelationKind, 'or')}")
        yield kind
        return
    for item in items_in(cell._replace(text=re.sub(r" (and|&) |[+/]", ";", cell.text))):
        if kind := relation_called(item.text):
            draft.read_as(item, kind)
            yield kind
        elif folded(item.text) not in _PEACE:
            raise Misread(cell, f"{item.quoted} is no relation; use {listed(RelationKind, 'or')}")


def _add(draft: Draft, kind: RelationKind, cells: dict[str, Cell]) -> None:
    sides = [draft.domain(cells[side]).name for side in ("domain", "other")]
    values: dict[str, object] = {"kind": kind, "between": sides}
    for key in ("monthly", "months", "terms"):
        if (cell := cells.get(key)) is None:
            continue
        if key == "terms" and kind not in (RelationKind.WAR, RelationKind.TRIBUTE):
            values[key] = cell.text
        elif key != "terms" and kind is RelationKind.TRIBUTE:
            values[key] = _A_MONTH.sub("", number_in(cell))
        else:
            draft.pass_over(cell)
    entry = checked(RelationEntry, values, cells, cells["other"])
    # Each side may list the same pact, but two tributes could be one or a pair.
    if draft.related.has(entry) and kind is not RelationKind.TRIBUTE:
        if "terms" in values:
            draft.pass_over(cells["terms"])
        return
    try:
        draft.related.add(entry)
    except ValueError as error:
        raise Misread(cells["other"], str(error)) from None
    draft.relations.append(entry)
