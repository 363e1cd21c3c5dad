"""What the rules say to people.

Every string here is plain text. Emphasis comes from structure alone, so a renderer can escape
all of it, and no name can carry markup into a message.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self

from demesne_rules.core.audience import Audience
from demesne_rules.core.dice import Roll

Tone = Literal["plain", "good", "bad"]


class Line(NamedTuple):
    """A labelled figure, with the working that gave it."""

    label: str
    value: str = ""
    working: str = ""


class Section(NamedTuple):
    heading: str
    lines: Sequence[Line]


@dataclass(frozen=True)
class Report:
    title: str
    text: str = ""
    lines: Sequence[Line] = ()
    sections: Sequence[Section] = ()
    rolls: Sequence[Roll] = ()
    tone: Tone = "plain"
    pings: bool = False
    """Whether its readers are told of it at once, and always shown it whole, as for a letter."""

    def as_it_stands(self) -> Self:
        """A copy that later changes to the lists that it was made from do not reach."""
        sections = tuple(Section(heading, tuple(lines)) for heading, lines in self.sections)
        return replace(self, lines=tuple(self.lines), sections=sections, rolls=tuple(self.rolls))


class Notice(NamedTuple):
    audience: Audience
    week: int
    report: Report
