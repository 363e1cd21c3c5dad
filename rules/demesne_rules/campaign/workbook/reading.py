"""A whole workbook: which sheet is which, and the scenario that they make."""

from collections.abc import Sequence
from typing import Any

from demesne_rules.campaign.scenario import Scenario
from demesne_rules.campaign.workbook import domains, forces, relations
from demesne_rules.campaign.workbook.campaign import keys_apart, read_campaign
from demesne_rules.campaign.workbook.draft import Draft
from demesne_rules.campaign.workbook.headings import Topic, is_for_people, topic_called
from demesne_rules.campaign.workbook.tables import Cell, Table, cells_of, table_of
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import some
from demesne_rules.maps.formats.headers import NO_HEADER, ROWS_ABOVE_HEADER
from demesne_rules.maps.formats.plots import Survey
from demesne_rules.maps.formats.spreadsheet import maps_among, opened, read_sheets, rows_of

# For a sheet whose name says nothing: any of these columns shows what it is.
_TELLING = {
    Topic.RELATIONS: {"other"},
    Topic.FORCES: {"count", "morale"},
    Topic.DOMAINS: {"ruler", "treasury", "xp", "overlord"},
    Topic.CAMPAIGN: {"year", "season"},
}
_READERS = {
    Topic.REGIONS: domains.read_regions,
    Topic.FORCES: forces.read_forces,
    Topic.WORKS: domains.read_works,
    Topic.RELATIONS: relations.read_relations,
}


def read_map_sheet(data: bytes) -> Survey:
    """The map alone, with a note of any campaign beside it."""
    with opened(data) as (book, merged):
        survey, topics = read_sheets(book.worksheets, merged=merged), _sort(book.worksheets)
    if not topics:
        return survey
    names = some(f"“{sheet.title}”" for sheet in topics)
    note = f"Only the map is taken, and not {names}. Those are read when a campaign is set up."
    return survey.with_(notes=(*survey.notes, note))


def read_workbook(data: bytes, name: str) -> tuple[Scenario | None, Survey]:
    """No scenario if it holds only a map. `name` is for a campaign that it does not name."""
    with opened(data) as (book, merged):
        if not (topics := _sort(book.worksheets)):
            return None, read_sheets(book.worksheets, merged=merged)
        rest = [sheet for sheet in book.worksheets if sheet not in topics]
        if not (maps := maps_among(rest)):
            raise Refusal(f"That workbook needs a sheet for its map. {NO_HEADER}")
        try:
            survey = read_sheets([maps[0][0]], merged=merged)
        except Refusal as refusal:
            raise Refusal(f"Sheet “{maps[0][0].title}”: {refusal}") from None
        cells = {sheet: cells_of(sheet.title, rows_of(sheet)) for sheet in topics}
        unread = [s for s in rest if s is not maps[0][0] and next(rows_of(s), None)]
    draft = Draft(survey.plots)
    for sheet in unread:
        _check_unread(sheet.title, is_hidden=sheet.sheet_state != "visible")
    if names := [f"“{sheet.title}”" for sheet in unread if not is_for_people(sheet.title)]:
        draft.notes.append(f"Sheets not read: {some(names, 100)}.")
    found = (_table(topic, cells[sheet]) for sheet, topic in topics.items())
    tables = sorted(filter(None, found), key=lambda table: list(Topic).index(table.topic))
    scenario = _fill(draft, tables, name)
    notes = (*survey.notes, *draft.all_notes())
    return scenario, survey.with_(plots=tuple(draft.plots.values()), notes=notes)


def _check_unread(title: str, *, is_hidden: bool) -> None:
    """A campaign without its domains or its armies would be wrong, and not just incomplete."""
    topic = topic_called(title)
    if topic in (Topic.DOMAINS, Topic.FORCES) and len(title.split()) == 1 and not is_hidden:
        raise Refusal(
            f"Sheet “{title}”: I found no header row. One of its first rows must name the "
            "columns, among them Domain. To leave the sheet out, hide it."
        )


def _sort(sheets: Sequence[Any]) -> dict[Any, Topic]:
    """The sheets that hold a campaign. Whatever its name, the likeliest map is the map."""
    maps = [(sheet, header) for sheet, header in maps_among(sheets) if "terrain" in header.columns]
    the_map = min(
        maps, key=lambda m: (m[1].doubt, topic_called(m[0].title) is not None), default=None
    )
    topics = {}
    for sheet in sheets:
        is_aside = sheet.sheet_state != "visible" or is_for_people(sheet.title)
        if len(sheets) > 1 and not is_aside and not (the_map and sheet is the_map[0]):
            cells = cells_of(sheet.title, rows_of(sheet, 2 * ROWS_ABOVE_HEADER))
            is_a_map = any(sheet is other for other, _ in maps)
            try:
                topic = _topic(sheet.title, cells, by_columns=not is_a_map)
            except Refusal:
                # Its fault is told when it is read, and must not stop the map from being taken.
                topic = topic_called(sheet.title)
            if topic:
                topics[sheet] = topic
    return topics


def _topic(title: str, cells: Sequence[Cell], *, by_columns: bool) -> Topic | None:
    if (topic := topic_called(title)) is Topic.CAMPAIGN:
        months = table_of(Topic.MONTHS, cells)
        if months and len(months.records) >= 12:
            return Topic.MONTHS
    if topic and _table(topic, cells):
        return topic
    if not by_columns:
        return None
    for topic, telling in _TELLING.items():
        if (table := table_of(topic, cells)) and table.records:
            has_troops = topic is Topic.FORCES and any(each.troops for each in table.records)
            is_list = topic is Topic.CAMPAIGN and len(table.records) > 1
            if (table.columns & telling or has_troops) and not is_list:
                return topic
    return None


def _table(topic: Topic, cells: Sequence[Cell]) -> Table | None:
    if topic is Topic.CAMPAIGN:
        return table_of(topic, list(keys_apart(cells)))
    return table_of(topic, cells) or (
        relations.grid_of(cells) if topic is Topic.RELATIONS else None
    )


def _fill(draft: Draft, tables: Sequence[Table], name: str) -> Scenario:
    for table in tables:
        if table.unread:
            headings = some((cell.quoted for cell in table.unread), 40)
            draft.notes.append(f"Sheet “{table.sheet}”, headings not understood: {headings}.")
        for cell in table.skipped:
            draft.pass_over(cell)
    scenario = read_campaign(draft, tables, name)
    about_domains = (table for table in tables if table.topic in (Topic.DOMAINS, Topic.RULERS))
    rows = [
        record for table in about_domains for record in table.records if not draft.is_remark(record)
    ]
    for record in rows:
        with draft.trying():
            domains.enter_domain(draft, record)
    draft.check()
    for domain in draft.domains.values():
        with draft.trying():
            domains.check_land(draft, domain)
    draft.check()
    for record in rows:
        for read in (domains.link_domain, forces.read_host, relations.read_own_relations):
            with draft.trying():
                read(draft, record)
    for table in tables:
        if table.topic in _READERS:
            _READERS[table.topic](draft, table)
    draft.check()
    if rows and (others := [each.name for each in draft.domains.values() if each.row is None]):
        draft.notes.append(f"Only on the map, and so with nothing but land: {some(others)}.")
    entries = tuple(map(domains.entry_of, draft.domains.values()))
    return scenario.with_(domains=entries, relations=tuple(draft.relations))
