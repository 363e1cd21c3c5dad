"""The shape of this system's tables."""

from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt, PositiveInt

from demesne_rules.core.dice import DiceText
from demesne_rules.core.land import Terrain
from demesne_rules.core.model import Frozen
from demesne_rules.core.reports import Tone
from demesne_rules.core.tables import Row, Table, Tables

Wordings = Annotated[tuple[str, ...], Field(min_length=1)]
Deed = Literal["forage", "recruit", "torch"]


class ToldRow(Row):
    name: str
    tone: Tone = "plain"
    news: Wordings


class SeasonRow(ToldRow):
    next: DiceText


class PopulationRow(ToldRow):
    percent: int


class Burden(Frozen):
    unrest: NonNegativeInt
    penalty: NonNegativeInt


class Sickness(Frozen):
    longest_chain: PositiveInt
    percent_per_marker: NonNegativeInt
    abates: DiceText
    quarantine_unrest: NonNegativeInt


class LiegeTables(Tables):
    weather: Table[SeasonRow]
    harvest: Table[SeasonRow]
    population: Table[PopulationRow]
    plague: Table[Row]
    plague_spread: Table[Row]
    sickness: Sickness
    burdens: dict[Deed, Burden]
    people_per_score: PositiveInt
    forage_per_score: int
    forages_per_hex: int
    forage_miles: int
    forage_miles_with_horse: int
    supplies_per_gp: PositiveInt
    muster_weeks: PositiveInt
    good_country: tuple[Terrain, ...]
    horse_percent: NonNegativeInt
    wagon_percent: NonNegativeInt
    road_pace: PositiveInt
    field_pace: PositiveInt
    low_days: NonNegativeInt
    hunger: DiceText
    news: dict[str, Wordings]
