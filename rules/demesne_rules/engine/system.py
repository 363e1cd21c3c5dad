"""What a rule system declares. Systems and the realm know each other by nothing else."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar, cast

if TYPE_CHECKING:
    from demesne_rules.engine.game import Game
    from demesne_rules.engine.model import Entity, Tagged
    from demesne_rules.engine.orders import Order
    from demesne_rules.engine.refusal import WayOut
    from demesne_rules.engine.tables.shapes import Tables
    from demesne_rules.engine.words.wording import Wording

T = TypeVar("T")
K = TypeVar("K", bound="Tagged")
Listener = Callable[["Game", Any], None]


class SwitchedOff:
    """A signal to one system: release whatever would bind the others while it is off."""


class Slot(Generic[T]):
    """Something that is asked of the systems in play, such as their parts of a sheet."""

    def __call__(self, value: T) -> Provision:
        return Provision(self, value)


class Provision(NamedTuple):
    slot: Slot[Any]
    value: Any


@dataclass(frozen=True, eq=False)
class System:
    name: str
    settings: type[Entity] | None = None
    kinds: Sequence[type[Tagged]] = ()
    """Its entities and questions, and whatever else is stored under a tag."""
    tables: Sequence[type[Tables]] = ()
    """Its numbers, which house rules can change."""
    orders: Sequence[type[Order]] = ()
    """They are refused while it is off."""
    owns: Sequence[Enum] = ()
    """The subjects on which the others give way to it, or build on it."""
    provides: Sequence[Provision] = ()
    listeners: Mapping[type, Listener | tuple[Listener, ...]] = field(default_factory=dict)
    """What it does on each kind of signal: one thing, or several in their order."""
    wording: Sequence[Wording] = ()
    """How its facts and questions read."""
    arrival: str = ""
    """What the DM should know before switching it on in a running campaign."""
    novelty: str = ""
    """What each court is told that it brings, when it is switched on."""
    first_step: WayOut | None = None
    """What a ruler should then do first."""

    def provided(self, slot: Slot[T]) -> list[T]:
        return [value for each, value in self.provides if each is slot]


class InPlay:
    """What one choice of systems declares, gathered in their order."""

    def __init__(self, systems: Sequence[System]) -> None:
        self.systems = systems
        self.names = {system.name for system in systems}
        self.owned = {subject for system in systems for subject in system.owns}
        self.provided: dict[Slot[Any], list[Any]] = defaultdict(list)
        self.listening: dict[type, list[tuple[System, Listener]]] = defaultdict(list)
        for system in systems:
            for slot, value in system.provides:
                self.provided[slot].append(value)
            for signal, listeners in system.listeners.items():
                several = listeners if isinstance(listeners, tuple) else (listeners,)
                self.listening[signal] += [(system, each) for each in several]


class Rules:
    """All that a world can be played by: what holds always, and what a campaign can switch on."""

    def __init__(self, always: Sequence[System] = (), systems: Sequence[System] = ()) -> None:
        self.always, self.systems = always, systems
        self.wording = {
            kind: words
            for system in (*always, *systems)
            for wording in system.wording
            for kind, words in wording.by_kind.items()
        }
        self._in_play: dict[tuple[str, ...], InPlay] = {}
        self._kinds: dict[object, dict[str, Any]] = {}

    def kinds(self, base: Callable[..., K]) -> Mapping[str, type[K]]:
        """The listed subclasses of a class, which may be abstract, in the order of their tags."""
        if base not in self._kinds:
            listed = {
                kind.tag: kind
                for system in (*self.always, *self.systems)
                for kind in (system.settings, *system.kinds, *system.orders)
                if kind and issubclass(kind, cast(type, base))
            }
            self._kinds[base] = dict(sorted(listed.items()))
        return self._kinds[base]

    def provided(self, slot: Slot[T]) -> list[T]:
        """By every system, whether it is switched on or not."""
        return [each for system in (*self.always, *self.systems) for each in system.provided(slot)]

    def in_play(self, names: tuple[str, ...]) -> InPlay:
        if names not in self._in_play:
            chosen = [system for system in self.systems if system.name in names]
            if len(chosen) < len(set(names)):
                raise LookupError(f"this world was given no rules for some of {names}")
            self._in_play[names] = InPlay([*self.always, *chosen])
        return self._in_play[names]
