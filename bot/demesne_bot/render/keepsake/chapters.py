"""The public posts and the annals, sorted into a chapter for each year."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from demesne_bot.render.cards import Card, escape
from demesne_rules.engine.words.reports import Illustration, Line, Tone
from demesne_rules.engine.words.text import capital
from demesne_rules.engine.world import World
from demesne_rules.realm.chronicle.annals import Annal
from demesne_rules.realm.chronicle.headlines import headlines_of_year
from demesne_rules.realm.goals.campaign_end import CampaignEnd
from demesne_rules.realm.views.chronicle.annals import biggest_news
from demesne_rules.realm.views.chronicle.campaign_end import final_title


class Entry(NamedTuple):
    """A report, whole again. Its title and body are markdown."""

    week: int
    title: str
    body: str
    tone: Tone
    is_review: bool


@dataclass
class Chapter:
    year: int
    name: str
    entries: list[Entry] = field(default_factory=list)
    review: Entry | None = None
    headlines: Sequence[Line] = ()
    """For a year that has had no review."""
    annal: Annal | None = None
    """The last of the year. A campaign may be older than its annals."""


def chapters_of(view: World, cards: Iterable[Card], annals: Sequence[Annal]) -> list[Chapter]:
    calendar, end = view.calendar, view.one(CampaignEnd)
    chapters: dict[int, Chapter] = {}

    def chapter_at(week: int) -> Chapter:
        year = calendar.year(week)
        return chapters.setdefault(year, Chapter(year, capital(calendar.year_name(week))))

    # A year's last turn is told on the next one's first day, so what precedes a review goes back.
    last = max(annals[0].week, view.week - 1) if end.has_come else view.week
    for entry in reversed(list(_entries(cards))):
        if entry.is_review:
            last = entry.week - calendar.week_of_year(entry.week) - 1
            chapter_at(last).review = entry
        elif not (end.standings and entry.title == escape(final_title(view))):
            chapter_at(min(entry.week, last)).entries.append(entry)
    for before, annal in pairwise(annals):
        chapter = chapter_at(before.week)
        chapter.annal = annal
        if chapter.review is None:
            chapter.headlines = biggest_news(view, headlines_of_year(view, before.week))
    for chapter in chapters.values():
        chapter.entries.reverse()
    return [chapters[year] for year in sorted(chapters)]


def _entries(cards: Iterable[Card]) -> Iterator[Entry]:
    """A heading with nothing under it, such as a turn's opening, is no history."""
    reports: list[list[Card]] = []
    for card in cards:
        if card.title or not reports:
            reports.append([])
        reports[-1].append(card)
    for report in reports:
        first, is_review = report[0], report[-1].illustration is Illustration.CHART
        if body := "\n".join(card.body for card in report):
            yield Entry(first.week or 0, first.title, body, first.tone, is_review)
