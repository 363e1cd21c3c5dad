"""A domain's numbers: how each comes about, and how the DM can set it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from demesne_rules.engine.game import Game
from demesne_rules.engine.model import Entity
from demesne_rules.engine.money import gp
from demesne_rules.engine.system import Slot
from demesne_rules.engine.words.reports import Line, Section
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


@dataclass(frozen=True)
class Figure:
    name: str
    value: int | str
    rule: str
    inputs: Sequence[Line] = ()
    label: str = ""
    """That of the sheet's line on which it stands, if that is not its name."""
    money: bool = False
    ledger: str = ""
    """The ledger's name for it."""
    dial: Dial | None = None
    """None for a figure that is worked out from others."""
    minor: bool = False
    """Left out of lists, and suggested last."""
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


def explained(line: Line, rule: str, inputs: Sequence[Line] = (), name: str = "") -> Figure:
    """A derived figure, from the line that shows it on the sheet."""
    value = f"{line.value} ({line.working})" if line.working else line.value
    return Figure(name or line.label, value, rule, inputs, label=line.label)


class Chapter(NamedTuple):
    heading: str
    figures: Callable[[World, Domain], Iterable[Figure]]


FIGURES = Slot[Chapter]()
"""A system's numbers, for a court to have explained and for the DM to adjust."""
PROSPECTS = Slot[Callable[[World, Domain], Iterable[Section]]]()
"""A system's part of a domain's forecast, read from that domain's view of the world."""
