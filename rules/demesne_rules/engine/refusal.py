"""Saying no, with the cause."""

from collections.abc import Mapping
from typing import NamedTuple

from pydantic import ValidationError


class WayOut(NamedTuple):
    """What to type instead. Each package keeps its own in `ways_out.py`."""

    command: str
    advice: str
    """A sentence, with `{}` where the command goes."""

    def __str__(self) -> str:
        return self.advice.replace("{}", self.command)


class Refusal(Exception):
    """An order or input that cannot be accepted. Its text is shown to whoever sent it."""

    def __init__(self, cause: str, way_out: WayOut | None = None) -> None:
        super().__init__(f"{cause} {way_out}" if way_out else cause)
        self.cause, self.way_out = cause, way_out


def faults(error: ValidationError, labels: Mapping[str, str] | None = None) -> str:
    """Each fault of a failed validation, led by its place. List entries count from 1."""
    found = []
    for fault in error.errors(include_url=False)[:5]:
        place = ".".join(str(part + 1 if isinstance(part, int) else part) for part in fault["loc"])
        cause = _PLAINER.get(fault["type"], fault["msg"].removeprefix("Value error, "))
        label = (labels or {}).get(place, place)
        found.append(f"{label}: {cause}." if label else f"{cause}.")
    return " ".join(found)


_PLAINER = {"extra_forbidden": "there is no such entry", "missing": "this is required"}
