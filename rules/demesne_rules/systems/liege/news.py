"""Choosing among wordings, and gathering one step's news into one report a court."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.dice import Roll
from demesne_rules.engine.game import Game
from demesne_rules.engine.words.reports import Line, Section, Tone
from demesne_rules.systems.liege.tables import LiegeTables, ToldRow

_MOST_LINES = 20


def say(game: Game, topic: str, **names: str) -> str:
    return game.pick(game.tables(LiegeTables).news[topic], "liege.words", topic).format(**names)


def sum_up(game: Game, rows: Iterable[ToldRow], mixed: str) -> tuple[str, Tone]:
    """The wording and tone of the row if every region read the same one, or else the topic's."""
    first, *others = distinct = set(rows)
    tone = first.tone if all(row.tone == first.tone for row in distinct) else "plain"
    return say(game, mixed) if others else game.pick(first.news, "liege.words", mixed), tone


def abridged(lines: Sequence[Line]) -> list[Line]:
    """A list of places that stays readable on a map of thousands."""
    rest = len(lines) - _MOST_LINES
    return [*lines[:_MOST_LINES], *[Line(f"And {rest:,} more.")] * (rest > 0)]


@dataclass
class Digest:
    """What one court will be told of a step that goes region by region."""

    rows: list[ToldRow] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    sections: list[Section] = field(default_factory=list)
    rolls: list[Roll] = field(default_factory=list)


def digests() -> defaultdict[DomainId, Digest]:
    return defaultdict(Digest)
