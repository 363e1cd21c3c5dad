"""A model's fields as text that a person can edit, and back again."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic.fields import FieldInfo

from demesne_rules.engine.model import Frozen
from demesne_rules.engine.money import IN_GOLD, gp
from demesne_rules.engine.refusal import BadInput, faults_of, grouped
from demesne_rules.engine.words.text import WORDS_LIMIT, Words, read_count

F = TypeVar("F", bound=Frozen)


_IN_PERCENT = re.compile("percent|%", re.I)


class Blank(NamedTuple):
    path: str
    label: str
    value: str
    choices: Sequence[str] = ()
    """If there are any, one is picked and nothing is typed."""
    most: int | None = None
    """Characters, if its field sets a limit."""


@cache
def _in_gold(field: FieldInfo) -> bool:
    return IN_GOLD in field.metadata


def as_text(field: FieldInfo, value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, int):
        return gp(value) if _in_gold(field) else str(value).replace("-", "−")
    return "" if value is None else str(value)


@cache
def _titled(kind: type[Frozen]) -> list[tuple[str, str, FieldInfo, int | None]]:
    fields = kind.model_fields.items()
    return [(name, f.title, f, _longest(f)) for name, f in fields if f.title is not None]


def blanks(model: Frozen, prefix: str = "") -> Iterator[Blank]:
    """Each field that has a title. A titled field that holds a model gives that model's."""
    for name, title, field, most in _titled(type(model)):
        value = getattr(model, name)
        if isinstance(value, Frozen):
            yield from blanks(value, f"{prefix}{name}.")
        elif value is not None:
            yield Blank(prefix + name, title, as_text(field, value), most=most)


def holds_words(field: FieldInfo) -> bool:
    """Whether people write freely in it."""
    return Words in get_args(field.annotation) or _longest(field) == WORDS_LIMIT


def _longest(field: FieldInfo) -> int | None:
    return min(
        (rule.max_length for rule in field.metadata if hasattr(rule, "max_length")), default=None
    )


def filled(model: F, values: Mapping[str, str], labels: Mapping[str, str] | None = None) -> F:
    """A validated copy with the typed values, keyed by path, put in."""
    fields = model.model_dump(mode="json")
    for path, text in values.items():
        *parents, name = path.split(".")
        holder: dict[str, Any] = fields
        owner: Frozen = model
        for parent in parents:
            holder, owner = holder[parent], getattr(owner, parent)
        holder[name] = _as_meant(owner, name, text.strip())
    try:
        return type(model).model_validate(fields)
    except ValidationError as error:
        names = labels or {blank.path: blank.label for blank in blanks(model)}
        found = bad_input(type(model), error).faults
        raise BadInput([f._replace(place=names.get(f.place, f.place)) for f in found]) from None


def _as_meant(model: Frozen, name: str, text: str) -> str | int:
    """Numbers are taken as they are printed: `75%`, `1,000`, `+5` and `−8`."""
    field, value = type(model).model_fields[name], getattr(model, name)
    if _IN_PERCENT.search(f"{name} {field.title} {field.description}"):
        text = re.sub(r"^([^%]*\d)\s*%$", r"\1", text)
    if type(value) is int and not _in_gold(field):
        # What cannot be read is left for the field itself to refuse.
        with suppress(ValueError):
            if text.startswith(("-", "−", "–")):
                return -read_count(text[1:])
            return read_count(text.removeprefix("+"))
    return text


def bad_input(kind: type[BaseModel], error: ValidationError) -> BadInput:
    """Money is checked in copper, so its bounds have to be written in gold."""

    def bound(place: str, number: Any) -> str:
        field = kind.model_fields.get(place)
        return gp(number) if field and _is_money(field) else grouped(number)

    return BadInput(faults_of(error, bound))


def _is_money(field: FieldInfo) -> bool:
    optional = (getattr(member, "__metadata__", ()) for member in get_args(field.annotation))
    return any(IN_GOLD in marks for marks in (field.metadata, *optional))
