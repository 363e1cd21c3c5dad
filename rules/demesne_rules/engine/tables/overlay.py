"""Laying house rules over the printed tables. What they do not name stays as it is printed."""

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from demesne_rules.engine.model import Frozen
from demesne_rules.engine.refusal import Refusal, plain_cause
from demesne_rules.engine.tables.entries import MOST_ROWS, Leeway
from demesne_rules.engine.tables.moved import MOVED
from demesne_rules.engine.tables.shapes import Keyed, Ladder, Tables
from demesne_rules.engine.tables.toml import read_toml
from demesne_rules.engine.words.text import folded, listed

TablesT = TypeVar("TablesT", bound=Tables)
Path = tuple[str, ...]

REMOVE = "remove"
_FAULTS_SHOWN = 5
_NAMES_SHOWN = 12
_PLAINER = {
    "missing": "the list is too short",
    "tuple_type": "write a list, in square brackets",
    "string_type": "write text, in quotes",
    "bool_parsing": "write true or false",
}
"""Where TOML calls for other advice than a form does."""


class BadEntry(Refusal):
    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"{dotted(path)}: {cause}{'' if cause.endswith('?') else '.'}")


def dotted(path: Path) -> str:
    return ".".join(part[:60] for part in path)


def plain_key(key: str) -> str:
    """The form in which keys are compared: `Light-Foot` is `light foot`."""
    return re.sub(r"[-_]", " ", folded(key))


def known_key(key: str, known: Iterable[str], path: Path) -> str:
    names = {plain_key(name): name for name in known}
    if plain_key(key) not in names:
        raise BadEntry((*path, key), f"there is no such entry. {_hint(key, names.values())}")
    return names[plain_key(key)]


@lru_cache(maxsize=32)
def sections_of(text: str) -> dict[str, Any]:
    sections = dict(_entries(read_toml(text, "The file of house rules"), ()))
    for old, new in MOVED.items():
        if (value := _taken_out(sections, old)) is not None:
            _put_in(sections, new, value)
    return sections


def _as_written(entries: dict[str, Any], key: str) -> str:
    return next((each for each in entries if plain_key(each) == plain_key(key)), key)


def _taken_out(entries: object, path: Path) -> object:
    if not isinstance(entries, dict):
        return None
    key = _as_written(entries, path[0])
    return _taken_out(entries.get(key), path[1:]) if path[1:] else entries.pop(key, None)


def _put_in(entries: dict[str, Any], path: Path, value: object) -> None:
    for depth, part in enumerate(path[:-1], 1):
        key = _as_written(entries, part)
        entries[key] = dict(_entries(entries.get(key, {}), path[:depth]))
        entries = entries[key]
    if _as_written(entries, path[-1]) in entries:
        raise BadEntry(path, "this is given twice, once under its old name")
    entries[path[-1]] = value


@lru_cache(maxsize=512)
def overlaid(kind: type[TablesT], text: str) -> TablesT:
    """The tables under a file of house rules, or a Refusal that names what is wrong in it."""
    given = [value for key, value in sections_of(text).items() if plain_key(key) == kind.section]
    if not given:
        return kind.printed()
    merged = _model(kind.printed(), given[0], (kind.section,))
    try:
        return kind.model_validate(merged)
    except ValidationError as error:
        faults: dict[Path, str] = {}
        for fault in error.errors(include_url=False):
            path = (kind.section, *_named(fault["loc"], merged))
            # A list whose only item is wrong is also reported as too short.
            if fault["type"] != "too_short" or not faults:
                faults.setdefault(path, str(BadEntry(path, _cause(fault))))
        raise Refusal("\n".join(list(faults.values())[:_FAULTS_SHOWN])) from None


def _model(printed: Frozen, given: object, path: Path, *, grows: bool = False) -> dict[str, Any]:
    fields = type(printed).model_fields
    merged = printed.model_dump(mode="json", exclude_unset=True)
    for key, value in _entries(given, path):
        if isinstance(printed, Ladder) and plain_key(key) in (r.id.lower() for r in printed.rows):
            raise BadEntry((*path, key), f"write {dotted((*path, 'rows', key))}")
        name = known_key(key, fields, path)
        here, marks = (*path, name), fields[name].metadata
        if Leeway.FIXED in marks and value != merged.get(name, fields[name].default):
            raise BadEntry(here, "the rules depend on this, so it cannot be changed")
        # TOML has no null.
        if value is False and fields[name].default is None:
            merged[name] = None
        else:
            is_open = Leeway.OPEN in marks or (grows and name == "rows")
            merged[name] = _value(getattr(printed, name), merged.get(name), value, here, is_open)
    return merged


