"""Money is a whole number of copper pieces; people read and type it in gold."""

import re
from decimal import Decimal
from typing import Annotated

from pydantic import BeforeValidator, Field, PlainSerializer

from demesne_rules.engine.words.text import read_number

GP = 100
MONEY_LIMIT = 10**12 * GP

_COINS = {"g": GP, "s": 10, "c": 1}
_COIN = re.compile(
    r"(?<![a-jlno-z])(gold|silver|copper|[gsc]ps?|[gsc])(?: (?:piece|coin)s?)?(?![a-z])"
    r"\.?(?!(?<=\.)\d)\s*(?:,|&|\+|and\b)?"
)


def gold(copper: int) -> str:
    """The amount in gold, without its unit."""
    whole, part = divmod(abs(copper), GP)
    return f"{'−' if copper < 0 else ''}{whole:,}" + (f".{part:02}" if part else "")


def gp(copper: int) -> str:
    return f"{gold(copper)} gp"


def signed_gp(copper: int) -> str:
    return f"+{gp(copper)}" if copper > 0 else gp(copper)


def read_money(text: str) -> int:
    """Copper from `1,500`, `1.5k`, `2 gp 5 sp` or `2 gold and 5 silver`. A bare number is gold."""
    *parts, rest = _COIN.split(text.lower())
    if not parts:
        parts = [rest, "gp"]
    elif rest.strip():
        raise ValueError(f"say which coin “{rest.strip()[:30]}” is in: gp, sp or cp")
    pairs = zip(parts[::2], parts[1::2], strict=True)
    copper = sum((read_number(number) * _COINS[coin[0]] for number, coin in pairs), Decimal())
    if copper % 1:
        raise ValueError("nothing is smaller than a copper piece")
    if copper > MONEY_LIMIT:
        raise ValueError(f"the most that can be entered is {gp(MONEY_LIMIT)}")
    return int(copper)


def _typed_in_gold(value: object) -> object:
    return read_money(value) if isinstance(value, str) else value


IN_GOLD = BeforeValidator(_typed_in_gold)

Money = Annotated[int, Field(ge=0), IN_GOLD]
"""Copper when given as a number, and read as typed money when given as text."""

Gold = Annotated[int, BeforeValidator(lambda value: read_money(str(value))), PlainSerializer(gp)]
"""Copper, read from a file in which even bare numbers are gold."""
