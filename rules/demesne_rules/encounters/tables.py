"""The shape of this system's tables."""

from fractions import Fraction

from demesne_rules.core.dice import DiceText
from demesne_rules.core.land import Terrain
from demesne_rules.core.model import Frozen
from demesne_rules.core.money import Gold
from demesne_rules.core.tables import Row, Table, Tables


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
    news: tuple[str, ...]
    harm: Fraction = Fraction(0)
    raid_in_6: int = 0
    lair: bool = False
    talkers_only: bool = False


class VisitRow(Row):
    title: str = ""
    news: tuple[str, ...] = ()
    price: DiceText = "0"
    amount: DiceText = "0"


class QuestRow(Row):
    patrons: tuple[str, ...]
    tasks: tuple[str, ...]
    choices: tuple[str, ...] = ("",)


class EncounterTables(Tables):
    creatures: tuple[Creature, ...]
    appearing: tuple[Appearing, ...]
    treasure: tuple[Hoard, ...]
    wilderness: Table[Nature]
    raid_deaths_percent: DiceText
    raid_plunder: DiceText
    tribute: DiceText
    civilized: Table[VisitRow]
    market: Table[VisitRow]
    services: Table[VisitRow]
    quest: Table[QuestRow]
    reward: Table[VisitRow]
