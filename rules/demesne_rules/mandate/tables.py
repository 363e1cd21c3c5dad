"""The shape of this system's tables."""

from enum import StrEnum
from typing import Literal

from pydantic import NonNegativeInt

from demesne_rules.core.model import Frozen
from demesne_rules.core.tables import Tables
from demesne_rules.core.text import named
from demesne_rules.mandate.traits import ATTRIBUTE_OF, MILITARY

Span = Literal["season", "year", "decade"]


class Mark(StrEnum):
    """A keyword of an action. One that is not external is Internal."""

    EXTERNAL = "external"
    WAR = "war"
    PEACE = "peace"
    ALLY = "ally"
    NOT_ALLY = "not-ally"
    DIPLOMATIC = "diplomatic"
    ESPIONAGE = "espionage"
    TREATY = "treaty"
    SEVERAL = "several"
    COVERT = "covert"


class Entry(Frozen):
    """An action or an Event."""

    name: str
    summary: str
    speed: Span | Literal["instant"]
    event: bool = False
    ability: str = ""
    limit: NonNegativeInt | Literal["Patron"] = 0
    willpower: NonNegativeInt | Literal["Magnitude"] = 0
    against: tuple[str, str] | None = None
    """The Attribute and the Virtue that make up its difficulty."""
    keywords: tuple[Mark, ...] = ()
    duration: NonNegativeInt = 0
    twin: str = ""
    """An action that cannot share a season with this one."""

    @property
    def attribute(self) -> str:
        return ATTRIBUTE_OF.get(self.ability, "")

    @property
    def rolled(self) -> bool:
        return bool(self.ability) or self.event

    @property
    def external(self) -> bool:
        return Mark.EXTERNAL in self.keywords

    @property
    def aimed(self) -> bool:
        return self.external or Mark.SEVERAL in self.keywords

    @property
    def warlike(self) -> bool:
        """An External Military action."""
        return self.external and self.attribute == MILITARY


class Scale(Frozen):
    name: str
    headcount: str
    people: int
    unit: int
    abilities: int
    virtues: int
    limit: int
    wealth: int
    quick: tuple[tuple[int, int], ...]


class Leaning(Frozen):
    attributes: tuple[str, ...]
    abilities: tuple[str, ...]


class Sample(Frozen):
    name: str
    magnitude: int
    attributes: str
    virtues: str
    flaw: str
    abilities: str
    backgrounds: str
    patron: str


class Points(Frozen):
    internal: int
    external: int
    patron: int
    ability: int
    specialty: int
    virtue: int
    willpower: int


class Difficulty(Frozen):
    internal: int
    season: int
    year: int
    decade: int
    savant: int
    ally: int
    spy: int
    surrender: int


class Recovery(Frozen):
    limit: int
    fading: int
    returning: int


class Leaders(Frozen):
    savant: int
    sorcerer: int
    motes: int
    excellencies: dict[str, tuple[str, ...]]


class Living(Frozen):
    standards: tuple[str, ...]


class MandateTables(Tables):
    entries: tuple[Entry, ...]
    calming: Entry
    scales: tuple[Scale, ...]
    influence: tuple[int, ...]
    sources: dict[str, dict[int, int]]
    leanings: dict[str, Leaning]
    samples: tuple[Sample, ...]
    virtue_bounds: tuple[tuple[int, int], ...]
    points: Points
    difficulty: Difficulty
    recovery: Recovery
    leaders: Leaders
    wealth: dict[str, dict[int, int]]
    living: Living
    glossary: dict[str, str]

    @property
    def actions(self) -> list[Entry]:
        return [*(entry for entry in self.entries if not entry.event), self.calming]

    @property
    def events(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.event]

    def entry(self, name: str) -> Entry:
        return named((*self.entries, self.calming), name, "action or Event")

    def magnitude_of(self, people: int) -> int:
        return max(size for size, scale in enumerate(self.scales) if scale.people <= people)
