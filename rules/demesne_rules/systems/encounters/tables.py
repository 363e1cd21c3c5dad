"""The shape of this system's tables."""

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Annotated, Literal, Self, get_args

from pydantic import BeforeValidator, Field, field_validator, model_validator

from demesne_rules.engine.dice import DiceText, read_dice
from demesne_rules.engine.model import Frozen
from demesne_rules.engine.money import GP, Gold
from demesne_rules.engine.tables.entries import (
    MOST_ROWS,
    Heading,
    InSix,
    Label,
    Leeway,
    OpenRows,
    Percent,
    Price,
    Prose,
    Share,
    Some,
    Wording,
    blanks,
    costing,
    totalling,
)
from demesne_rules.engine.tables.shapes import Keyed, Row, Table, Tables
from demesne_rules.engine.words.text import Name, listed
from demesne_rules.realm.land.hexes import Terrain
from demesne_rules.systems.encounters.slots import (
    ERRANDS,
    THREAT,
    check_slots,
    of_quest,
    of_visit,
    slots,
)

# A company of mercenaries is named after its people, and a force's name has a limit too.
CREATURE_NAME_LIMIT = 30
TreasureTable = Literal["minor", "E", "F", "G", "H"]


def _rating(value: object) -> float:
    text = str(value).lower().removeprefix("cr").replace(" ", "")
    if not re.fullmatch(r"1/[248]|0?\.(5|25|125)|([12]?\d|30)(\.0)?", text):
        raise ValueError("a challenge rating is 1/8, 1/4, 1/2 or a whole number up to 30")
    return float(Fraction(text))


Rating = Annotated[float, BeforeValidator(_rating)]
Amount = Annotated[DiceText, totalling(0, 1_000_000)]
Title = Annotated[Heading, blanks("domain")]
OfThreat = Annotated[Wording, slots(THREAT)]
_WITH_AN_AMOUNT = ("caravan", "citizens", "healer", "spellcaster")
_PRICED_OTHERWISE = ("magic-item", "healer", "spellcaster", "market", "services", "quest")
_ANY_NUMBER = Field(max_length=MOST_ROWS)


class Creature(Keyed):
    name: Annotated[Name, Field(max_length=CREATURE_NAME_LIMIT)]
    plural: Annotated[Name, Field(max_length=CREATURE_NAME_LIMIT + 1)]
    cr: Rating
    terrains: Some[Terrain]
    talks: bool = False
    hires: bool = False

    @model_validator(mode="after")
    def _hirelings_talk(self) -> Self:
        if self.hires and not self.talks:
            raise ValueError("a creature that hires also talks")
        return self


def check_coverage(creatures: Iterable[Creature]) -> None:
    """One such creature suits every draw, whatever the settings, so no turn can find none."""
    covered = {terrain for c in creatures if c.hires and c.cr <= 1 for terrain in c.terrains}
    if bare := [terrain for terrain in Terrain if terrain not in covered]:
        raise ValueError(
            f"that would leave no creature of CR 1 or less that can be hired in: {', '.join(bare)}"
        )


class Appearing(Keyed):
    key = "least_cr"

    least_cr: Annotated[int, Field(ge=0, le=30)]
    dice: Annotated[DiceText, totalling(1, 1000)]


class Hoard(Keyed):
    name: Label
    tables: Some[TreasureTable]
    value: Price
    items: Some[Label]


class Nature(Row):
    title: Title
    news: Some[OfThreat]
    of_talkers: Annotated[tuple[OfThreat, ...], _ANY_NUMBER] = ()
    of_beasts: Annotated[tuple[OfThreat, ...], _ANY_NUMBER] = ()
    ignored: Some[OfThreat]
    harm: Share = Fraction(0)
    raid_in_6: InSix = 0
    leaves_in_6: InSix = 0
    lair: bool = False
    border: bool = False
    helpless: bool = False
    talkers_only: bool = False


class Sequels(Frozen):
    struck: Some[OfThreat]
    paid: Some[OfThreat]
    lured: Some[OfThreat]
    watched: Some[OfThreat]
    stayed: Some[OfThreat]
    left: Some[OfThreat]


class Outcomes(Frozen):
    won: Some[OfThreat]
    lost: Some[OfThreat]


class VisitRow(Row):
    """One that leads to another table has no wordings."""

    title: Label = ""
    what: Label = ""
    news: Some[Wording] = ()
    again: Some[Wording] = ()
    sequel: Label = ""
    accepted: Some[Wording] = ()
    price: Amount = "0"
    amount: Amount = "0"
    cleric: bool = False

    @model_validator(mode="after")
    def _can_be_filled(self) -> Self:
        check_slots("its wordings", self.news + self.again + self.accepted, of_visit(self.id))
        return self

    @model_validator(mode="after")
    def _has_no_idle_dice(self) -> Self:
        if self.amount != "0" and self.id not in _WITH_AN_AMOUNT:
            raise ValueError("it brings nothing that is counted, so it takes no amount")
        if self.price != "0" and self.id in _PRICED_OTHERWISE:
            raise ValueError("its price follows from what it brings, so it takes none of its own")
        return self


