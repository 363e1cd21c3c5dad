"""The gazette as it is posted, and as the chronicle keeps it."""

from collections.abc import Sequence

from demesne_rules.engine.calendar import MONTH, Calendar
from demesne_rules.engine.words.reports import Illustration, Line, Report, Section
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import World
from demesne_rules.realm.chronicle.gazette import Gazette, TurnOpened
from demesne_rules.realm.chronicle.reporting import Item, merged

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
    unposted = _sentences(view, [item for item in gazette.items if not item.posted])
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
        _headlines(_sentences(view, gazette.items)),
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


def _headlines(sentences: Sequence[str]) -> list[Line]:
    lines: list[Line] = []
    for sentence in sentences[:_MOST_HEADLINES]:
        if sum(len(line.label) for line in lines) < _ROOM:
            lines.append(_line(sentence))
    if more := len(sentences) - len(lines):
        lines.append(Line(f"And {more:,} more, in /chronicle."))
    return lines


def _sentences(view: World, items: Sequence[Item]) -> list[str]:
    return [" ".join((item.text, *item.detail.split())) for item in merged(view, items)]
