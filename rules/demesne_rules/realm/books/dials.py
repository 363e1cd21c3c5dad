"""A domain's numbers as the DM's hand sees them: their bounds, and how each is stored."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass
from typing import NamedTuple

from demesne_rules.engine.game import Game
from demesne_rules.engine.model import Entity
from demesne_rules.engine.money import gp
from demesne_rules.engine.system import Slot
from demesne_rules.engine.words.text import COUNT_LIMIT
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain

RULING = "The DM's ruling"
MOST_WEEKS = 480


class Fix(NamedTuple):
    """The DM's new value for a figure."""

    to: int
    by: int
    reason: str
    """For the ledger. Empty if the court is not to know it."""


class Dial(NamedTuple):
    turn: Callable[[Game, Fix], object]
    """Stores the value, writes its ledger line if it has a ledger, and mends what depends on it."""
    least: int = 0
    most: int = COUNT_LIMIT


@dataclass(slots=True)
class Number:
    """Not frozen: a large sheet makes thousands, and a frozen one is far slower to make."""

    name: str
    value: int | str
    rule: str
    _: KW_ONLY
    money: bool = False
    ledger: str = ""
    """The ledger's name for it."""
    dial: Dial | None = None
    """None for a figure that is worked out from others."""
    secret: bool = False
    """For the DM alone."""

    def written(self, value: int | str) -> str:
        return value if isinstance(value, str) else written(value, money=self.money)

    @property
    def shown(self) -> str:
        return self.written(self.value)


def written(value: int, *, money: bool) -> str:
    return gp(value) if money else f"{value:,}".replace("-", "−")


def field_dial(entity: Entity, field: str, least: int = 0, most: int = COUNT_LIMIT) -> Dial:
    """For a number that has no ledger, and on which nothing stored depends."""
    return Dial(lambda game, fix: game.put(entity.with_(**{field: fix.to})), least, most)


def shifting_dial(entity: Entity, field: str, least: int = 1, most: int = MOST_WEEKS) -> Dial:
    """For the time that is left, where what is stored is a date or a whole duration."""

    def turn(game: Game, fix: Fix) -> None:
        game.put(entity.with_(**{field: getattr(entity, field) + fix.by}))

    return Dial(turn, least, most)


NUMBERS = Slot[Callable[[World, Domain], Iterable[Number]]]()
"""The views name a domain's numbers, so that the DM can set one by the name on the sheet."""


def numbers_of(world: World, domain: Domain) -> list[Number]:
    return [number for numbers in world.provided(NUMBERS) for number in numbers(world, domain)]
