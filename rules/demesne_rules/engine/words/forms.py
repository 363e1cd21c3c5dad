"""A model's fields as text that a person can edit, and back again."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple, TypeVar

from pydantic import ValidationError
from pydantic.fields import FieldInfo

from demesne_rules.engine.model import Frozen
from demesne_rules.engine.money import IN_GOLD, gp
from demesne_rules.engine.refusal import Refusal, faults

F = TypeVar("F", bound=Frozen)


class Blank(NamedTuple):
    path: str
    label: str
    value: str
    choices: Sequence[str] = ()
    """If there are any, one is picked and nothing is typed."""


def as_text(field: FieldInfo, value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, int):
        return gp(value) if IN_GOLD in field.metadata else str(value)
    return "" if value is None else str(value)


@cache
def _titled(kind: type[Frozen]) -> list[tuple[str, str, FieldInfo]]:
    fields = kind.model_fields.items()
    return [(name, field.title, field) for name, field in fields if field.title is not None]


def blanks(model: Frozen, prefix: str = "") -> Iterator[Blank]:
    """Each field that has a title. A titled field that holds a model gives that model's."""
    for name, title, field in _titled(type(model)):
        value = getattr(model, name)
        if isinstance(value, Frozen):
            yield from blanks(value, f"{prefix}{name}.")
        elif value is not None:
            yield Blank(prefix + name, title, as_text(field, value))


def filled(model: F, values: Mapping[str, str]) -> F:
    """A validated copy with the typed values, keyed by path, put in."""
    fields = model.model_dump(mode="json")
    for path, text in values.items():
        *parents, name = path.split(".")
        holder: dict[str, Any] = fields
        for parent in parents:
            holder = holder[parent]
        holder[name] = text.strip()
    try:
        return type(model).model_validate(fields)
    except ValidationError as error:
        labels = {blank.path: blank.label for blank in blanks(model)}
        raise Refusal(faults(error, labels)) from None
