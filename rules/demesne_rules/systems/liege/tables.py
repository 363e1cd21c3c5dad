"""The shape of this system's tables."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field, field_validator

from demesne_rules.engine.dice import DiceText
from demesne_rules.engine.model import Frozen
from demesne_rules.engine.tables.entries import (
    Divisor,
    Few,
    Label,
    Leeway,
    Percent,
    Prose,
    Rate,
    Some,
    Weeks,
    Wording,
    check_blanks,
    totalling,
)
from demesne_rules.engine.tables.shapes import Row, Table, Tables
from demesne_rules.realm.land.hexes import Terrain

Deed = Literal["forage", "recruit", "torch"]
DEED_NOUNS: dict[Deed, str] = {"forage": "forage", "recruit": "levy", "torch": "torching"}
SmallRoll = Annotated[DiceText, totalling(0, 100)]
Hundred = Annotated[int, Field(ge=1, le=100)]
Reach = Annotated[int, Field(ge=0, le=48)]

_BLANKS = {
    "revolt": ("region", "domain"),
    "recruit": ("region",),
    **dict.fromkeys(("forage_home", "forage_abroad", "torch"), ("force", "hex")),
    **dict.fromkeys(("foraged", "torched", "pressed"), ("who", "region")),
}


class ToldRow(Row):
    name: Label
    tone: Literal["plain", "good", "bad"] = "plain"
    news: Some[Prose]


class SeasonRow(ToldRow):
    next: SmallRoll


class PopulationRow(ToldRow):
    percent: Annotated[int, Field(ge=-50, le=25)]


class Burden(Frozen):
    unrest: Few
    penalty: Few


class Sickness(Frozen):
    longest_chain: Hundred
    percent_per_marker: Percent
    abates: SmallRoll
    quarantine_unrest: Few


class Relief(Frozen):
    price: Rate
    unrest: Annotated[int, Field(ge=1, le=10)]
    harvests: Some[Label]
    supplies: Divisor
    bonus: Annotated[int, Field(ge=1, le=10)]
    bonus_with_granary: Annotated[int, Field(ge=1, le=20)]


class LiegeTables(Tables):
    section = "liege"

    weather: Table[SeasonRow]
    harvest: Table[SeasonRow]
    population: Annotated[Table[PopulationRow], Leeway.OPEN]
    plague: Table[Row]
    plague_spread: Table[Row]
    sickness: Sickness
    relief: Relief

    burdens: dict[Deed, Burden]
    people_per_score: Divisor
    forage_per_score: Divisor
    forages_per_hex: Hundred
    forage_miles: Reach
    forage_miles_with_horse: Reach
    supplies_per_gp: Divisor
    muster_weeks: Weeks
    good_country: Annotated[tuple[Terrain, ...], Field(max_length=len(Terrain))]
    horse_percent: Percent
    wagon_percent: Percent
    people_per_raider: Divisor
    low_days: Annotated[int, Field(ge=0, le=100)]

    news: dict[str, Some[Wording]]

    def news_of(self, rows: Iterable[ToldRow], mixed: str) -> tuple[str, ...]:
        """The row's phrases if every region read the same one, or else the topic's."""
        first, *others = set(rows)
        return self.news[mixed] if others else first.news

    @field_validator("news")
    @classmethod
    def _can_be_filled(cls, news: dict[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
        for topic, wordings in news.items():
            check_blanks(topic, wordings, _BLANKS.get(topic, ()))
        return news