def _value(printed: object, dumped: Any, given: object, path: Path, is_open: bool) -> object:
    if isinstance(printed, Frozen):
        return _model(printed, given, path, grows=is_open)
    if isinstance(printed, dict):
        old, merged = {str(key): value for key, value in printed.items()}, dict(dumped)
        for key, value in _entries(given, path):
            name = key if is_open else known_key(key, old, path)
            merged[name] = _value(old.get(name), dumped.get(name), value, (*path, name), False)
        return merged
    if isinstance(printed, tuple) and printed and isinstance(printed[0], Keyed):
        return _rows(printed, dumped, given, path, is_open)
    return given


def _rows(
    printed: Sequence[Keyed], dumped: Sequence[Any], given: object, path: Path, is_open: bool
) -> list[Any]:
    kind = type(printed[0])
    names = [str(row[kind.key]) for row in dumped]
    old = {plain_key(name): row for name, row in zip(names, printed, strict=True)}
    merged = dict(zip(old, dumped, strict=True))
    for name, row in _named_rows(given, kind.key, path):
        here, key = (*path, name), plain_key(name)
        fields = {plain_key(field).replace(" ", "_"): v for field, v in _entries(row, here)}
        if plain_key(str(fields.pop(kind.key, name))) != key:
            raise BadEntry(here, f"its {kind.key} cannot be changed")
        remove = fields.pop(REMOVE, False)
        if not isinstance(remove, bool):
            raise BadEntry((*here, REMOVE), "write true or false")
        if key not in old:
            if remove or not is_open:
                known_key(name, names, path)
            merged[key] = _new_row(kind, name, fields, names, here)
        elif not remove:
            merged[key] = _model(old[key], fields, here)
        elif is_open:
            del merged[key]
        else:
            has_span = "span" in kind.model_fields
            way_out = "; give it a span beyond the dice instead" if has_span else ""
            raise BadEntry(here, f"the rules depend on this, so it cannot be removed{way_out}")
    return list(merged.values())


def _new_row(
    kind: type[Keyed], name: str, given: dict[str, Any], others: Sequence[str], path: Path
) -> dict[str, Any]:
    row = {kind.key: name} | {known_key(k, kind.model_fields, path): v for k, v in given.items()}
    if missing := [k for k, f in kind.model_fields.items() if f.is_required() and k not in row]:
        near = nearest(name, others)
        hint = f". Did you mean {near}?" if near else ""
        raise BadEntry(path, f"this is new, so it needs {listed(missing)}{hint}")
    return row


def _named_rows(given: object, key: str, path: Path) -> Iterator[tuple[str, Any]]:
    """Rows come under their names, or as the list in which they are printed."""
    if not isinstance(given, list):
        return _entries(given, path)
    named = []
    for number, row in enumerate(given, 1):
        here = (*path, str(number))
        names = [
            value for field, value in _entries(row, here) if plain_key(field) == plain_key(key)
        ]
        if not names:
            raise BadEntry(here, f"give its {key}")
        named.append((str(names[0]), row))
    return _once_each(named, path)


def _entries(given: object, path: Path) -> Iterator[tuple[str, Any]]:
    if not isinstance(given, dict):
        raise BadEntry(path, f"this holds other entries, so put them under [{dotted(path)}]")
    return _once_each(list(given.items()), path)


def _once_each(pairs: Sequence[tuple[str, Any]], path: Path) -> Iterator[tuple[str, Any]]:
    if len(pairs) > MOST_ROWS:
        raise BadEntry(path or ("The file",), f"it can hold at most {MOST_ROWS}")
    seen = set()
    for key, value in pairs:
        if plain_key(key) in seen:
            raise BadEntry((*path, key), "this is given twice")
        seen.add(plain_key(key))
        yield key, value


def nearest(key: str, known: Iterable[str]) -> str | None:
    names = {plain_key(name): name for name in known}
    return next((names[n] for n in get_close_matches(plain_key(key)[:60], names, n=1)), None)


def _hint(key: str, known: Iterable[str]) -> str:
    names = list(known)
    if near := nearest(key, names):
        return f"Did you mean {near}?"
    if len(names) > _NAMES_SHOWN:
        return "The printed tables list them all"
    return f"Use {listed(names, 'or')}"


def _named(location: Sequence[int | str], value: Any) -> Iterator[str]:
    """A fault's place, with each row's name for its position."""
    for part in location:
        if isinstance(part, int) and isinstance(value, list) and part < len(value):
            value = value[part]
            row = value if isinstance(value, dict) else {}
            keys = ("id", "name", "title", "number", "least_cr")
            yield str(next((row[key] for key in keys if key in row), part + 1))
        elif isinstance(value, dict) and part in value:
            value = value[part]
            yield str(part)


def _cause(fault: ErrorDetails) -> str:
    return _PLAINER.get(fault["type"]) or plain_cause(fault)
