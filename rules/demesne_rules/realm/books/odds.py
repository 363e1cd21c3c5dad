"""Exact chances, worked out without rolling."""

from collections import Counter
from fractions import Fraction
from functools import cache, lru_cache

from demesne_rules.engine.dice import read_dice
from demesne_rules.engine.tables.shapes import R, Table


@cache
def _totals(expression: str) -> dict[int, Fraction]:
    dice = read_dice(expression)
    ways = Counter({0: 1})
    for _ in range(dice.number):
        before, ways = ways, Counter()
        for pips, count in before.items():
            ways.update({pips + face: count for face in range(1, dice.sides + 1)})
    return {dice.total(pips): Fraction(n, dice.sides**dice.number) for pips, n in ways.items()}


def odds(table: Table[R], dice: str, modifier: int = 0) -> list[tuple[R, Fraction]]:
    """Each row, in order, with its chance."""
    chances = {row.id: Fraction() for row in table.rows}
    for total, chance in _totals(dice).items():
        chances[table.at(total + modifier).id] += chance
    return [(row, chances[row.id]) for row in table.rows]


@lru_cache(maxsize=1024)
def chance_over(dice: str, figure: int) -> Fraction:
    return sum((chance for total, chance in _totals(dice).items() if total > figure), Fraction())


def percent(chance: Fraction) -> str:
    return f"{float(chance):.1%}".replace(".0%", "%")
