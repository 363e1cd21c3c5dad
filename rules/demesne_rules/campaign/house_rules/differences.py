"""What one set of tables has otherwise than another."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from demesne_rules.campaign.house_rules.files import KINDS
from demesne_rules.engine.model import Frozen
from demesne_rules.engine.tables.shapes import Keyed
from demesne_rules.engine.world import World


class Difference(NamedTuple):
    """Its values are as a file would give them, with money in gold."""

    path: tuple[str, ...]
    was: Any = None
    now: Any = None
    entry: Literal["changed", "added", "removed"] = "changed"


def differences(before: World, after: World) -> dict[str, list[Difference]]:
    """By section, for those that have any."""
    sections = {}
    for name, kind in KINDS.items():
        old, new = before.tables(kind), after.tables(kind)
        dumps = (tables.model_dump(mode="json") for tables in (old, new))
        if found := list(_compared((), old, new, *dumps)):
            sections[name] = found
    return sections


def _compared(
    path: tuple[str, ...], old: Any, new: Any, was: Any, now: Any
) -> Iterator[Difference]:
    """`was` and `now` are `old` and `new` as a file would give them, with money in gold."""
    if was == now:
        return
    before, after = _parts(old, was), _parts(new, now)
    if not (before or after):
        yield Difference(path, was, now)
    for name in {**before, **after}:
        here = path if name == "rows" else (*path, name)
        if name in before and name in after:
            (old, was), (new, now) = before[name], after[name]
            yield from _compared(here, old, new, was, now)
        else:
            yield Difference(here, entry="added" if name in after else "removed")


def _parts(value: Any, dumped: Any) -> dict[str, tuple[Any, Any]]:
    if isinstance(value, Frozen | dict):
        return {str(key): (part, dumped[str(key)]) for key, part in dict(value).items()}
    if isinstance(value, tuple) and value and isinstance(value[0], Keyed):
        rows = zip(value, dumped, strict=True)
        return {str(plain[row.key]): (row, plain) for row, plain in rows}
    return {}