class LastTime(Frozen):
    welcomed: Some[Prose]
    sent_away: Some[Prose]


class Choice(Frozen):
    title: Title
    news: Some[Prose]


class QuestRow(Row):
    title: Title
    task: Annotated[Wording, Field(max_length=100)]
    news: Some[Wording]
    choices: Some[Label] = ("",)
    stand_in: Label = ""

    @model_validator(mode="after")
    def _can_be_filled(self) -> Self:
        check_slots("its task and news", (self.task, *self.news), of_quest(self.id))
        return self


class RewardRow(Row):
    amount: Amount = "0"

    @model_validator(mode="after")
    def _has_no_idle_dice(self) -> Self:
        if self.amount != "0" and self.id not in ("coin", "citizens"):
            raise ValueError("only coin and citizens take an amount")
        return self


class QuestNews(Frozen):
    taken: Some[Prose]
    done: Some[Prose]
    failed: Some[Prose]
    expired: Some[Prose]


class EncounterTables(Tables):
    section = "encounters"

    creatures: OpenRows[Creature]
    appearing: OpenRows[Appearing]
    treasure: OpenRows[Hoard]
    scenery: dict[Terrain, dict[str, Some[Label]]]

    wilderness: Annotated[Table[Nature], Leeway.OPEN]
    raid_deaths_percent: Annotated[DiceText, totalling(0, 100)]
    raid_plunder: Amount
    tribute: Amount
    sequels: Sequels
    outcomes: dict[str, Outcomes]

    civilized: Table[VisitRow]
    market: Table[VisitRow]
    services: Table[VisitRow]
    squad_price: Annotated[Gold, costing(GP, 1_000_000 * GP)]
    lease_months: Annotated[int, Field(ge=1, le=120)]
    quest_outlay: Price
    lease_percents: Some[Percent]
    names: Some[Label]
    wares: Some[Label]
    last_time: LastTime
    companies: Some[Annotated[Label, Field(max_length=25)]]
    choices: dict[str, Choice]
    spells: Annotated[dict[Annotated[int, Field(ge=0, le=9)], Some[Label]], Leeway.OPEN]

    quest: Table[QuestRow]
    reward: Table[RewardRow]
    strongest_antagonist: Annotated[int, Field(ge=1, le=30)]
    found_out_in_6: Annotated[int, Field(ge=0, le=6)]
    found_out_regard: Annotated[int, Field(ge=-10, le=0)]
    quest_news: QuestNews

    @field_validator("creatures")
    @classmethod
    def _suit_every_draw(cls, creatures: tuple[Creature, ...]) -> tuple[Creature, ...]:
        check_coverage(creatures)
        return creatures

    @field_validator("appearing")
    @classmethod
    def _start_from_nothing(cls, groups: tuple[Appearing, ...]) -> tuple[Appearing, ...]:
        if all(group.least_cr for group in groups):
            raise ValueError("keep the group that starts from 0")
        return tuple(sorted(groups, key=lambda group: group.least_cr))

    @field_validator("treasure")
    @classmethod
    def _fill_every_table(cls, hoards: tuple[Hoard, ...]) -> tuple[Hoard, ...]:
        stocked = {table for hoard in hoards for table in hoard.tables}
        if empty := [table for table in get_args(TreasureTable) if table not in stocked]:
            raise ValueError(f"that would leave no item in table {listed(empty, 'or')}")
        return hoards

    @field_validator("wilderness")
    @classmethod
    def _can_be_followed_up(cls, natures: Table[Nature]) -> Table[Nature]:
        if not {"raid", "sighting"} <= {row.id for row in natures.rows}:
            raise ValueError("other reports turn into a raid or a sighting, so keep those two")
        if natures["raid"].raid_in_6 > 3:
            raise ValueError("a raid's own raid_in_6 is at most 3, or raids might never end")
        return natures

    @field_validator("civilized", "market")
    @classmethod
    def _need_no_cleric(cls, visits: Table[VisitRow]) -> Table[VisitRow]:
        if any(row.cleric for row in visits.rows):
            raise ValueError("only a row of services can need a cleric")
        return visits

    @field_validator("outcomes")
    @classmethod
    def _errands_have_no_slots(cls, outcomes: dict[str, Outcomes]) -> dict[str, Outcomes]:
        for kind in ERRANDS:
            check_slots(kind, outcomes[kind].won + outcomes[kind].lost, ())
        return outcomes

    @model_validator(mode="after")
    def _every_level_has_a_spell(self) -> Self:
        least, most = read_dice(self.services["spellcaster"].amount).span
        if bare := next((str(n) for n in range(least, most + 1) if n not in self.spells), None):
            raise ValueError(f"a spellcaster can roll level {bare}, and spells has none of it")
        return self
