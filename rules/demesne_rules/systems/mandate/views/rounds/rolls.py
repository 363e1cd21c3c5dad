"""The parts of a record: its roll, and what moved on the sheet."""

from collections.abc import Iterator, Sequence

from demesne_rules.engine.ledger import Change
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import counted
from demesne_rules.systems.mandate.actions.attempts import Rolled
from demesne_rules.systems.mandate.actions.contests import Contest, Part, total, working
from demesne_rules.systems.mandate.nations.nations import BREAKING_POINT
from demesne_rules.systems.mandate.nations.traits import LIMIT


def pool_line(dice: Sequence[Part]) -> Line:
    return Line("Pool", counted(total(dice), "die"), working(dice))


def pool_lines(contest: Contest) -> Iterator[Line]:
    yield pool_line(contest.dice)
    if bonus := working(contest.bonus):
        yield Line("Automatic successes", str(total(contest.bonus)), bonus)


def difficulty_line(contest: Contest) -> Line:
    return Line("Difficulty", str(contest.difficulty), working(contest.obstacles))


def roll_lines(roll: Rolled) -> Iterator[Line]:
    yield from pool_lines(roll.contest)
    yield difficulty_line(roll.contest)
    if roll.contest.walls:
        yield Line("Fortifications", f"−{roll.contest.walls}")
    yield Line("Margin", "none" if roll.margin is None else str(roll.margin), f"rolled {roll.dice}")


def brings_break(change: Change) -> bool:
    return (change.figure, change.after) == (LIMIT, BREAKING_POINT)


def change_lines(changes: Sequence[Change]) -> list[Line]:
    lines = [change.line() for change in changes]
    if any(map(brings_break, changes)):
        lines.append(Line("Limit Break", working="its next turn swaps its actions and Events"))
    return lines


def headed(title: str, lines: Sequence[Line]) -> Report:
    """A record whose title gives its result."""
    return Report(title, lines=lines, result=title)
