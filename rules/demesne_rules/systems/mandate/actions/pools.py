"""Pools of ten-sided dice: rolling them, and their exact chances."""

from fractions import Fraction
from functools import cache
from math import comb
from typing import NamedTuple

from demesne_rules.engine.game import Game
from demesne_rules.engine.words.text import counted
from demesne_rules.realm.books import odds


class Throw(NamedTuple):
    faces: tuple[int, ...]

    @property
    def successes(self) -> int:
        return sum((face >= 7) + (face == 10) for face in self.faces)

    @property
    def botched(self) -> bool:
        return not self.successes and 1 in self.faces

    def __str__(self) -> str:
        faces = " ".join(map(str, sorted(self.faces, reverse=True))) or "no dice"
        return f"{faces}: {counted(self.successes, 'success')}"


def throw(game: Game, dice: int, step: str, subject: str) -> Throw:
    return Throw(game.roll(f"{dice}d10", f"mandate.{step}", subject).faces if dice > 0 else ())


@cache
def chance(dice: int, successes: int) -> Fraction:
    """Of at least so many successes. Of ten faces, one counts twice and three count once."""
    ways = sum(
        comb(dice, tens) * comb(dice - tens, ones) * 3**ones * 6 ** (dice - tens - ones)
        for tens in range(dice + 1)
        for ones in range(dice - tens + 1)
        if 2 * tens + ones >= successes
    )
    return Fraction(ways, 10**dice)


def percent(share: Fraction) -> str:
    """Only what is certain reads as 0% or 100%."""
    shown = odds.percent(share)
    hedged = {"0%": "under 0.1%", "100%": "over 99.9%"}
    return shown if share in (0, 1) else hedged.get(shown, shown)
