"""What one set of tables has otherwise than another, in words."""

from collections.abc import Iterator, Sequence
from textwrap import shorten
from typing import Any

from demesne_rules.campaign.house_rules.files import KINDS
from demesne_rules.engine.model import Frozen
from demesne_rules.engine.tables.shapes import Keyed
from demesne_rules.engine.words.reports import Line, Section
from demesne_rules.engine.words.text import capital, counted
from demesne_rules.engine.world import World

_LONGEST_VALUE = 80


def differences(before: World, after: World) -> list[Section]:
    """A section for each part of the rules that differs."""
    sections = []
    for name, kind in KINDS.items():
        old, new = before.tables(kind), after.tables(kind)
        dumps = (tables.model_dump(mode="json") for tables in (old, new))
        if lines := list(_compared((), old, new, *dumps)):
            sections.append(Section(capital(name), lines))
    return sections


def abridged(sections: Sequence[Section], characters: int) -> list[Section]:
    shortened = []
    for heading, lines in sections:
        room, shown = characters // len(sections), []
        for line in lines:
            if (room := room - sum(map(len, line)) - 8) < 0:
                break
            shown.append(line)
        more = len(lines) - len(shown)
        rest = Line(f"And {counted(more, 'more change')}." if shown else counted(more, "change"))
        shortened.append(Section(heading, shown + [rest] * bool(more)))
    return shortened


def _compared(path: tuple[str, ...], old: Any, new: Any, was: Any, now: Any) -> Iterator[Line]:
    """`was` and `now` are `old` and `new` as a file would give them, with money in gold."""
    if was == now:
        return
    before, after = _parts(old, was), _parts(new, now)
    if not (before or after):
        yield Line(_label(path), *_change(path[-1], was, now))
    for name in {**before, **after}:
        here = path if name == "rows" else (*path, name)
        if name in before and name in after:
            (old, was), (new, now) = before[name], after[name]
            yield from _compared(here, old, new, was, now)
        else:
            yield Line(_label(here), "added" if name in after else "removed")


def _parts(value: Any, dumped: Any) -> dict[str, tuple[Any, Any]]:
    if isinstance(value, Frozen | dict):
        return {str(key): (part, dumped[str(key)]) for key, part in dict(value).items()}
    if isinstance(value, tuple) and value and isinstance(value[0], Keyed):
        rows = zip(value, dumped, strict=True)
        return {str(plain[row.key]): (row, plain) for row, plain in rows}
    return {}


def _label(path: tuple[str, ...]) -> str:
    return capital(", ".join(path).replace("_", " "))


def _change(field: str, was: Any, now: Any) -> tuple[str, str]:
    if field == "span":
        return " → ".join("–".join(dict.fromkeys(map(str, span))) for span in (was, now)), ""
    before, after = _shown(was), _shown(now)
    if max(len(before), len(after)) <= _LONGEST_VALUE:
        return f"{before} → {after}", ""
    if not (isinstance(was, list) and isinstance(now, list)):
        return "reworded", shorten(after, _LONGEST_VALUE, placeholder="…")
    new, gone = [each for each in now if each not in was], [each for each in was if each not in now]
    glimpse = shorten(_shown(new), _LONGEST_VALUE, placeholder="…") if new else ""
    return f"{len(new)} new, {len(gone)} gone", glimpse


def _shown(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return f"{value:,}".removesuffix(".0").replace("-", "−")
    if isinstance(value, list):
        return ", ".join(map(_shown, value)) or "none"
    return value or "none"
