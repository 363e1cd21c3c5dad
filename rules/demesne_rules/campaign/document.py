"""A world as plain JSON values, and back. What comes back may have been written by anyone."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any

from pydantic import ValidationError
from pydantic_core import PydanticSerializationError, from_json, to_json

from demesne_rules.campaign.rules import RULES
from demesne_rules.engine.model import Entity, Frozen, Tagged
from demesne_rules.engine.refusal import Refusal, faults
from demesne_rules.engine.words.text import capital, with_article

_EXACT = 2**53
_LONG_NUMBER = b"0" * 16
_AS_NOUGHTS = bytes.maketrans(b"123456789", b"0" * 9)
_EXPONENT = re.compile(r"[-+.\s\d_]*[eE][-+]?[\d_]{3}")


def portable(text: str) -> Any:
    """Parse JSON. A number that other programs would round, as any Discord id, becomes a string."""
    if _may_be_rounded(text.encode()):
        return json.loads(text, parse_int=lambda digits: exact(int(digits)))
    return from_json(text)


def _may_be_rounded(text: bytes) -> bool:
    return _LONG_NUMBER in text.translate(_AS_NOUGHTS)


def exact(number: int) -> int | str:
    return number if abs(number) < _EXACT else str(number)


def to_document(stored: Iterable[tuple[str, str, str]]) -> Iterator[bytes]:
    """Each record as JSON, from its entity's tag, key and JSON."""
    for kind, key, text in stored:
        if _may_be_rounded(body := text.encode()):
            body = to_json(portable(text))
        yield b'{"kind":%b,"key":%b,"body":%b}' % (to_json(kind), to_json(key), body)


class _Record(Frozen):
    kind: str
    key: str = ""
    """For upgrade steps, which have no model to ask for it."""
    body: object


def from_document(document: Iterable[object]) -> Iterator[tuple[Entity, str]]:
    """As `read_entity`. Each is sound in itself: `soundness` checks that they hang together."""
    kinds, checked = RULES.kinds(Entity), _Record.__pydantic_validator__.validate_python
    seen: dict[str, set[str]] = defaultdict(set)
    for number, value in enumerate(document, 1):
        try:
            record: _Record = checked(value)
        except ValidationError as error:
            raise Refusal(f"Entity {number:,} is wrong. {faults(error)}") from None
        entity, text = read_entity(kinds, record.kind, record.body)
        if (key := entity.key) in (keys := seen[entity.tag]):
            raise Refusal(f"The {entity.tag} “{key[:60]}” is there twice.")
        keys.add(key)
        yield entity, text


def read_entity(kinds: Mapping[str, type[Entity]], tag: str, body: object) -> tuple[Entity, str]:
    """With its JSON as it is to be stored, which is sure to be read back."""
    if (kind := kinds.get(tag)) is None:
        raise Refusal(f"I know nothing of the kind “{tag[:60]}”.")
    if _may_hold_a_fraction(kind) and _has_endless_fraction(body):
        raise Refusal(f"{capital(with_article(tag))} holds a number that is out of all range.")
    try:
        entity = kind.__pydantic_validator__.validate_json(written := to_json(body))
        stored = kind.__pydantic_serializer__.to_json(entity)
        # What Demesne wrote comes out as it went in, and so has just been read back.
        if stored != written:
            kind.model_validate_json(stored)
            if place := next(_quoted_numbers(body, from_json(stored)), None):
                what = capital(with_article(tag))
                raise Refusal(f"{what} is wrong. {place}: write the number without quotes.")
    except ValidationError as error:
        raise Refusal(f"{capital(with_article(tag))} is wrong. {faults(error)}") from None
    except (LookupError, TypeError, ArithmeticError, PydanticSerializationError):
        raise Refusal(f"{capital(with_article(tag))} holds something that I cannot read.") from None
    return entity, stored.decode()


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
