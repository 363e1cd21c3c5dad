"""The entities of one kind, and what has been worked out from them."""

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Hashable
from typing import Any

from demesne_rules.engine.audience import EVERYONE, Audience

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
        self._keys: list[str] | None = None
        self._entities: list[Any] | None = None
        self._secrets: list[str] | None = None
        self._indexes: dict[str, Index] = {}
        self._unshared: set[str] = set()

    def copy(self) -> "Shelf":
        shelf = Shelf(self.rows.copy())
        shelf._keys, shelf._indexes = self._keys, self._indexes.copy()
        self._unshared = set()
        return shelf

    def known_to(self, viewer: Audience) -> "Shelf":
        """A copy without what is kept from the viewer. What everyone knows, they know too."""
        rows = self.rows
        if self._secrets is None:
            self._secrets = [key for key, each in rows.items() if not each.known_to(EVERYONE)]
        unknown = [key for key in self._secrets if not rows[key].known_to(viewer)]
        if not unknown:
            return self.copy()
        known = rows.copy()
        for key in unknown:
            del known[key]
        return Shelf(known)

    def set(self, key: str, entity: object | None) -> None:
        old = self.rows.get(key)
        self.stamp, self._entities, self._secrets = object(), None, None
        if entity is None:
            self.rows.pop(key, None)
        else:
            self.rows[key] = entity
        if old is None or entity is None:
            self._keys = None
        for field in self._indexes:
            if old is None or entity is None or getattr(old, field) != getattr(entity, field):
                self._refile(field, key, old, entity)

    def _refile(self, field: str, key: str, old: object | None, new: object | None) -> None:
        if field not in self._unshared:
            self._unshared.add(field)
            self._indexes[field] = {value: keys[:] for value, keys in self._indexes[field].items()}
        index = self._indexes[field]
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
        if self._entities is None:
            self._entities = [*map(self.rows.__getitem__, self._in_order())]
        return self._entities.copy()

    def where(self, field: str, value: object) -> list[Any]:
        keys = self._index(field).get(value)
        return [*map(self.rows.__getitem__, keys)] if keys else []

    def _index(self, field: str) -> Index:
        """The keys, in order, by the field's value."""
        if field not in self._indexes:
            index = defaultdict(list)
            for key in self._in_order():
                index[getattr(self.rows[key], field)].append(key)
            self._indexes[field] = dict(index)
        return self._indexes[field]
