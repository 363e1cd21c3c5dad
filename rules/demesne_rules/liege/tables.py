"""The shape of this system's tables."""

from pydantic import PositiveInt

from demesne_rules.core.dice import DiceText
from demesne_rules.core.model import Frozen
from demesne_rules.core.reports import Tone
from demesne_rules.core.tables import Row, Table, Tables


class SeasonRow(Row):
    name: str
    next: DiceText
    tone: Tone = "plain"


class WeatherRow(SeasonRow):
    news: tuple[str, ...]


class PopulationRow(Row):
    name: str
    percent: int


class PerArm(Frozen):
    foot: int
    horse: int
    wagons: int


class LiegeTables(Tables):
    weather: Table[WeatherRow]
    harvest: Table[SeasonRow]
    population: Table[PopulationRow]
    people_per_score: PositiveInt
    forage_per_score: int
    forages_per_hex: int
    forage_miles: int
    forage_miles_with_horse: int
    carries: PerArm
