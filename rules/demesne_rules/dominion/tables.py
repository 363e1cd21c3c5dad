"""The shape of this system's tables."""

from enum import StrEnum
from fractions import Fraction
from typing import Literal

from demesne_rules.core.dice import DiceText
from demesne_rules.core.model import Frozen
from demesne_rules.core.money import Gold
from demesne_rules.core.tables import Ladder, Row, Table, Tables
from demesne_rules.core.text import with_article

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
    CROWN_PRINCE = "crown prince"
    KING = "king"
    EMPEROR = "emperor"

    @property
    def rank(self) -> int:
        return tuple(Title).index(self)

    @property
    def princely(self) -> bool:
        return self in (Title.PRINCE, Title.CROWN_PRINCE)

    @property
    def shown(self) -> str:
        return self.value.title()

    @property
    def one(self) -> str:
        """“a Duke”, “an Archduke”."""
        return with_article(self.shown)


class Alignment(StrEnum):
    LAWFUL = "lawful"
    NEUTRAL = "neutral"
    CHAOTIC = "chaotic"


class Rank(Frozen):
    holiday: Gold
    visit: Gold = 0
    dominion: str
    address: str
    appoints: Title | None = None


class Band(Row):
    name: str
    mood: str
    income: Fraction = Fraction(1)
    afield: Fraction | None = None
    tax: Fraction = Fraction(1)
    spy_found: int = 0
    disaster_averted: int = 0
    militia: Fraction = Fraction(0)
    clans_aid: int = 0
    lawless: int = 0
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


Reaction = Literal["V", "U", "A", "F"]


class RemovalRow(Row):
    reactions: tuple[Reaction, Reaction, Reaction, Reaction]


class EventRow(Frozen):
    name: str
    chance: int
    in_desert: int | None = None
    on_river: int | None = None
    kind: Literal["disaster", "bad", "good"] | None = None
    effect: (
        Literal[
            "harm",
            "market",
            "boom",
            "resource lost",
            "resource found",
            "route lost",
            "route found",
            "official",
            "uprising",
            "spies",
            "guest",
            "ambush",
        ]
        | None
    ) = None
    percent: int = 0
    needs: Literal["sea", "mountains", "resource", "route", "no liege"] | None = None
    asks: bool = False
    news: tuple[str, ...]


class DominionTables(Tables):
    standard_income: Gold
    normal_tax: Gold
    highest_tax: Gold
    salt_tax: Fraction
    tithe: Fraction
    steward_threshold: Gold
    church_holiday: Gold
    kings_holiday: Gold
    retinue_day: Gold
    prince_day: Gold
    duty_visits: int
    families_a_soldier: int

    titles: dict[Title, Rank]
    reaction_chance: dict[Alignment, int]
    removal: Ladder[RemovalRow]

    growth: Ladder[GrowthRow]
    resource_count: Table[CountRow]

    base_confidence: DiceText
    ability_scores: DiceText
    monthly_cap: int
    item_cap: int
    trouble: int
    reaction: int
    bands: Ladder[Band]

    natural: tuple[EventRow, ...]
    unnatural: tuple[EventRow, ...]
    lawless: EventRow
    events_a_year: DiceText
    disaster_deaths_percent: DiceText
    disaster_loss: Fraction
    minor_loss: Fraction
    boom_months: int
    spy_agents: DiceText
    guest_days: DiceText
    guest_retinue: DiceText
    guest_titles: tuple[Title, ...]
    lawless_troops_percent: DiceText

    @property
    def events(self) -> tuple[EventRow, ...]:
        return self.natural + self.unnatural

    def event(self, name: str) -> EventRow:
        return next(row for row in (*self.events, self.lawless) if row.name == name)
