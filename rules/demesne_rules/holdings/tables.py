"""The shape of this system's tables."""

from enum import StrEnum
from typing import Literal

from pydantic import NonNegativeInt, PositiveInt

from demesne_rules.core.land import FortKind, Location, Settlement, Terrain
from demesne_rules.core.model import Frozen
from demesne_rules.core.tables import Row, Table, Tables

Troops = tuple[PositiveInt, Literal["squad", "regiment", "company"]]


class RoadKind(StrEnum):
    PLAIN = "road"
    OVER_WATER = "bridge"
    DIFFICULT = "hard road"


class Plan(Frozen):
    price: PositiveInt
    clock: PositiveInt


class FortPlan(Plan):
    influence: NonNegativeInt
    least: Troops
    most: Troops


class SettlementPlan(Plan):
    needs: NonNegativeInt
    zone: NonNegativeInt
    production: PositiveInt


class Level(Frozen):
    number: int
    land: Location
    needs: tuple[NonNegativeInt, Settlement]
    people: NonNegativeInt
    labor: NonNegativeInt
    odds: tuple[int, ...]

    def __str__(self) -> str:
        return f"D{self.number}"


class Prompt(Frozen):
    title: str
    text: str


class Menace(Prompt):
    kind: Literal["monster", "disaster", "invasion"]


class HoldingsTables(Tables):
    difficult: tuple[Terrain, ...]
    upkeep_percent: PositiveInt
    forts: dict[FortKind, FortPlan]
    penalties: dict[Location, tuple[int, int, int]]
    hazard: Table[Row]

    laborer_works: PositiveInt
    hamlet_people: NonNegativeInt
    retirement_level: PositiveInt
    levels: tuple[Level, ...]
    settlements: dict[Settlement, SettlementPlan]
    roads: dict[RoadKind, Plan]

    raid_deaths_percent: NonNegativeInt
    threats: tuple[Menace, ...]
    crises: tuple[Prompt, ...]
    discoveries: tuple[Prompt, ...]
    finished: dict[str, tuple[str, ...]]

    @property
    def worst_penalty(self) -> int:
        return max(map(max, self.penalties.values()))
