"""The shape of this system's tables."""

from enum import StrEnum
from itertools import pairwise
from typing import Annotated, Literal, Self

from pydantic import Field, field_validator, model_validator

from demesne_rules.engine.dice import read_dice
from demesne_rules.engine.model import Frozen
from demesne_rules.engine.tables.entries import (
    Divisor,
    Few,
    InSix,
    Label,
    OpenRows,
    Percent,
    Some,
    Wording,
    blanks,
)
from demesne_rules.engine.tables.shapes import Keyed, Row, Table, Tables
from demesne_rules.engine.words.text import with_article
from demesne_rules.realm.land.hexes import HAMLET_LIMIT, FortKind, Location, Settlement, Terrain

Hundred = Annotated[int, Field(ge=1, le=100)]
Troops = tuple[Hundred, Literal["squad", "regiment", "company"]]
Worth = Annotated[int, Field(ge=1, le=100_000_000)]
"""In d."""
# A deck never deals one card twice running, so it needs a second.
_DECK = Field(min_length=2)


class RoadKind(StrEnum):
    PLAIN = "road"
    OVER_WATER = "bridge"
    DIFFICULT = "hard road"


class Plan(Frozen):
    price: Worth
    clock: Hundred


class FortPlan(Plan):
    influence: Few
    least: Troops
    most: Troops


class SettlementPlan(Plan):
    needs: Annotated[int, Field(ge=0, le=100)]
    zone: Annotated[int, Field(ge=0, le=32)]
    production: Worth


class Level(Keyed):
    key = "number"

    number: int
    land: Location
    needs: tuple[Annotated[int, Field(ge=0, le=100)], Settlement]
    people: Annotated[int, Field(ge=0, le=10_000_000)]
    labor: Annotated[int, Field(ge=0, le=1_000_000_000)]
    odds: Annotated[tuple[Annotated[InSix, Field(ge=1)], ...], Field(max_length=5)]

    def __str__(self) -> str:
        return f"D{self.number}"


class Prompt(Keyed):
    key = "title"

    title: Label
    text: Annotated[Wording, blanks("fort", "place")]


class Menace(Prompt):
    kind: Literal["monster", "disaster", "invasion"]


class FoeSize(Frozen):
    monster_cr: Annotated[int, Field(ge=0, le=30)] = 3
    invaders: Annotated[int, Field(ge=1, le=100_000)] = 30


class HoldingsTables(Tables):
    section = "holdings"

    difficult: Annotated[tuple[Terrain, ...], Field(max_length=len(Terrain))]
    maintenance_percent: Hundred
    forts: dict[FortKind, FortPlan]
    penalties: dict[Location, tuple[Few, Few, Few]]
    hazard: Table[Row]

    laborer_works: Divisor
    hamlet_people: Annotated[int, Field(ge=0, le=10_000)]
    retirement_level: Hundred
    levels: tuple[Level, ...]
    settlements: dict[Settlement, SettlementPlan]
    roads: dict[RoadKind, Plan]

    raid_deaths_percent: Percent
    garrison_saves_in_6: InSix
    short_garrison_saves_in_6: InSix
    foes: dict[FortKind, FoeSize]
    threats: Annotated[OpenRows[Menace], _DECK]
    crises: Annotated[OpenRows[Prompt], _DECK]
    discoveries: Annotated[OpenRows[Prompt], _DECK]
    finished: dict[str, Annotated[Some[Annotated[Wording, blanks("place")]], _DECK]]

    @field_validator("hazard")
    @classmethod
    def _is_one_die(cls, hazard: Table[Row]) -> Table[Row]:
        dice, locality = read_dice(hazard.dice), hazard["locality"].span
        if not hazard.dice.lower().endswith(f"d{dice.sides}") or dice.number != 1:
            raise ValueError("its dice must be one plain die, such as d12")
        if locality[0] < 1 or locality[1] > dice.sides:
            raise ValueError("locality must lie on the die, or no project could be finished")
        return hazard

    @field_validator("forts")
    @classmethod
    def _larger_costs_more(cls, forts: dict[FortKind, FortPlan]) -> dict[FortKind, FortPlan]:
        for (smaller, low), (larger, high) in pairwise(forts.items()):
            if high.price <= low.price:
                raise ValueError(
                    f"{with_article(larger)} must cost more than {with_article(smaller)}, "
                    "to be built on one"
                )
        return forts

    @model_validator(mode="after")
    def _can_be_climbed(self) -> Self:
        first, *higher = self.levels
        if first.needs[0] or not all(level.needs[0] for level in higher):
            raise ValueError("in levels, 0 must need no settlement, and each other at least one")
        if len(higher[-1].odds) < 5:
            raise ValueError("in levels, the highest needs odds for all 5 rarities")
        if self.settlements[Settlement.VILLAGE].needs > HAMLET_LIMIT:
            raise ValueError(f"a village can need at most {HAMLET_LIMIT} hamlets, as in a full hex")
        return self

    @property
    def worst_penalty(self) -> int:
        return max(map(max, self.penalties.values()))
