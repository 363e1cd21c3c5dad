"""The sheets that give the campaign's name, date, calendar and settings."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import Any

from demesne_rules.campaign.scenario import Scenario, new_scenario
from demesne_rules.campaign.scenario.dates import CalendarEntry
from demesne_rules.campaign.scenario.model import OPENINGS
from demesne_rules.campaign.trial import tried
from demesne_rules.campaign.workbook.draft import Draft, checked, items_in, number_in
from demesne_rules.campaign.workbook.headings import Topic
from demesne_rules.campaign.workbook.tables import Cell, Misread, Table
from demesne_rules.engine.calendar import MONTHS, Season
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import folded

_LISTS = ("seasons", "months", "systems")
_DATES = ("date", "year", "season")
_YEAR = re.compile(r"(?:([A-Z]{1,4}) )?(-?\d[\d,]{0,8})(?: ?([^\d\s,][^\d,]*))?")


def keys_apart(cells: Sequence[Cell]) -> Iterator[Cell]:
    """“Year: 1042” in one cell is the same as in two."""
    taken = {(cell.row, cell.column) for cell in cells}
    for cell in cells:
        key, _, value = cell.text.partition(":")
        is_alone = taken.isdisjoint((cell.row, cell.column + step) for step in (-1, 1))
        if value.strip() and is_alone:
            yield cell._replace(text=key)
            yield cell._replace(column=cell.column + 1, text=value.strip())
        else:
            yield cell


def read_campaign(draft: Draft, tables: Sequence[Table], name: str) -> Scenario:
    """With no land or domains yet. `name` is for a campaign that its sheets do not name."""
    cells: dict[str, Cell] = {}
    months = [table for table in tables if table.topic is Topic.MONTHS]
    for table in tables:
        if table.topic is Topic.CAMPAIGN:
            _gather(draft, table, cells)
    scenario = Scenario(name=name)
    with draft.trying():
        for table in months:
            _list_months(table, cells)
        if cells:
            scenario = _scenario(cells, name)
    return scenario


def _gather(draft: Draft, table: Table, cells: dict[str, Cell]) -> None:
    """What stands beyond the values is a remark, unless it goes on with a list, a name a cell."""
    values = table.records[0].cells if table.records else {}
    for key, cell in values.items():
        with draft.trying():
            _put(cells, key, cell)
    for record in table.records[1:]:
        for key, cell in record.cells.items():
            if key in _LISTS and key in values and len(items_in(values[key])) == 1:
                cells[key] = cells[key]._replace(text=f"{cells[key].text}, {cell.text}")
            else:
                draft.pass_over(cell)


def _put(cells: dict[str, Cell], key: str, cell: Cell) -> None:
    if folded(cells.setdefault(key, cell).text) != folded(cell.text):
        first = cells[key]
        raise Misread(
            cell, f"the {key} is {cell.quoted} here, but {first.quoted} in row {first.row}"
        )


def _list_months(table: Table, cells: dict[str, Cell]) -> None:
    """The season beside each month tells when the year begins."""
    rows = [record.cells for record in table.records]
    if gap := next((record for record in table.records if len(record.cells) < 2), None):
        raise Misread(gap.start, "give each month its name and its season")
    names = rows[0]["month"]._replace(text=", ".join(row["month"].text for row in rows))
    _put(cells, "months", names)
    calendar = _calendar({key: cells[key] for key in cells.keys() & {"seasons"}}, names)
    seasons = [calendar.season_called(row["season"].text) for row in rows]
    if None in seasons:
        cell = rows[seasons.index(None)]["season"]
        raise Misread(cell, f"{cell.quoted} is no season; name your own in a Seasons row")
    leading = len(list(takewhile(seasons[0].__eq__, seasons)))
    first = (3 * list(Season).index(seasons[0] or Season.FALL) + 3 - min(3, leading)) % 12
    for number, (row, season) in enumerate(zip(rows, seasons, strict=True)):
        if season is not list(Season)[(first + number) % 12 // 3]:
            raise Misread(row["season"], "the rules need three months in each season, in order")
    if autumn := next((r["season"] for r in rows if folded(r["season"].text) == "autumn"), None):
        cells.setdefault("seasons", autumn._replace(text="Spring, Summer, Autumn, Winter"))
    cells.setdefault("new_year", rows[0]["season"]._replace(text=MONTHS[first]))


def _calendar(cells: dict[str, Cell], row: Cell) -> CalendarEntry:
    names = {key: cell.text for key, cell in cells.items() if key in CalendarEntry.model_fields}
    return checked(CalendarEntry, names, cells, cells.get("months", row))


def _scenario(cells: dict[str, Cell], name: str) -> Scenario:
    row = next(iter(cells.values()))
    calendar = _calendar(cells, row)
    for cell in [cells.pop(key) for key in _DATES if key in cells]:
        for key, text in _date(cell, calendar):
            _put(cells, key, cell._replace(text=text))
    values: dict[str, Any] = {"name": name, "calendar": _calendar(cells, row)}
    values |= {k: c.text for k, c in cells.items() if k in Scenario.model_fields and k != "systems"}
    scenario = checked(Scenario, values, cells, row)
    for key, cell in cells.items():
        try:
            scenario = _with_setting(scenario, key, cell)
        except Refusal as refusal:
            raise Misread(cell, str(refusal).removeprefix("settings.")) from None
    _try_the_opening(scenario, cells)
    return scenario


def _try_the_opening(scenario: Scenario, cells: dict[str, Cell]) -> None:
    """Only its system can judge a word such as the weather, so each is tried by itself."""
    given = [key for part in OPENINGS for key in part.model_fields if key in cells]
    for key in given:
        try:
            tried(scenario.with_(**{other: None for other in given if other != key}))
        except Refusal as refusal:
            raise Misread(cells[key], str(refusal)) from None


def _with_setting(scenario: Scenario, key: str, cell: Cell) -> Scenario:
    group, _, setting = key.partition(".")
    if key == "systems":
        return new_scenario(None, scenario, cell.text)
    if setting:
        chosen = scenario.settings.get(group, {}) | {setting: number_in(cell).lower()}
        scenario = scenario.with_(settings=scenario.settings | {group: chosen})
        scenario.chosen_settings()
    return scenario


def _date(cell: Cell, calendar: CalendarEntry) -> Iterator[tuple[str, str]]:
    """The parts of “1042”, “late spring” or “Thaw, week 3, 1042 AC”."""
    text = " ".join(cell.text[:200].replace("−", "-").split())

    def among(names: Iterable[str]) -> str:
        return "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)"

    for key, pattern in (
        ("month", f"({among(calendar.months)})"),
        ("season", f"({among([*calendar.seasons, *Season, 'autumn'])})"),
        ("month", r"(early|mid|late)-?"),
        ("week", r"week (\d{1,2})"),
    ):
        if found := re.search(rf"(?<!\w){pattern}(?!\w)", text, re.IGNORECASE):
            text = f"{text[: found.start()]} {text[found.end() :]}"
            yield key, found[1]
    words = re.sub(r"(?i)\b(year|of)\b|[()]|-(?!\d)|,(?!\d{3}\b)", " ", text).split()
    if words:
        if (year := _YEAR.fullmatch(" ".join(words))) is None:
            raise Misread(cell, f"{cell.quoted} is no date; write it like Spring, week 3, 1042")
        yield "year", year[2].replace(",", "")
        if era := year[3] or year[1]:
            yield "era", era
