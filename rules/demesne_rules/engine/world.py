"""A campaign's whole state at one moment, and what one viewer may know of it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum
from functools import cache, lru_cache
from typing import Any, TypeVar

from demesne_rules.engine.audience import DM, Audience, DomainId
from demesne_rules.engine.calendar import Calendar, Clock, Date
from demesne_rules.engine.model import CourtEntity, Entity, PublicEntity
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.shelf import Shelf
from demesne_rules.engine.system import InPlay, Rules, Slot
from demesne_rules.engine.tables.overlay import TablesT, overlaid
from demesne_rules.engine.words.text import Name

E = TypeVar("E", bound=Entity)
C = TypeVar("C", bound=CourtEntity)
T = TypeVar("T")

Shelves = dict[type[Entity], Shelf]

_MOST_REMEMBERED = 32
_NO_RULES = Rules()
_START = Clock()


class Charter(PublicEntity, tag="charter"):
    """The campaign's name, and the rule systems that are switched on."""

    name: Name
    systems: tuple[str, ...]


class HouseRules(PublicEntity, tag="house-rules"):
    """The DM's file, as it was written. Every view needs it to read the tables."""

    text: str


class World:
    """Read-only. Lists come in key order, so no result depends on the order of loading."""

    viewer = DM

    def __init__(self, entities: Iterable[Entity] = (), rules: Rules = _NO_RULES) -> None:
        self.rules = rules
        self._shelves: Shelves = defaultdict(Shelf)
        for entity in entities:
            self._shelves[type(entity)].rows[entity.key] = entity

    def _of(self, shelves: Shelves) -> "World":
        world = World(rules=self.rules)
        world._shelves = shelves
        return world

    def _borrowed(self) -> Shelves:
        """What this world shows, in a mapping of which the borrower may replace any shelf."""
        return self._shelves.copy()

    @property
    def size(self) -> int:
        """The number of entities."""
        # Another thread's first look at a kind adds an empty shelf.
        return sum(len(shelf.rows) for shelf in list(self._shelves.values()))

    def find(self, kind: type[E], key: str = "") -> E | None:
        return self._shelves[kind].rows.get(key)

    def get(self, kind: type[E], key: str = "") -> E:
        entity: E = self._shelves[kind].rows[key]
        return entity

    def find_all(self, kind: type[E], keys: Iterable[str]) -> list[E]:
        """Those that exist, in the order given."""
        return [*filter(None, map(self._shelves[kind].rows.get, keys))]

    def of(self, kind: type[C], domain: DomainId) -> C:
        """A domain's own, which has its defaults until it is first stored."""
        entity: C = self.find(kind, domain) or _untouched_in(kind, domain)
        return entity

    def one(self, kind: type[E]) -> E:
        """A unique entity, which has its defaults until it is first stored."""
        entity: E = self.find(kind) or _untouched(kind)
        return entity

    def all(self, kind: type[E]) -> list[E]:
        return self._shelves[kind].all().copy()

    def where(self, kind: type[E], field: str, value: object) -> list[E]:
        shelf = self._shelves[kind]
        keys = shelf.rows and (shelf.indexes.get(field) or shelf.index(field)).get(value)
        return [*map(shelf.rows.__getitem__, keys)] if keys else []

    def where_any(self, kind: type[E], field: str, suits: Callable[[Any], bool]) -> list[E]:
        """For a field that takes few values, each of which is tested once."""
        index = self._shelves[kind].index(field)
        keys = [key for value in index if suits(value) for key in index[value]]
        return self.find_all(kind, sorted(keys)) if keys else []

    def recall(self, work: Callable[["World"], T], *kinds: type[Entity]) -> T:
        """`work(self)`, done again for a viewer only once an entity of those kinds has changed.

        `work` is shown no other kind, so it cannot come to depend on one unnoticed. Its result is
        shared, and must not be changed.
        """
        shelves: Shelves = {kind: self._shelves[kind] for kind in kinds}
        remembered, question = shelves[kinds[0]].remembered, (work, self.viewer)
        stamps = [shelf.stamp for shelf in shelves.values()]
        known: tuple[list[object], T] | None = remembered.get(question)
        if known is None or known[0] != stamps:
            if len(remembered) >= _MOST_REMEMBERED:
                remembered.clear()
            known = remembered[question] = stamps, work(self._of(shelves).seen_by(self.viewer))
        return known[1]

    def tables(self, kind: type[TablesT]) -> TablesT:
        """The tables as this campaign plays them."""
        shelf = self._shelves[HouseRules]
        tables: TablesT | None = shelf.derived.get(kind)
        if tables is None:
            rules = shelf.rows.get("")
            tables = kind.printed() if rules is None else overlaid(kind, rules.text)
            shelf.derived[kind] = tables
        return tables

    def from_the_rules(self, work: Callable[["World"], T]) -> T:
        """As `recall`, for what follows from the tables and the systems in play, for any viewer."""
        derived, question = self._shelves[HouseRules].derived, (work, self.in_play)
        if question not in derived:
            shelves: Shelves = {kind: self._shelves[kind] for kind in (Charter, HouseRules)}
            derived[question] = work(self._of(shelves))
        found: T = derived[question]
        return found

    def by_the_book(self) -> "World":
        """The same world without its house rules."""
        shelves = self._borrowed()
        shelves[HouseRules] = Shelf()
        return self._of(shelves)

    @property
    def week(self) -> int:
        clock: Clock = self._shelves[Clock].rows.get("", _START)
        return clock.week

    @property
    def turn(self) -> int:
        clock: Clock = self._shelves[Clock].rows.get("", _START)
        return clock.turn

    @property
    def calendar(self) -> Calendar:
        return self.one(Calendar)

    @property
    def today(self) -> Date:
        return self.calendar.date(self.week)

    @property
    def in_play(self) -> InPlay:
        shelf = self._shelves[Charter]
        in_play: InPlay | None = shelf.derived.get(self.rules)
        if in_play is None:
            in_play = shelf.derived[self.rules] = self.rules.in_play(shelf.rows[""].systems)
        return in_play

    def has_rules_for(self, subject: Enum) -> bool:
        """Whether a system in play owns it."""
        return subject in self.in_play.owned

    def provided(self, slot: Slot[T]) -> Sequence[T]:
        """By the systems in play, in their order."""
        return self.in_play.provided.get(slot, ())

    def plays(self, system: str) -> bool:
        return system in self.get(Charter).systems

    def require(self, system: str) -> None:
        if not self.plays(system):
            raise Refusal(f"That belongs to the {system} rules, which are switched off.")

    def seen_by(self, viewer: Audience) -> "World":
        """The one filter for secrets: what the viewer may not know is simply absent."""
        return self if viewer == DM else _View(self._shelves, self.rules, viewer)

    def __iter__(self) -> Iterator[Entity]:
        for kind in dict.fromkeys((*self.rules.kinds(Entity).values(), *self._shelves)):
            yield from self.all(kind)


