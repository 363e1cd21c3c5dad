"""The entities of one kind, and what has been worked out from them."""

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Hashable
from typing import Any

from demesne_rules.engine.audience import EVERYONE, Audience
from demesne_rules.engine.model import Entity

Index = dict[object, list[str]]


class Shelf:
    """Worlds share a shelf until a game writes to it, and a game writes only to its own copy.

    Several threads may read one, so what is worked out on reading is stored only once it is whole.
    """

    def __init__(self, rows: dict[str, Any] | None = None) -> None:
        self.rows = rows or {}
        self.stamp = object()
        """Replaced on every write. It stands for the contents without keeping them alive."""
        self.remembered: dict[Hashable, Any] = {}
        self.derived: dict[Hashable, Any] = {}
        """What follows from these rows alone. A write forgets it."""
        self.indexes: dict[str, Index] = {}
        self._keys: list[str] | None = None
        self._secrets: set[str] | None = None
        """The keys of those that not everyone knows."""
        self._unshared: set[str] = set()

    def copy(self) -> "Shelf":
        shelf = Shelf(self.rows.copy())
        shelf._keys, shelf.indexes = self._keys, self.indexes.copy()
        shelf._secrets = None if self._secrets is None else self._secrets.copy()
        self._unshared = set()
        return shelf

    def known_to(self, viewer: Audience) -> "Shelf":
        """A copy without what is kept from the viewer. What everyone knows, they know too."""
        rows = self.rows
        if self._secrets is None:
            self._secrets = {key for key, each in rows.items() if not each.known_to(EVERYONE)}
        unknown = [key for key in self._secrets if not rows[key].known_to(viewer)]
        if not unknown:
            return self.copy()
        known = rows.copy()
        for key in unknown:
            del known[key]
        return Shelf(known)

    def set(self, key: str, entity: Entity | None) -> Any:
        """Returns what was there."""
        old = self.rows.get(key)
        self.stamp = object()
        if self.derived:
            self.derived = {}
        if entity is None:
            self.rows.pop(key, None)
        else:
            self.rows[key] = entity
        if old is None or entity is None:
            self._keys = None
        if self._secrets is not None:
            if entity is None or entity.known_to(EVERYONE):
                self._secrets.discard(key)
            else:
                self._secrets.add(key)
        for field in self.indexes:
            if old is None or entity is None or getattr(old, field) != getattr(entity, field):
                self._refile(field, key, old, entity)
        return old

    def _refile(self, field: str, key: str, old: object | None, new: object | None) -> None:
        if field not in self._unshared:
            self._unshared.add(field)
            self.indexes[field] = {value: keys[:] for value, keys in self.indexes[field].items()}
        index = self.indexes[field]
        if old is not None:
            keys = index[value := getattr(old, field)]
            del keys[bisect_left(keys, key)]
            if not keys:
                del index[value]
        if new is not None:
            insort(index.setdefault(getattr(new, field), []), key)

    def _in_order(self) -> list[str]:
        if self._keys is None:
            self._keys = sorted(self.rows)
        return self._keys

    def all(self) -> list[Any]:
        """The list is shared, and must not be changed."""
        if (entities := self.derived.get("all")) is None:
            entities = self.derived["all"] = [*map(self.rows.__getitem__, self._in_order())]
        return entities

    def index(self, field: str) -> Index:
        """The keys, in order, by the field's value. Once made, it is kept up in `indexes`."""
        if field not in self.indexes:
            index = defaultdict(list)
            for key in self._in_order():
                index[getattr(self.rows[key], field)].append(key)
            self.indexes[field] = dict(index)
        return self.indexes[field]
