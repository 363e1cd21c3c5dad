"""The shape of this system's tables."""

from enum import StrEnum
from fractions import Fraction
from typing import Annotated, Literal, Self

from pydantic import Field, field_validator, model_validator

from demesne_rules.engine.dice import DiceText, read_dice
from demesne_rules.engine.model import Frozen
from demesne_rules.engine.money import GP, Gold
from demesne_rules.engine.tables.entries import (
    Divisor,
    Few,
    InSix,
    Label,
    Leeway,
    OpenRows,
    Percent,
    Price,
    Prose,
    Rate,
    Share,
    Some,
    Wording,
    blanks,
    costing,
    share_up_to,
    totalling,
)
from demesne_rules.engine.tables.shapes import Keyed, Ladder, NoSuchRow, Row, Table, Tables
from demesne_rules.engine.words.text import folded, with_article

LOWEST_SCORE = 1
HIGHEST_SCORE = 500

Score = Annotated[int, Field(ge=LOWEST_SCORE, le=HIGHEST_SCORE)]
Points = Annotated[int, Field(ge=0, le=HIGHEST_SCORE)]
Factor = Annotated[Fraction, share_up_to(5)]
Tax = Annotated[Gold, costing(0, 100 * GP)]
PercentRoll = Annotated[DiceText, totalling(0, 100)]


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
    holiday: Rate
    visit: Price = 0
    dominion: Label
    address: Label
    appoints: Title | None = None


class Band(Row):
    name: Label
    mood: Prose
    income: Factor = Fraction(1)
    afield: Factor | None = None
    tax: Factor = Fraction(1)
    spy_found: Percent = 0
    disaster_averted: Percent = 0
    militia: Share = Fraction(0)
    clans_aid: Percent = 0
    lawless: Few = 0
    monthly_loss: Points = 0
    slump_in_6: InSix = 0
    floor: Score = LOWEST_SCORE
    ceiling: Score = HIGHEST_SCORE
    next_check: Points = 0

    def __str__(self) -> str:
        return f"{self.id}, {self.name}"


class GrowthRow(Row):
    percent: Annotated[int, Field(ge=0, le=50)]


class CountRow(Row):
    count: Few


Reaction = Literal["V", "U", "A", "F"]


class RemovalRow(Row):
    reactions: tuple[Reaction, Reaction, Reaction, Reaction]


class EventRow(Keyed):
    name: Label
    chance: Percent
    in_desert: Annotated[int, Field(ge=1, le=100)] | None = None
    on_river: Annotated[int, Field(ge=1, le=100)] | None = None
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
    percent: Annotated[int, Field(ge=-100, le=500)] = 0
    needs: Literal["sea", "mountains", "resource", "route", "no liege"] | None = None
    asks: bool = False
    deadly: bool = False
    """It threatens the ruler's life, which only the DM can take."""
    raid: bool = False
    """A watchtower in the region lessens its harm."""
    news: Some[Annotated[Wording, blanks("region")]]

    @model_validator(mode="after")
    def _has_what_it_acts_on(self) -> Self:
        needs = {"market": "resource", "resource lost": "resource", "route lost": "route"}
        if needs.get(self.effect or "", self.needs) != self.needs:
            raise ValueError(f'its effect takes needs = "{needs[self.effect or ""]}"')
        return self


class DominionTables(Tables):
    section = "dominion"

    standard_income: Rate
    normal_tax: Tax
    highest_tax: Tax
    salt_tax: Share
    tithe: Share
    steward_threshold: Price
    church_holiday: Rate
    kings_holiday: Rate
    retinue_day: Price
    prince_day: Price
    duty_visits: Annotated[int, Field(ge=0, le=48)]
    families_a_soldier: Divisor

    titles: dict[Title, Rank]
    reaction_chance: dict[Alignment, Percent]
    removal: Annotated[Ladder[RemovalRow], Leeway.OPEN]

    growth: Annotated[Ladder[GrowthRow], Leeway.OPEN]
    resource_count: Annotated[Table[CountRow], Leeway.OPEN]

    # A player can give six ability scores of their own, so the base must leave room for them.
    base_confidence: Annotated[DiceText, totalling(1, 350)]
    ability_scores: Annotated[DiceText, totalling(0, 150)]
    monthly_cap: Points
    item_cap: Points
    trouble: Points
    reaction: Points
    marriage_broken: Points
    bands: Ladder[Band]

    natural: OpenRows[EventRow]
    unnatural: OpenRows[EventRow]
    lawless: EventRow
    events_a_year: Annotated[DiceText, totalling(0, 12)]
    disaster_deaths_percent: PercentRoll
    disaster_loss: Factor
    minor_loss: Factor
    boom_months: Annotated[int, Field(ge=0, le=24)]
    spy_agents: Annotated[DiceText, totalling(0, 50)]
    guest_days: Annotated[DiceText, totalling(1, 90)]
    guest_retinue: Annotated[DiceText, totalling(0, 50)]
    guest_titles: Some[Title]
    lawless_troops_percent: PercentRoll

    @field_validator("bands")
    @classmethod
    def _every_score_has_a_band(cls, bands: Ladder[Band]) -> Ladder[Band]:
        if (bands.rows[0].span[0], bands.rows[-1].span[1]) != (LOWEST_SCORE, HIGHEST_SCORE):
            raise ValueError(f"the bands must run from {LOWEST_SCORE} to {HIGHEST_SCORE}")
        return bands

    @field_validator("natural", "unnatural")
    @classmethod
    def _can_be_drawn(cls, rows: tuple[EventRow, ...]) -> tuple[EventRow, ...]:
        for row in rows:
            if not row.chance:
                raise ValueError(f"{row.name} needs a chance of 1 or more, or else remove = true")
        return rows

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        if self.salt_tax + self.tithe > Fraction(9, 10):
            raise ValueError("salt_tax and tithe together can take at most 90%")
        if self.normal_tax > self.highest_tax:
            raise ValueError("normal_tax cannot be above highest_tax")
        if self.lawless.needs:
            raise ValueError("lawless can happen anywhere, so it takes no needs")
        names = [folded(row.name) for row in (*self.events, self.lawless)]
        for row in self.events:
            if names.count(folded(row.name)) > 1:
                raise ValueError(f"two events are called {row.name}")
        # One more than a year can draw, so that any of them can be rerolled.
        least = max(1, read_dice(self.events_a_year).span[1]) + 1
        if sum(not row.needs and row.kind != "disaster" for row in self.events) < least:
            raise ValueError(f"keep at least {least} events that need nothing and are no disaster")
        return self

    @property
    def events(self) -> tuple[EventRow, ...]:
        return self.natural + self.unnatural

    def event(self, name: str) -> EventRow:
        for row in (*self.events, self.lawless):
            if row.name == name:
                return row
        raise NoSuchRow(name)
