"""A figure: one description of a number, for the sheet, for /domain why and for /dm adjust."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import NamedTuple

from demesne_rules.engine.system import Slot
from demesne_rules.engine.words.reports import Line, Section
from demesne_rules.engine.world import World
from demesne_rules.realm.books.dials import Number
from demesne_rules.realm.domains.candidates import Group
from demesne_rules.realm.domains.domains import Domain


@dataclass(slots=True)
class Figure(Number):
    inputs: Sequence[Line] | Callable[[], Iterable[Line]] = ()
    """A function, if they are work that a sheet should not do."""
    _: KW_ONLY
    label: str = ""
    """What its line calls it, if not by its name."""
    reads: str | None = None
    """Its value as its line gives it, if not bare: “3 of 10”."""
    note: str = ""
    beside: Callable[[], Iterable["Figure"]] = tuple
    """The figures that share its line. A sheet never asks for them."""
    on_sheet: bool = True
    minor: bool = False
    """Left out of lists, and suggested last."""

    @property
    def line(self) -> Line:
        value = self.shown if self.reads is None else self.reads
        return Line(self.label or self.name, value, self.note)

    @property
    def working(self) -> list[Line]:
        inputs = self.inputs() if callable(self.inputs) else self.inputs
        return [Line(self.name, self.shown, self.note), *inputs]


def lines_of(entries: Iterable[Figure | Line]) -> list[Line]:
    return [
        entry if isinstance(entry, Line) else entry.line
        for entry in entries
        if isinstance(entry, Line) or entry.on_sheet
    ]


OFF_THE_SHEET = None


class Part(NamedTuple):
    """A section of a sheet. One that is off the sheet holds a generator, which no sheet runs."""

    heading: str | None
    entries: Iterable[Figure | Line]
    """A bare line is a remark, with no value to explain."""


def sections_of(parts: Iterable[Part]) -> list[Section]:
    return [Section(head, lines_of(entries)) for head, entries in parts if head is not None]


class Chapter(NamedTuple):
    heading: str
    """In the list of figures."""
    parts: Callable[[World, Domain], Iterable[Part]]
    closing: bool = False
    """Whether the sheet shows it after the systems' chapters."""


FIGURES = Slot[Chapter]()
"""A system's figures. A sheet reads them from the court's view, and the DM from the whole world."""

BRIEFINGS = Slot[Callable[[World, Domain, Group | None], Iterable[Figure | Line]]]()
"""What a ruler should know before choosing from a group of orders or, with None, at a glance."""
