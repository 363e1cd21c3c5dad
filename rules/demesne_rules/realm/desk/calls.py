"""The shape of what a DM can call for out of turn. Each system lists its own."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from demesne_rules.engine.game import Game
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.system import Slot
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.grid import HexId


class Call(NamedTuple):
    """What the DM has said besides the event's name."""

    domain: Domain | None
    hex: HexId | None
    creature: str | None
    month: int | None
    rolled: bool

    @property
    def target(self) -> Domain:
        if self.domain is None:
            raise Refusal("Say whom it befalls, with domain.")
        return self.domain


class CallableEvent(NamedTuple):
    name: str
    family: str
    bring: Callable[[Game, Call], str]
    """Returns a sentence for the DM."""
    die: str = ""
    """The step whose dice may be rolled at the table."""
    takes: tuple[str, ...] = ()
    """Which of hex, creature and month mean something to it."""
    map_wide: bool = False
    """It needs no domain."""

    @property
    def label(self) -> str:
        return f"{self.name} ({self.family})"


CALLS = Slot[Callable[[World], Sequence[CallableEvent]]]()
