"""Reports as Discord markdown, cut to fit its limits. This module does not import discord.py."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import Literal

from demesne_rules.engine.calendar import Date
from demesne_rules.engine.model import Frozen
from demesne_rules.engine.words.reports import Illustration, Line, Report, Tone

# Discord allows 4,096 and 6,000. The rest is kept for the line that closes a prompt.
_BODY_LIMIT = 3600
_MESSAGE_LIMIT = 5500
_CARDS_A_MESSAGE = 10
RESULT_LIMIT = 200

_SUSPECT = re.compile(r"[\\*_~`|\[\]<>/#@-]")
"""Most text has none of these, which is far quicker to find out."""
_MARKUP = re.compile(r"[\\*_~`|\[\]<>]|:(?=//)|^[ \t]*[#-]", re.MULTILINE)
MENTION = re.compile(r"<@(?P<user>\d+)>(?P<name> \([^()\n]*\))?")
"""Of a user, with the name that may stand beside it."""


class Card(Frozen):
    """One embed. `title` and `body` are markdown; Discord shows `footer` as it is."""

    title: str = ""
    body: str = ""
    footer: str = ""
    tone: Tone = "plain"
    week: int | None = None
    whole: bool = False
    """A list of news shows all of it, and not just its result."""
    result: str = ""
    """Its report's result, in plain text."""
    illustration: Illustration | None = None
    in_full: bool = False
    as_posted: str = ""
    """What its channel shows in place of `body`, which is then only for the record."""

    @property
    def size(self) -> int:
        return len(self.title) + len(self.as_posted or self.body) + len(self.footer)

    @property
    def gist(self) -> str:
        """The markdown that stands for it in a list of news."""
        return self.body if self.whole else escape(self.result)


def escape(text: str) -> str:
    """Text that shows as written: no emphasis, heading, link, mention or timestamp."""
    if not _SUSPECT.search(text):
        return text
    plain = _MARKUP.sub(lambda match: f"{match[0][:-1]}\\{match[0][-1]}", text)
    return re.sub(r"@(?=everyone|here)", "@\u200b", plain)


def timestamp(moment: datetime, style: Literal["F", "R"] = "F") -> str:
    """Shown in each reader's own time zone, or with "R" as “3 days ago”."""
    return f"<t:{int(moment.timestamp())}:{style}>"


def cards(report: Report, date: Date | None = None) -> list[Card]:
    """One card, or several if the report is long. The date and dice go last, small."""
    blocks = [escape(report.text), "\n".join(map(markdown, report.lines))]
    blocks += [section(heading, map(markdown, lines)) for heading, lines in report.sections]
    small = [*([date.name] if date else []), *map(str, report.rolls)]
    first, *rest = _bodies(blocks)
    week = date.week if date else None
    ending = {"footer": abridged(" · ".join(small), 600), "illustration": report.illustration}
    heading = Card(
        title=_heading(report.title),
        body=first,
        tone=report.tone,
        week=week,
        whole=report.pings,
        result=abridged(report.result or report.opening, RESULT_LIMIT),
        in_full=report.in_full,
    )
    *others, last = heading, *(Card(body=body, tone=report.tone, week=week) for body in rest)
    return [*others, last.with_(**ending)]


def abridged(text: str, most: int, more: str = " …") -> str:
    """On one line, and cut between words if it is too long."""
    line = " ".join(text.split())
    if len(line) <= most:
        return line
    return (line[: most - len(more) + 1].rpartition(" ")[0] + more).lstrip()


def _heading(title: str) -> str:
    return escape(title[:128])


def _bodies(blocks: Iterable[str]) -> list[str]:
    return list(_cut("\n\n".join(filter(None, blocks)))) or [""]


def written(
    title: str, blocks: Iterable[str], tone: Tone = "plain", week: int | None = None
) -> list[Card]:
    """Paragraphs that are already markdown, on as many cards as they need."""
    first, *rest = _bodies(blocks)
    heading = Card(title=_heading(title), body=first, tone=tone, week=week)
    return [heading, *(Card(body=body, tone=tone, week=week) for body in rest)]


def recut(card: Card) -> list[Card]:
    """One whose body has grown, on as many cards as it now needs."""
    first, *rest = _bodies([card.body])
    made = [card.with_(body=first), *(card.with_(title="", body=body) for body in rest)]
    return [*(each.with_(footer="") for each in made[:-1]), made[-1]]


def section(heading: str, lines: Iterable[str]) -> str:
    """Lines of markdown under a heading, or nothing if there are none."""
    body = "\n".join(lines)
    return f"**{escape(heading)}**\n{body}" if body else ""


def first_page(stack: Sequence[Card], more: str) -> tuple[Card, ...]:
    """What fits in one message. If that is not all, it ends with the words `more`."""
    page, *rest = pages(stack)
    return (*page[:-1], page[-1].with_(footer=more)) if rest else page


def pages(stack: Iterable[Card]) -> list[tuple[Card, ...]]:
    """The cards in as few messages as will hold them."""
    made: list[tuple[Card, ...]] = []
    room = 0
    for card in stack:
        if made and len(made[-1]) < _CARDS_A_MESSAGE and card.size <= room:
            made[-1] += (card,)
        else:
            made.append((card,))
            room = _MESSAGE_LIMIT
        room -= card.size
    return made


def markdown(line: Line) -> str:
    value = f": **{escape(line.value)}**" if line.value else ""
    working = f" ({escape(line.working)})" if line.working else ""
    return escape(line.label) + value + working


def _cut(text: str) -> Iterator[str]:
    while len(text) > _BODY_LIMIT:
        end = text.rfind("\n", 1, _BODY_LIMIT)
        # A cut inside a line must not part a backslash from what it escapes.
        end = end if end > 0 else len(text[:_BODY_LIMIT].rstrip("\\")) or _BODY_LIMIT
        yield text[:end].rstrip()
        text = text[end:].lstrip()
    if text:
        yield text
