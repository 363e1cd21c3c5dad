"""The slots that each kind of wording may use."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from pydantic import AfterValidator

from demesne_rules.engine.tables.entries import check_blanks, fillable
from demesne_rules.engine.words.text import capital

THREAT = (
    *("creatures", "the", "kind", "they", "them", "their"),
    *("place", "direction", "folk", "holding", "den"),
)
ERRANDS = ("lair", "expedition")
"""The outcomes that have no slots."""

_OF_A_ROW = {
    "mercenaries": ("kind",),
    "resource-access": ("resource", "place"),
    "defend": THREAT,
    "recover": ("item",),
    "trade-route": ("goods",),
}


def of_visit(row: str) -> tuple[str, ...]:
    return ("name", "wares", "direction", *_OF_A_ROW.get(row, ()))


def of_quest(row: str) -> tuple[str, ...]:
    return ("name", "choice", "target", "a_target", *_OF_A_ROW.get(row, ()))


@lru_cache(maxsize=2048)
def agreed(wording: str, *, many: bool) -> str:
    """With each `[is|are]` settled."""
    return re.sub(r"\[([^\[\]|{}]*)\|([^\[\]|{}]*)]", r"\2" if many else r"\1", wording)


def slots(names: Sequence[str]) -> AfterValidator:
    return AfterValidator(lambda wording: fillable(wording, _in_either_case(names)))


def check_slots(entry: str, wordings: Iterable[str], names: Sequence[str]) -> None:
    check_blanks(entry, wordings, _in_either_case(names))


def _in_either_case(names: Sequence[str]) -> list[str]:
    return [*names, *map(capital, names)]