@cache
def _untouched(kind: type[Entity]) -> Any:
    return kind()


@lru_cache(maxsize=2048)
def _untouched_in(kind: type[CourtEntity], domain: DomainId) -> Any:
    return kind(domain=domain)


class _View(World):
    """Filters each answer as it is asked for, so it costs nothing to make and is never stale."""

    def __init__(self, shelves: Shelves, rules: Rules, viewer: Audience) -> None:
        self.rules = rules
        self._shelves = shelves
        self.viewer = viewer

    def _borrowed(self) -> Shelves:
        return _Known(self)

    @property
    def size(self) -> int:
        return sum(1 for _ in self)

    def find(self, kind: type[E], key: str = "") -> E | None:
        entity: E | None = self._shelves[kind].rows.get(key)
        return entity if entity is not None and entity.known_to(self.viewer) else None

    def get(self, kind: type[E], key: str = "") -> E:
        entity: E = self._shelves[kind].rows[key]
        if not entity.known_to(self.viewer):
            raise KeyError(key)
        return entity

    def find_all(self, kind: type[E], keys: Iterable[str]) -> list[E]:
        viewer = self.viewer
        return [each for each in World.find_all(self, kind, keys) if each.known_to(viewer)]

    def all(self, kind: type[E]) -> list[E]:
        viewer = self.viewer
        return [each for each in self._shelves[kind].all() if each.known_to(viewer)]

    def where(self, kind: type[E], field: str, value: object) -> list[E]:
        found = World.where(self, kind, field, value) if self._shelves[kind].rows else []
        return found and [each for each in found if each.known_to(self.viewer)]

    def seen_by(self, viewer: Audience) -> World:
        return self if viewer in (DM, self.viewer) else _View(self._borrowed(), self.rules, viewer)


class _Known(Shelves):
    """A view's entities on shelves of their own, each filled when it is first needed."""

    def __init__(self, view: _View) -> None:
        self._view = view

    def __missing__(self, kind: type[Entity]) -> Shelf:
        view = self._view
        if kind.known_to is CourtEntity.known_to:
            # Reading every court's, for each court's forecast, would cost their number squared.
            own = view.where(kind, "domain", view.viewer.key)
            return self.setdefault(kind, Shelf({each.key: each for each in own}))
        return self.setdefault(kind, view._shelves[kind].known_to(view.viewer))

    def copy(self) -> "_Known":
        shelves = _Known(self._view)
        shelves.update(self)
        return shelves
