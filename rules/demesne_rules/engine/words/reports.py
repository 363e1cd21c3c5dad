"""What the rules say to people.

Every string here is plain text. Emphasis comes from structure alone, so a renderer can escape
all of it, and no name can carry markup into a message.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, NamedTuple

from demesne_rules.engine.dice import Roll

Tone = Literal["plain", "good", "bad"]

# The stop in “St. Ives” or “J. Smith” ends no sentence.
_SENTENCE_END = re.compile(r"(?<!\b[A-Z]\.)(?<!\b[A-Z][a-z]\.)(?<=[.!?]) ")


class Line(NamedTuple):
    """A labelled figure, with the working that gave it."""

    label: str
    value: str = ""
    working: str = ""

    @property
    def plain(self) -> str:
        figure = f"{self.label}: {self.value}" if self.value else self.label
        return f"{figure} ({self.working})" if self.working else figure


class Section(NamedTuple):
    heading: str
    lines: Sequence[Line]


class Illustration(StrEnum):
    """A picture under a public post. It is drawn as the post is sent, from what all may know."""

    MAP = "map"
    CHART = "chart"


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
    result: str = ""
    """What came of it, in one line. The inbox and the chronicle list it beside the title."""
    illustration: Illustration | None = None
    in_full: bool = False
    """The chronicle's pages show all of it that they have room for, and not just its result."""
    on_record: "Report | None" = None
    """What the chronicle keeps in its place, if that is not what is posted."""

    def quotes(self, text: str) -> bool:
        lines = (*self.lines, *(line for section in self.sections for line in section.lines))
        return text in self.text or any(text in line.plain for line in lines)

    @property
    def opening(self) -> str:
        """Its first sentence, which stands in where it has no `result`."""
        lines = (*self.lines, *(line for section in self.sections for line in section.lines))
        start = self.text.strip() or (lines[0].plain if lines else "")
        return _SENTENCE_END.split(start.partition("\n")[0])[0]
