"""The shape of this system's tables."""

from enum import StrEnum
from fractions import Fraction

from demesne_rules.core.dice import DiceText
from demesne_rules.core.model import Frozen
from demesne_rules.core.money import Gold
from demesne_rules.core.tables import Ladder, Row, Table, Tables

LOWEST_SCORE = 1
HIGHEST_SCORE = 500


class Title(StrEnum):
    BARON = "baron"
    VISCOUNT = "viscount"
    COUNT = "count"
    MARQUIS = "marquis"
    DUKE = "duke"
    ARCHDUKE = "archduke"
    PRINCE = "prince"
    KING = "king"
    EMPEROR = "emperor"


class Rank(Frozen):
    holiday: Gold


class Band(Row):
    name: str
    mood: str
    income: Fraction = Fraction(1)
    afield: Fraction | None = None
    tax: Fraction = Fraction(1)
    monthly_loss: int = 0
    slump_in_6: int = 0
    floor: int = LOWEST_SCORE
    ceiling: int = HIGHEST_SCORE
    next_check: int = 0

    def __str__(self) -> str:
        return f"{self.id}, {self.name}"


class GrowthRow(Row):
    percent: int


class CountRow(Row):
    count: int


class DominionTables(Tables):
    standard_income: Gold
    normal_tax: Gold
    salt_tax: Fraction
    tithe: Fraction
    titles: dict[Title, Rank]
    growth: Ladder[GrowthRow]
    resource_count: Table[CountRow]
    base_confidence: DiceText
    ability_scores: DiceText
    monthly_cap: int
    item_cap: int
    bands: Ladder[Band]
