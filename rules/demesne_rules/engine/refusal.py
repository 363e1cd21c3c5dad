"""Saying no, with the cause."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from pydantic import ValidationError
from pydantic_core import ErrorDetails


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


class Fault(NamedTuple):
    """One thing that is wrong with some input."""

    place: str
    """A dotted path, in which list entries count from 1."""
    cause: str
    given: object

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}." if self.place else f"{self.cause}."


class BadInput(Refusal):
    """It keeps its faults, so that each can be named as the person knows it."""

    def __init__(self, found: Sequence[Fault]) -> None:
        super().__init__(" ".join(map(str, found)))
        self.faults = found

    def __reduce__(self) -> tuple[type["BadInput"], tuple[Sequence[Fault]]]:
        # Refusals cross from worker processes.
        return BadInput, (self.faults,)


def faults(error: ValidationError) -> str:
    """Each fault of a failed validation, led by its place."""
    return " ".join(map(str, faults_of(error)))


def faults_of(
    error: ValidationError, number: Callable[[str, Any], str] | None = None
) -> list[Fault]:
    """`number` writes a bound of the field at a place, such as a sum of money."""
    found: dict[str, Fault] = {}
    for fault in error.errors(include_url=False):
        parts = (str(part + 1 if isinstance(part, int) else part) for part in fault["loc"])
        # pydantic names the member of a union that it tried, as in "function-after[…]".
        place = ".".join(part for part in parts if "[" not in part)
        # A list whose only item is wrong is also reported as too short.
        if fault["type"] == "too_short" and any(each.startswith(f"{place}.") for each in found):
            continue
        cause = plain_cause(fault, partial(number, place) if number else grouped)
        found.setdefault(place, Fault(place, cause, fault["input"]))
    return list(found.values())[:_MOST_FAULTS]


def grouped(number: Any) -> str:
    return f"{number:,}".replace("-", "−") if isinstance(number, int) else str(number)


def plain_cause(fault: ErrorDetails, bound: Callable[[Any], str] = grouped) -> str:
    """Only our own validators speak for themselves."""
    kind = fault["type"]
    if kind in ("value_error", "assertion_error"):
        return fault["msg"].partition(", ")[2]
    if kind in ("too_long", "too_short") and isinstance(fault["input"], str):
        kind = f"string_{kind}"
    details = {
        name: bound(value) if name in _BOUNDS else grouped(value).replace("'", "")
        for name, value in fault.get("ctx", {}).items()
    }
    return _CAUSES.get(kind, "that cannot be used here").format_map(details)


_MOST_FAULTS = 5
_BOUNDS = ("ge", "gt", "le", "lt")
_CAUSES = {
    "extra_forbidden": "there is no such entry",
    "missing": "this is required",
    "greater_than_equal": "it must be at least {ge}",
    "greater_than": "it must be more than {gt}",
    "less_than_equal": "it must be at most {le}",
    "less_than": "it must be less than {lt}",
    "multiple_of": "it must be a multiple of {multiple_of}",
    "too_short": "it needs at least {min_length}",
    "too_long": "it can hold at most {max_length}",
    "string_too_short": "it is empty or too short",
    "string_too_long": "it can have at most {max_length} characters",
    "string_pattern_mismatch": "it is not written in the right form",
    "string_type": "write text",
    "string_unicode": "it holds a character that cannot be stored",
    "json_invalid": "it is not JSON",
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), "write a whole number"),
    "int_parsing_size": "that number is too large",
    **dict.fromkeys(
        ("float_type", "float_parsing", "finite_number", "fraction_parsing", "decimal_parsing"),
        "write a number",
    ),
    "bool_parsing": "write on or off",
    "bool_type": "write true or false",
    **dict.fromkeys(("literal_error", "enum"), "use {expected}"),
    **dict.fromkeys(("tuple_type", "list_type", "set_type", "frozen_set_type"), "write a list"),
    **dict.fromkeys(("dict_type", "model_type"), "write a table of names and values"),
}
