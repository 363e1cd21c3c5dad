"""Reports as Discord markdown, cut to fit its limits. This module does not import discord.py."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from textwrap import shorten

from demesne_rules.core.calendar import date_name
from demesne_rules.core.model import Frozen
from demesne_rules.core.reports import Line, Report, Tone

# Discord allows 4,096 and 6,000. The rest is kept for the line that closes a prompt.
_BODY_LIMIT = 3600
_MESSAGE_LIMIT = 5500
_CARDS_A_MESSAGE = 10

_MARKUP = re.compile(r"[\\*_~`|\[\]<>]|:(?=//)|^[ \t]*[#-]", re.MULTILINE)


class Card(Frozen):
    """One embed. `title` and `body` are markdown; Discord shows `footer` as it is."""

    title: str = ""
    body: str = ""
    footer: str = ""
    tone: Tone = "plain"

    @property
    def size(self) -> int:
        return len(self.title) + len(self.body) + len(self.footer)


def escape(text: str) -> str:
    """Text that shows as written: no emphasis, heading, link, mention or timestamp."""
    plain = _MARKUP.sub(lambda match: f"{match[0][:-1]}\\{match[0][-1]}", text)
    return re.sub(r"@(?=everyone|here)", "@\u200b", plain)


def timestamp(moment: datetime) -> str:
    """Shown in each reader's own time zone."""
    return f"<t:{int(moment.timestamp())}:F>"


def cards(report: Report, week: int | None = None) -> list[Card]:
    """One card, or several if the report is long. The date and dice go last, small."""
    blocks = [escape(report.text), "\n".join(map(_line, report.lines))]
    blocks += [
        "\n".join((f"**{escape(section.heading)}**", *map(_line, section.lines)))
        for section in report.sections
        if section.lines
    ]
    bodies = list(_cut("\n\n".join(filter(None, blocks)))) or [""]
    small = [*([] if week is None else [date_name(week)]), *map(str, report.rolls)]
    made = [Card(body=body, tone=report.tone) for body in bodies]
    made[0] = made[0].with_(title=escape(report.title[:128]))
    made[-1] = made[-1].with_(footer=shorten(" · ".join(small), 600, placeholder=" …"))
    return made


def pages(stack: Iterable[Card]) -> list[tuple[Card, ...]]:
    """The cards in as few messages as will hold them."""
    made: list[tuple[Card, ...]] = []
    for card in stack:
        if (
            made
            and len(made[-1]) < _CARDS_A_MESSAGE
            and sum(each.size for each in (*made[-1], card)) <= _MESSAGE_LIMIT
        ):
            made[-1] += (card,)
        else:
            made.append((card,))
    return made


def _line(line: Line) -> str:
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
