"""What the sheets have said so far, and the cell that said each thing."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from demesne_rules.campaign.scenario import ForceEntry, WorkEntry
from demesne_rules.campaign.workbook.tables import Cell, Misread, Record
from demesne_rules.engine.refusal import Refusal, faults_of
from demesne_rules.engine.words.text import folded, loose, named, read_count, some
from demesne_rules.maps.formats.plots import Plot
from demesne_rules.realm.diplomacy.entries import RelationEntry, Relations
from demesne_rules.realm.domains.domains import DOMAIN_LIMIT
from demesne_rules.realm.land.grid import HexId, read_place
from demesne_rules.realm.land.hexes import Terrain

M = TypeVar("M", bound=BaseModel)

_FAULTS_SHOWN = 5
_UNIT = re.compile(r"(?<=\d) ?(xp|men|troops|supplies|months?|miles?|families|people)$", re.I)


@dataclass
class DomainDraft:
    name: str
    row: Cell | None = None
    """None if only the map names it."""
    values: dict[str, Any] = field(default_factory=dict)
    """As a scenario's file would have them."""
    cells: dict[str, Cell] = field(default_factory=dict)
    forces: list[ForceEntry] = field(default_factory=list)
    works: list[WorkEntry] = field(default_factory=list)


class Draft:
    def __init__(self, plots: Iterable[Plot]) -> None:
        self.plots = {plot.hex: plot for plot in plots}
        self.domains: dict[str, DomainDraft] = {}
        self.land: dict[str, list[HexId]] = defaultdict(list)
        """The hexes of each domain, by its folded name."""
        self.relations: list[RelationEntry] = []
        self.related = Relations()
        self.notes: list[str] = []
        self._faults: list[str] = []
        self._readings: dict[str, None] = {}
        self._passed: dict[str, list[str]] = defaultdict(list)
        self._places: dict[str, list[Plot]] = defaultdict(list)
        for plot in self.plots.values():
            if plot.name:
                self._places[loose(plot.name)].append(plot)
            if plot.domain:
                self.domains.setdefault(folded(plot.domain), DomainDraft(plot.domain))
                self.land[folded(plot.domain)].append(plot.hex)

    @contextmanager
    def trying(self) -> Iterator[None]:
        """A fault ends the work on its row, and the others are still checked."""
        try:
            yield
        except Misread as fault:
            self._faults.append(str(fault))
            if len(self._faults) > 20 * _FAULTS_SHOWN:
                self.check()

    def check(self) -> None:
        if self._faults:
            more = len(self._faults) - _FAULTS_SHOWN
            rest = [f"And at least {more:,} more."] if more > 0 else []
            raise Refusal("\n".join(["Nothing was made.", *self._faults[:_FAULTS_SHOWN], *rest]))

    def read_as(self, cell: Cell, meaning: str) -> None:
        if loose(cell.text).removesuffix("s") != loose(meaning).removesuffix("s"):
            self._readings[f"{cell.quoted} as {meaning}"] = None

    def is_remark(self, record: Record) -> bool:
        """A row of one cell that names no domain. It is noted as not read."""
        if len(record.cells) > 1 or record.troops or folded(record.start.text) in self.domains:
            return False
        self.pass_over(record.start)
        return True

    def pass_over(self, cell: Cell) -> None:
        self._passed[cell.sheet].append(f"{cell.quoted} in row {cell.row}")

    def all_notes(self) -> list[str]:
        readings = [f"I read {some(self._readings, 40)}."] if self._readings else []
        passed = (f"Sheet “{s}”, not read: {some(cells)}." for s, cells in self._passed.items())
        return [*dict.fromkeys(self.notes), *passed, *readings]

    def enter(self, cell: Cell, name: str) -> DomainDraft:
        """The domain that a row is about, which may be new."""
        if folded(name) not in self.domains:
            for domain in self.domains.values():
                if loose(domain.name) == loose(name):
                    return domain
            if len(self.domains) >= DOMAIN_LIMIT:
                raise Refusal(f"{cell.place}: a campaign holds at most {DOMAIN_LIMIT} domains.")
        return self.domains.setdefault(folded(name), DomainDraft(name))

    def domain(self, cell: Cell) -> DomainDraft:
        """The one that the cell names, by its own name or its ruler's."""
        for spelling in (cell.text, cell.text.rstrip(".")):
            if domain := self.domains.get(folded(spelling)):
                return domain
        name, every = loose(cell.text), self.domains.values()
        ruled = [each for each in every if loose(each.values.get("ruler", "")) == name]
        try:
            domain = ruled[0] if len(ruled) == 1 else named(every, cell.text, "domain")
        except Refusal as refusal:
            raise Misread(cell, str(refusal)) from None
        self.read_as(cell, domain.name)
        return domain

    def plot(self, cell: Cell) -> Plot:
        """The hex that the cell gives, by its number or its name."""
        if len(places := self._places.get(loose(cell.text), [])) > 1:
            raise Misread(cell, f"several hexes are called {cell.quoted}; give its number")
        if places:
            return self.plots[places[0].hex]
        # As in “Oakby (0304)”.
        number = re.search(r"(?<![\d.,])\d{4}(?![\d.,])", cell.text)
        try:
            key = read_place(number[0] if number else cell.text).id
        except ValueError:
            cause = f"{cell.quoted} is no hex number or name on the map"
            advice = "" if self._places else ", whose names belong in a column headed Name"
            raise Misread(cell, cause + advice) from None
        if re.fullmatch(r"\d+\.[1-9]", cell.text) and read_place(f"{cell.text}0").id in self.plots:
            raise Misread(cell, f"{cell.quoted} may have lost a final zero; write it like 0110")
        if key not in self.plots:
            raise Misread(cell, f"the map has no hex {key}")
        return self.plots[key]

    def dry_plot(self, cell: Cell) -> Plot:
        if (plot := self.plot(cell)).terrain is Terrain.WATER:
            raise Misread(cell, f"hex {plot.hex} is open water")
        return plot


def number_in(cell: Cell) -> str:
    """Without a unit after it, or the long tail of a formula's result."""
    text = _UNIT.sub("", cell.text)
    return f"{Decimal(text):.2f}" if re.fullmatch(r"\d{1,15}\.\d{4,20}", text) else text


def count_in(cell: Cell) -> int:
    try:
        return read_count(number_in(cell))
    except ValueError as error:
        raise Misread(cell, str(error)) from None


def items_in(cell: Cell) -> list[Cell]:
    """Of a list. The comma in 1,200 parts nothing."""
    texts = re.split(r"[;\n]|(?<!\d),|,(?!\d{3}(?!\d))", cell.text)
    return [cell._replace(text=text.strip()) for text in texts if text.strip()]


def checked(kind: type[M], values: Mapping[str, Any], cells: Mapping[str, Cell], row: Cell) -> M:
    """By the scenario's own model, whose fault is laid at the cell that gave the value."""
    try:
        return kind.model_validate(values)
    except ValidationError as error:
        place, cause, _ = faults_of(error)[0]
        keys = [*reversed(place.split(".")), cause.partition(":")[0]]
        key = next((key for key in keys if key in cells), None)
        if key is None:
            raise Misread(row, cause) from None
        cause = cause.removeprefix(f"{key}: ")
        raise Misread(cells[key], f"{key.replace('_', ' ')}: {cause}") from None
