"""What a scenario says of the campaign and of a domain, to which each system can add keys."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, Any, NamedTuple, Self

from pydantic import BeforeValidator, model_validator

from demesne_rules.engine.game import Game
from demesne_rules.engine.model import Frozen
from demesne_rules.engine.system import Slot
from demesne_rules.engine.words.text import Spellings, folded
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.grid import HexLabel

QUOTE_THE_HEX = "put the number in quotes, or 1.10 cannot be told from 1.1"


def _not_a_decimal(label: object) -> object:
    if isinstance(label, float):
        raise ValueError(QUOTE_THE_HEX)
    return label


QuotedHex = Annotated[HexLabel, BeforeValidator(_not_a_decimal)]


class Entry(Frozen):
    @model_validator(mode="before")
    @classmethod
    def _keys_in_any_case(cls, fields: Any) -> Any:
        if not isinstance(fields, dict):
            return fields
        no_repeats(fields, "key")
        return {key.lower(): value for key, value in fields.items()}

    @classmethod
    def check_together(cls, entries: Sequence[Self]) -> None:
        """Raise a ValueError if those of one file contradict each other."""


class Seating(NamedTuple):
    entry: type[Entry]
    seat: Callable[[Game, Domain, Any], None]
    """Given the domain's entry, even while its system is off."""


SEATING = Slot[Seating]()


class Opening(NamedTuple):
    entry: type[Entry]
    """Its keys at the top of the file."""
    open: Callable[[Game, Any], None]
    """Given the scenario once all is laid out, even while its system is off."""


OPENING = Slot[Opening]()


def no_repeats(names: Iterable[str], noun: str) -> None:
    for name, times in Counter(map(folded, map(Spellings().adopt, names))).items():
        if times > 1:
            raise ValueError(f"the {noun} “{name}” is listed {times} times")
