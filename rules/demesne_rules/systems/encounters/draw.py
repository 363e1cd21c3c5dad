"""The rolls that make up one encounter."""

from collections.abc import Sequence
from typing import TypeVar

from pydantic import Field

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.dice import Roll
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import Frozen
from demesne_rules.engine.tables.shapes import R, Table
from demesne_rules.engine.words.phrases import deal
from demesne_rules.realm.incidents.effects import Reckoning
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import Hex, hexes_of
from demesne_rules.systems.encounters.settings import EncounterSettings
from demesne_rules.systems.encounters.tables import Creature, EncounterTables
from demesne_rules.systems.encounters.visitors.acquaintances import acquaintances

T = TypeVar("T")


class Wish(Frozen):
    """What is fixed instead of being left to the dice, and stays so on a reroll."""

    rows: dict[str, str] = Field(default_factory=dict)
    """A row's id, by the id of its table."""
    hex: HexId | None = None
    creature: Creature | None = None


NO_WISH = Wish()


class Draw:
    """Rolls for a domain that has land, and keeps those worth showing."""

    def __init__(self, game: Game, domain: DomainId, wish: Wish | None = None) -> None:
        self.game = game
        self.domain = domain
        self.wish = wish or NO_WISH
        self.tables = game.tables(EncounterTables)
        self.settings = game.one(EncounterSettings)
        self.shown: list[Roll] = []

    def row(self, table: Table[R], label: str) -> R:
        if table.id in self.wish.rows:
            return table[self.wish.rows[table.id]]
        row, roll = self.game.roll_on(table, self.domain)
        self._show(roll, label)
        return row

    def roll(self, dice: str, step: str, label: str = "") -> Roll:
        roll = self.game.roll(dice, f"encounters.{step}", self.domain)
        self._show(roll, label or step)
        return Roll(label or step, roll.subject, dice, roll.faces, roll.total)

    def number(self, dice: str, step: str, label: str = "") -> int:
        return self.roll(dice, step, label).total

    def amount(self, dice: str, step: str, label: str = "", *, unit: int = 1) -> Reckoning:
        roll = self.roll(dice, step, label)
        return Reckoning(roll.total * unit, rolls=(roll,) if roll.faces else ())

    def pick(self, options: Sequence[T], step: str) -> T:
        return self.game.pick(options, f"encounters.{step}", self.domain)

    def wording(self, wordings: Sequence[str]) -> str:
        return deal(self.game, court(self.domain), wordings)

    def stranger(self) -> str:
        """A name that the court knows nobody by, while there is one."""
        known = {each.name for each in acquaintances(self.game, self.domain)}
        return self.wording([n for n in self.tables.names if n not in known] or self.tables.names)

    def hex(self) -> Hex:
        """Any of the domain's hexes, which weights its terrains by their number."""
        hexes = hexes_of(self.game, self.domain)
        return self.pick([hex_ for hex_ in hexes if hex_.id == self.wish.hex] or hexes, "hex")

    def item(self, *tables: str) -> tuple[str, int]:
        """An item from one of the named treasure tables, and its value."""
        table = self.pick(tables, "treasure_table")
        hoards = [hoard for hoard in self.tables.treasure if table in hoard.tables]
        return self.pick([(item, hoard.value) for hoard in hoards for item in hoard.items], "item")

    def _show(self, roll: Roll, label: str) -> None:
        # A footer has room for totals only. The journal keeps every face.
        if roll.faces:
            self.shown.append(Roll(label, "", roll.expression, (), roll.total))
