"""Dice that fall the same way whenever they are rolled at the same address."""

import re
from functools import lru_cache
from hashlib import shake_128
from struct import unpack
from typing import Annotated, NamedTuple, Protocol

from pydantic import BeforeValidator

from demesne_rules.engine.words.text import signed

MOST_DICE = 100


class Dice(NamedTuple):
    number: int
    sides: int
    times: int
    plus: int

    def total(self, pips: int) -> int:
        return pips * self.times + self.plus

    @property
    def span(self) -> tuple[int, int]:
        return self.total(self.number), self.total(self.number * self.sides)


@lru_cache(maxsize=1024)
def read_dice(expression: str) -> Dice:
    """`d20`, `2d6+4`, `2d6x100` or a plain number."""
    text = expression.lower().replace(" ", "")
    if re.fullmatch(r"\d{1,9}", text):
        return Dice(0, 1, 1, int(text))
    match = re.fullmatch(r"(\d{0,3})d([1-9]\d{0,8})(?:[x×]([1-9]\d{0,5}))?([+-]\d{1,9})?", text)
    if match is None or not 1 <= int(match[1] or 1) <= MOST_DICE:
        raise ValueError(f"“{expression}” is not a roll of 1 to {MOST_DICE} dice, such as 2d6+1")
    return Dice(int(match[1] or 1), int(match[2]), int(match[3] or 1), int(match[4] or 0))


def _checked(value: object) -> str:
    expression = str(value).replace(" ", "").replace("*", "x")[:40]
    read_dice(expression)
    return expression


DiceText = Annotated[str, BeforeValidator(_checked)]


class Address(NamedTuple):
    """Where a roll happens. `repeat` counts the earlier rolls of this step, subject and week."""

    week: int
    step: str
    subject: str
    repeat: int


class Roll(NamedTuple):
    step: str
    subject: str
    expression: str
    faces: tuple[int, ...]
    total: int

    def __str__(self) -> str:
        label = self.step.rpartition(".")[2].replace("_", " ")
        dice = read_dice(self.expression)
        working = "+".join(map(str, self.faces))
        if dice.times != 1:
            working = f"({working})×{dice.times}" if dice.number > 1 else f"{working}×{dice.times}"
        if dice.plus:
            working += signed(dice.plus)
        result = f"{self.total:,}".replace("-", "−")
        shown = result if working == result or not self.faces else f"{working} = {result}"
        return f"{label} {self.expression.replace('x', '×')}: {shown}"


class DiceSource(Protocol):
    def faces(self, address: Address, number: int, sides: int) -> tuple[int, ...]: ...


class SecretDice:
    """Faces hashed from a campaign's secret and the address, so no roll shifts another."""

    def __init__(self, secret: str) -> None:
        self._secret = secret

    def faces(self, address: Address, number: int, sides: int) -> tuple[int, ...]:
        week, step, subject, repeat = address
        seed = f"{self._secret}\0{week}\0{step}\0{subject}\0{repeat}".encode()
        # Eight bytes a die leave the remainder's bias far below anything play could show.
        draws = unpack(f">{number}Q", shake_128(seed).digest(8 * number))
        return tuple([draw % sides + 1 for draw in draws])
