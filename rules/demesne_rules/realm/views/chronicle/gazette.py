"""The gazette as it is posted, and as the chronicle keeps it."""

from collections.abc import Sequence

from demesne_rules.engine.calendar import MONTH, Calendar
from demesne_rules.engine.words.reports import Illustration, Line, Report, Section
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import World
from demesne_rules.realm.chronicle.gazette import Gazette, TurnOpened
from demesne_rules.realm.chronicle.reporting import Item, biggest_first, merged

_MOST_HEADLINES = 8
_ROOM = 900
"""Characters of headlines, after which no more are added."""

words = Wording()


@words
def _turn_opened(fact: TurnOpened, reader: Reader) -> Report:
    view, gazette = reader.view, fact.gazette or Gazette()
    calendar = view.calendar
    title = f"The Gazette: {_period(calendar, fact)}"
    rumours = Section("Heard on the roads", [_line(each) for each in gazette.rumours])
    stories = merged(view, biggest_first(item for item in gazette.items if not item.posted))
    unposted = _sentences(list(stories), gazette)
    record = Report(
        title,
        lines=[_line(each) for each in unposted],
        sections=[rumours],
        result=" ".join(unposted or gazette.rumours),
        in_full=True,
    )
    return Report(
        title,
        "",
        _headlines(view, gazette),
        [
            rumours,
            Section("As things stand", [_line(each) for each in gazette.standing]),
            Section("From the almanac", [Line(gazette.almanac)] if gazette.almanac else []),
        ],
        illustration=Illustration.MAP if gazette.land_changed else None,
        on_record=record,
    )


def _period(calendar: Calendar, fact: TurnOpened) -> str:
    weeks, start = fact.to_week - fact.from_week, fact.from_week
    if weeks == 1:
        return calendar.date_name(start)
    if weeks <= MONTH:
        return calendar.month_name(start)
    return f"{calendar.season_name(start)}, {calendar.year_name(start)}"


def _line(sentence: str) -> Line:
    return Line(f"• {sentence}")


def _headlines(view: World, gazette: Gazette) -> list[Line]:
    stories, shown = list(merged(view, biggest_first(gazette.items))), list[Item]()
    for story in stories[:_MOST_HEADLINES]:
        if sum(len(_line(_sentence(each)).label) for each in shown) < _ROOM:
            shown.append(story)
    lines = [_line(sentence) for sentence in _sentences(shown, gazette)]
    if more := len(stories) - len(shown):
        lines.append(Line(f"And {more:,} more, in /chronicle."))
    return lines


def _sentences(stories: Sequence[Item], gazette: Gazette) -> list[str]:
    """What passed between two domains is told as it happened, in the place of its biggest news."""
    when = {item.text: number for number, item in enumerate(gazette.items)}
    threads: dict[frozenset[str], list[Item]] = {}
    for story in stories:
        is_between_two = len(story.domains) == 2 and not story.together
        sides = frozenset(story.domains if is_between_two else [story.text])
        threads.setdefault(sides, []).append(story)
    return [
        _sentence(story)
        for thread in threads.values()
        for story in sorted(thread, key=lambda story: when.get(story.text, 0))
    ]


def _sentence(story: Item) -> str:
    return " ".join((story.text, *story.detail.split()))
