"""The shape of this system's tables."""

from fractions import Fraction
from typing import Annotated

from pydantic import Field, PositiveInt

from demesne_rules.core.dice import DiceText
from demesne_rules.core.land import Terrain
from demesne_rules.core.model import Frozen
from demesne_rules.core.money import Gold
from demesne_rules.core.tables import Row, Table, Tables

Wordings = Annotated[tuple[str, ...], Field(min_length=1)]


class Creature(Frozen):
    name: str
    plural: str
    cr: float
    terrains: tuple[Terrain, ...]
    talks: bool = False
    hires: bool = False


class Appearing(Frozen):
    least_cr: float
    dice: DiceText


class Hoard(Frozen):
    tables: tuple[str, ...]
    value: Gold
    items: tuple[str, ...]


class Nature(Row):
    title: str
    news: Wordings
    of_talkers: tuple[str, ...] = ()
    of_beasts: tuple[str, ...] = ()
    ignored: Wordings
    harm: Fraction = Fraction(0)
    raid_in_6: int = 0
    leaves_in_6: int = 0
    lair: bool = False
    border: bool = False
    helpless: bool = False
    talkers_only: bool = False


class Sequels(Frozen):
    struck: Wordings
    paid: Wordings
    lured: Wordings
    watched: Wordings
    stayed: Wordings
    left: Wordings


class Outcomes(Frozen):
    won: Wordings
    lost: Wordings


class VisitRow(Row):
    title: str = ""
    what: str = ""
    news: tuple[str, ...] = ()
    sequel: str = ""
    accepted: tuple[str, ...] = ()
    price: DiceText = "0"
    amount: DiceText = "0"
    cleric: bool = False


class Choice(Frozen):
    title: str
    news: Wordings


class QuestRow(Row):
    title: str
    task: str
    news: Wordings
    choices: Wordings = ("",)
    stand_in: str = ""


class RewardRow(Row):
    amount: DiceText = "0"


class QuestNews(Frozen):
    taken: Wordings
    done: Wordings
    failed: Wordings
    expired: Wordings


class Plan(Frozen):
    """An entry of the project list."""

    name: str
    cost: Gold
    weeks: PositiveInt
    road: bool = False
    finished: Wordings


class EncounterTables(Tables):
    creatures: tuple[Creature, ...]
    appearing: tuple[Appearing, ...]
    treasure: tuple[Hoard, ...]
    scenery: dict[Terrain, dict[str, Wordings]]

    wilderness: Table[Nature]
    raid_deaths_percent: DiceText
    raid_plunder: DiceText
    tribute: DiceText
    sequels: Sequels
    outcomes: dict[str, Outcomes]

    civilized: Table[VisitRow]
    market: Table[VisitRow]
    services: Table[VisitRow]
    squad_price: Gold
    lease_months: PositiveInt
    names: Wordings
    wares: Wordings
    companies: Wordings
    choices: dict[str, Choice]
    spells: dict[int, Wordings]

    quest: Table[QuestRow]
    reward: Table[RewardRow]
    strongest_antagonist: float
    quest_news: QuestNews

    labour: Gold
    projects: tuple[Plan, ...]
    other_project: Plan
