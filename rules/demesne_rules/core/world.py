"""A campaign's whole state at one moment, and what one viewer may know of it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TypeVar, cast

from demesne_rules.core.audience import DM, Audience
from demesne_rules.core.calendar import Clock
from demesne_rules.core.model import Entity, PublicEntity
from demesne_rules.core.overlay import TablesT, overlaid
from demesne_rules.core.refusal import Refusal
from demesne_rules.core.text import Name

E = TypeVar("E", bound=Entity)


class Charter(PublicEntity, tag="charter"):
    """The campaign's name, and the rule systems that are switched on."""

    name: Name
    systems: tuple[str, ...]


class HouseRules(PublicEntity, tag="house-rules"):
    """The DM's file, as it was written. Every view needs it to read the tables."""

    text: str


class Shelf:
    """The entities of one kind, with an index for each field that has been searched."""

    def __init__(self, rows: dict[str, Entity]) -> None:
        self.rows = rows
        self._indexes: dict[str, dict[object, list[str]]] = {}

    def copy(self) -> "Shelf":
        shelf = Shelf(dict(self.rows))
        shelf._indexes = dict(self._indexes)
        return shelf

    def set(self, key: str, entity: Entity | None) -> None:
        old = self.rows.get(key)
        # Copies share their indexes, so one that goes stale is dropped and never edited.
        self._indexes = {
            field: index
            for field, index in self._indexes.items()
            if old and entity and getattr(old, field) == getattr(entity, field)
        }
        if entity is None:
            self.rows.pop(key, None)
        else:
            self.rows[key] = entity

    def where(self, field: str, value: object) -> list[Entity]:
        if field not in self._indexes:
            index = defaultdict(list)
            for key in sorted(self.rows):
                index[getattr(self.rows[key], field)].append(key)
            self._indexes[field] = dict(index)
        return [self.rows[key] for key in self._indexes[field].get(value, ())]


class World:
    """Read-only. Lists come in key order, so no result depends on the order of loading."""

    def __init__(self, entities: Iterable[Entity] = ()) -> None:
        self._shelves: dict[type[Entity], Shelf] = {}
        for entity in entities:
            self._shelf(type(entity)).rows[entity.key] = entity

    def _shelf(self, kind: type[Entity]) -> Shelf:
        if kind not in self._shelves:
            self._shelves[kind] = Shelf({})
        return self._shelves[kind]

    def find(self, kind: type[E], key: str = "") -> E | None:
        return cast(E | None, self._shelf(kind).rows.get(key))

    def get(self, kind: type[E], key: str = "") -> E:
        return cast(E, self._shelf(kind).rows[key])

    def one(self, kind: type[E]) -> E:
        """A unique entity, which has its defaults until it is first stored."""
        return self.find(kind) or kind()

    def all(self, kind: type[E]) -> list[E]:
        rows = self._shelf(kind).rows
        return cast(list[E], [rows[key] for key in sorted(rows)])

    def where(self, kind: type[E], field: str, value: object) -> list[E]:
        return cast(list[E], self._shelf(kind).where(field, value))

    def tables(self, kind: type[TablesT]) -> TablesT:
        """The tables as this campaign plays them."""
        rules = self.find(HouseRules)
        return kind.printed() if rules is None else overlaid(kind, rules.text)

    def by_the_book(self) -> "World":
        """The same world without its house rules."""
        return _Printed(self)

    @property
    def week(self) -> int:
        return self.one(Clock).week

    @property
    def turn(self) -> int:
        return self.one(Clock).turn

    def plays(self, system: str) -> bool:
        return system in self.get(Charter).systems

    def require(self, system: str) -> None:
        if not self.plays(system):
            raise Refusal(f"That belongs to the {system} rules, which are switched off.")

    def seen_by(self, viewer: Audience) -> "World":
        """The one filter for secrets: what the viewer may not know is simply absent."""
        return self if viewer == DM else _View(self, viewer)

    def __iter__(self) -> Iterator[Entity]:
        for kind in Entity.kinds().values():
            yield from self.all(kind)


class _Printed(World):
    def __init__(self, world: World) -> None:
        super().__init__()
        self._world = world

    def _shelf(self, kind: type[Entity]) -> Shelf:
        return Shelf({}) if kind is HouseRules else self._world._shelf(kind)


class _View(World):
    def __init__(self, world: World, viewer: Audience) -> None:
        super().__init__()
        self._world = world
        self._viewer = viewer

    def _shelf(self, kind: type[Entity]) -> Shelf:
        if kind not in self._shelves:
            rows = self._world._shelf(kind).rows.items()
            self._shelves[kind] = Shelf({k: e for k, e in rows if e.known_to(self._viewer)})
        return self._shelves[kind]
