"""The kinds of value in a table. Their limits keep any house rule playable."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable
from enum import Enum
from fractions import Fraction
from typing import Annotated, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field

from demesne_rules.engine.dice import read_dice
from demesne_rules.engine.money import GP, Gold, gp
from demesne_rules.engine.words.text import listed

MOST_ROWS = 300
MOST_BLANKS = 8
_BLANK = re.compile(r"\{(\w*)}")


class Leeway(Enum):
    """Marks a field. Without a mark, house rules can change its entries but not add or remove."""

    OPEN = "open"
    FIXED = "fixed"


def costing(least: int, most: int) -> AfterValidator:
    """Limits in copper, on an amount that is written in gold."""

    def check(copper: int) -> int:
        if not least <= copper <= most:
            raise ValueError(f"it must be from {gp(least)} to {gp(most)}")
        return copper

    return AfterValidator(check)


def totalling(least: int, most: int) -> AfterValidator:
    def check(dice: str) -> str:
        low, high = read_dice(dice).span
        if low < least or high > most:
            raise ValueError(
                f"{dice} gives {low:,} to {high:,}, and must stay within {least:,} to {most:,}"
            )
        return dice

    return AfterValidator(check)


def share_up_to(most: Fraction | int) -> BeforeValidator:
    def read(value: object) -> Fraction:
        text = str(value).replace(" ", "")
        if not re.fullmatch(r"[0-9]{1,4}(/[1-9][0-9]{0,5}|(\.[0-9]{1,3})?%?)", text):
            raise ValueError('write a share like "1/5", "20%" or 0.2')
        share = Fraction(text.rstrip("%")) / (100 if text.endswith("%") else 1)
        if share > most:
            raise ValueError(f'it must be at most "{float(most):.0%}", and is {float(share):.0%}')
        return share

    return BeforeValidator(read)


def fillable(wording: str, allowed: Collection[str]) -> str:
    """Braces may hold only a bare name, since `str.format` would follow dots and brackets."""
    blanks = Counter(_BLANK.findall(wording))
    names = [f"{{{name}}}" for name in allowed if name.islower()]
    advice = f"use {listed(names, 'or')}" if names else "this text has none"
    for blank in blanks:
        if blank not in allowed:
            raise ValueError(f"there is no blank {{{blank[:30]}}}; {advice}")
    if re.search("[{}]", _BLANK.sub("", wording)):
        raise ValueError(f"braces can hold only the name of a blank; {advice}")
    # The filled wording must fit the DM's Edit form.
    if blanks.total() > MOST_BLANKS or max(blanks.values(), default=0) > 2:
        raise ValueError(f"a wording has at most {MOST_BLANKS} blanks, and none more than twice")
    return wording


def blanks(*allowed: str) -> AfterValidator:
    return AfterValidator(lambda wording: fillable(wording, allowed))


def check_blanks(entry: str, wordings: Iterable[str], allowed: Collection[str]) -> None:
    """For wordings whose blanks depend on where they stand."""
    try:
        for wording in wordings:
            fillable(wording, allowed)
    except ValueError as error:
        raise ValueError(f"in {entry}, {error}") from None


def _legible(text: str) -> str:
    line = " ".join(text.split())
    if not any(map(str.isalnum, line)):
        raise ValueError("it needs at least one letter or digit")
    if any(unicodedata.category(character) == "Cc" for character in line):
        raise ValueError("it cannot hold control characters")
    return unicodedata.normalize("NFC", line)


T = TypeVar("T")
Some = Annotated[tuple[T, ...], Field(min_length=1, max_length=MOST_ROWS)]
OpenRows = Annotated[tuple[T, ...], Field(max_length=MOST_ROWS), Leeway.OPEN]

Wording = Annotated[str, Field(max_length=400), AfterValidator(_legible)]
"""Text with blanks. Each use says which."""
Prose = Annotated[Wording, blanks()]
Heading = Annotated[str, Field(max_length=60), AfterValidator(_legible)]
Label = Annotated[Heading, blanks()]

Percent = Annotated[int, Field(ge=0, le=100)]
InSix = Annotated[int, Field(ge=0, le=6)]
Few = Annotated[int, Field(ge=0, le=10)]
Weeks = Annotated[int, Field(ge=1, le=480)]
Divisor = Annotated[int, Field(ge=1, le=10_000)]
Share = Annotated[Fraction, share_up_to(1)]
Rate = Annotated[Gold, costing(0, 1000 * GP)]
"""An amount for each head or family."""
Price = Annotated[Gold, costing(0, 10_000_000 * GP)]
