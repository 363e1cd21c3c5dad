"""A world as plain JSON values, and back. What comes back may have been written by anyone."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any

from pydantic import ValidationError
from pydantic_core import from_json

from demesne_rules.campaign.rules import RULES
from demesne_rules.engine.model import Entity, Frozen, Tagged
from demesne_rules.engine.refusal import Refusal, faults
from demesne_rules.engine.words.text import capital, with_article
from demesne_rules.engine.world import World

_EXACT = 2**53
_LONG_NUMBER = re.compile(r"[0-9][0-9]{15}")
_EXPONENT = re.compile(r"[-+.\s\d_]*[eE][-+]?[\d_]{3}")


def portable(text: str) -> Any:
    """Parse JSON. A number that other programs would round, as any Discord id, becomes a string."""
    if _LONG_NUMBER.search(text):
        return json.loads(text, parse_int=lambda digits: exact(int(digits)))
    return from_json(text)


def exact(number: int) -> int | str:
    return number if abs(number) < _EXACT else str(number)


def to_document(stored: Iterable[tuple[str, str, str]]) -> Iterator[dict[str, Any]]:
    """From each entity's tag, key and JSON."""
    return ({"kind": kind, "key": key, "body": portable(body)} for kind, key, body in stored)


class _Record(Frozen):
    kind: str
    key: str = ""
    """For upgrade steps, which have no model to ask for it."""
    body: dict[str, Any]


def from_document(document: Iterable[object]) -> World:
    """Each entity is sound in itself. `soundness` checks that they hang together."""
    entities: dict[tuple[str, str], Entity] = {}
    kinds = RULES.kinds(Entity)
    for number, value in enumerate(document, 1):
        try:
            record = _Record.model_validate(value)
        except ValidationError as error:
            raise Refusal(f"Entity {number:,} is wrong. {faults(error)}") from None
        entity = read_entity(kinds, record.kind, record.body)
        if entities.setdefault((entity.tag, entity.key), entity) is not entity:
            raise Refusal(f"The {entity.tag} “{entity.key[:60]}” is there twice.")
    return World(entities.values(), RULES)


def read_entity(kinds: Mapping[str, type[Entity]], kind: str, body: object) -> Entity:
    if kind not in kinds:
        raise Refusal(f"I know nothing of the kind “{kind[:60]}”.")
    if _may_hold_a_fraction(kinds[kind]) and _has_endless_fraction(body):
        raise Refusal(f"{capital(with_article(kind))} holds a number that is out of all range.")
    try:
        entity = kinds[kind].model_validate(body)
    except ValidationError as error:
        raise Refusal(f"{capital(with_article(kind))} is wrong. {faults(error)}") from None
    except (LookupError, TypeError, ArithmeticError):
        raise Refusal(
            f"{capital(with_article(kind))} holds something that I cannot read."
        ) from None
    read = entity.model_dump(mode="json")
    if read != body and (place := next(_quoted_numbers(body, read), None)):
        raise Refusal(
            f"{capital(with_article(kind))} is wrong. {place}: write the number without quotes."
        )
    return entity


def _quoted_numbers(written: object, read: object, name: str = "") -> Iterator[str]:
    """Amounts are stored in copper, but a model reads text as it would a player's: in gold."""
    if isinstance(written, str):
        if isinstance(read, int) and abs(read) < _EXACT:
            yield name
    elif isinstance(written, dict) and isinstance(read, dict):
        for key, part in written.items():
            yield from _quoted_numbers(part, read.get(key), key)
    elif isinstance(written, list) and isinstance(read, list):
        for part, as_read in zip(written, read, strict=False):
            yield from _quoted_numbers(part, as_read, name)


def _has_endless_fraction(value: object) -> bool:
    """Python would work out the fraction “1e999999999” in full, and nothing could stop it."""
    if isinstance(value, dict):
        fractions = (str(value[name]) for name in _fraction_fields() & value.keys())
        if any(map(_EXPONENT.match, fractions)):
            return True
        value = list(value.values())
    return isinstance(value, list) and any(
        _has_endless_fraction(part) for part in value if isinstance(part, dict | list)
    )


@cache
def _may_hold_a_fraction(kind: type[Entity]) -> bool:
    """At any depth. A packed field can hold any model."""
    schema = repr(kind.__pydantic_core_schema__).lower()
    return "fraction" in schema or Tagged.packed.__qualname__.lower() in schema


@cache
def _fraction_fields() -> set[str]:
    fields = (item for model in _models(Frozen) for item in model.model_fields.items())
    return {name for name, field in fields if "Fraction" in str(field.annotation)}


def _models(base: type[Frozen]) -> Iterator[type[Frozen]]:
    for model in base.__subclasses__():
        yield model
        yield from _models(model)
