"""The shape of this system's tables."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from demesne_rules.engine.model import Frozen
from demesne_rules.engine.tables.entries import Few, Label, Leeway, Prose, Some
from demesne_rules.engine.tables.shapes import Keyed, Tables
from demesne_rules.engine.words.text import listed, named, with_article
from demesne_rules.systems.mandate.nations.traits import (
    ABILITIES,
    ATTRIBUTE_OF,
    ATTRIBUTES,
    LEGENDARY,
    MILITARY,
    MOST_MAGNITUDE,
    VIRTUES,
    TraitList,
)


def _among(names: Sequence[str]) -> AfterValidator:
    def check(name: str) -> str:
        if name.title() not in names:
            raise ValueError(f"use {listed(names, 'or')}")
        return name.title()

    return AfterValidator(check)


Attribute = Annotated[str, _among(ATTRIBUTES)]
Virtue = Annotated[str, _among(VIRTUES)]
Magnitude = Annotated[int, Field(ge=0, le=MOST_MAGNITUDE)]
Price = Annotated[int, Field(ge=1, le=20)]
Modifier = Annotated[int, Field(ge=-10, le=10)]
Wealth = Annotated[int, Field(ge=0, le=LEGENDARY)]
_EACH_RATING = Field(min_length=LEGENDARY + 1, max_length=LEGENDARY + 1)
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


class Entry(Keyed):
    """An action or an Event. What it does is in code, which finds it by its fixed fields."""

    name: Annotated[str, Leeway.FIXED]
    summary: Prose
    speed: Literal[Span, "instant"]
    event: Annotated[bool, Leeway.FIXED] = False
    ability: Annotated[str, Leeway.FIXED] = ""
    limit: Few | Literal["Patron"] = 0
    willpower: Few | Literal["Magnitude"] = 0
    against: tuple[Attribute, Virtue] | None = None
    """The Attribute and the Virtue that make up its difficulty."""
    keywords: Annotated[tuple[Mark, ...], Leeway.FIXED] = ()
    duration: Annotated[int, Field(ge=1, le=50)] = 0
    twin: Annotated[str, Leeway.FIXED] = ""
    """An action that cannot share a season with this one."""

    @model_validator(mode="after")
    def _rolls_against_something(self) -> Self:
        if bool(self.ability) != bool(self.against):
            raise ValueError("it has “against” if, and only if, it rolls an Ability")
        return self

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


class Scale(Keyed):
    name: Label
    headcount: Label
    people: Annotated[int, Field(ge=0, le=10**12)]
    unit: Annotated[int, Field(ge=0, le=100)]
    abilities: Annotated[int, Field(ge=0)]
    virtues: Annotated[int, Field(ge=0)]
    limit: Annotated[int, Field(ge=0, le=9)]
    wealth: Wealth
    quick: Some[tuple[Annotated[int, Field(ge=0, le=len(ABILITIES))], Few]]

    @model_validator(mode="after")
    def _quick_spends_every_dot(self) -> Self:
        if (dots := sum(count * each for count, each in self.quick)) != self.abilities:
            raise ValueError(f"quick places {dots} dots, so abilities must be {dots} too")
        return self


class Leaning(Frozen):
    attributes: Some[Attribute]
    abilities: Some[Annotated[str, _among(ABILITIES)]]


class Sample(Keyed):
    name: str
    magnitude: Magnitude
    attributes: TraitList
    virtues: TraitList
    flaw: Virtue
    abilities: TraitList
    backgrounds: Annotated[str, Field(max_length=200)]
    patron: Annotated[str, Leeway.FIXED]


class Points(Frozen):
    internal: Price
    external: Price
    patron: Price
    ability: Price
    specialty: Price
    virtue: Price
    willpower: Price


class Difficulty(Frozen):
    internal: Modifier
    season: Modifier
    year: Modifier
    decade: Modifier
    savant: Modifier
    ally: Modifier
    spy: Modifier
    surrender: Modifier


class Recovery(Frozen):
    limit: Few
    fading: Few
    returning: Few


class Leaders(Frozen):
    savant: Annotated[int, Field(ge=0, le=12)]
    sorcerer: Annotated[int, Field(ge=0, le=18)]
    motes: Price
    die_motes: Price
    success_motes: Price
    excellencies: dict[str, Some[Label]]


class Living(Frozen):
    standards: Annotated[tuple[Prose, ...], _EACH_RATING]


class Caretaking(Frozen):
    dots_guarded: Annotated[int, Field(ge=0, le=10)]
    most_limit: Annotated[int, Field(ge=0, le=9)]
    limit_to_calm: Annotated[int, Field(ge=1, le=10)]
    least_willpower: Annotated[int, Field(ge=0, le=10)]


class Rivalry(Frozen):
    chance: Annotated[int, Field(ge=0, le=100)]
    war_chance: Annotated[int, Field(ge=0, le=100)]
    most_limit: Annotated[int, Field(ge=0, le=9)]
    attack_limit: Annotated[int, Field(ge=0, le=9)]
    willpower_kept: Annotated[int, Field(ge=0, le=10)]


class MandateTables(Tables):
    section = "mandate"

    entries: tuple[Entry, ...]
    calming: Entry
    scales: tuple[Scale, ...]
    influence: Annotated[
        tuple[Annotated[int, Field(ge=0, le=1_000_000)], ...], Field(min_length=5, max_length=21)
    ]
    sources: dict[str, dict[int, Magnitude]]
    leanings: dict[str, Leaning]
    samples: tuple[Sample, ...]
    virtue_bounds: Annotated[tuple[tuple[Annotated[Few, Field(ge=1)], Few], ...], _EACH_RATING]
    points: Points
    difficulty: Difficulty
    recovery: Recovery
    caretaker: Caretaking
    rivalry: Rivalry
    leaders: Leaders
    wealth: dict[str, dict[int, Wealth]]
    living: Living
    glossary: dict[str, Prose]

    @model_validator(mode="after")
    def _every_nation_can_be_built(self) -> Self:
        people = [scale.people for scale in self.scales]
        if people[0] or people != sorted(people):
            raise ValueError("in scales, people must start from 0 and rise")
        room = min(len(VIRTUES) * (most - free) for free, most in self.virtue_bounds)
        for size, scale in enumerate(self.scales):
            if scale.virtues > room:
                raise ValueError(
                    f"virtue_bounds leave no room for the virtues of {with_article(scale.name)}"
                )
            if sum(dots for count, dots in scale.quick if count) > size:
                raise ValueError(
                    f"quick can give {with_article(scale.name)} at most {size} in an Ability"
                )
        return self

    @property
    def actions(self) -> list[Entry]:
        return [*(entry for entry in self.entries if not entry.event), self.calming]

    @property
    def events(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.event]

    def entry(self, name: str) -> Entry:
        entries = (*self.entries, self.calming)
        for entry in entries:
            if entry.name == name:
                return entry
        return named(entries, name, "action or Event")

    def magnitude_of(self, people: int) -> int:
        return max(size for size, scale in enumerate(self.scales) if scale.people <= people)
