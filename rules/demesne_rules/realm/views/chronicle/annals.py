"""The review of a year, and the figures of its chart."""

from collections.abc import Sequence
from itertools import groupby, islice
from typing import NamedTuple

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.words.reports import Illustration, Line, Report, Section
from demesne_rules.engine.words.text import capital, listed, some
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import World
from demesne_rules.realm.books.measures import Measure, public_measures
from demesne_rules.realm.chronicle.annals import Annal, YearReviewed
from demesne_rules.realm.chronicle.headlines import Headline, headlines_of_year
from demesne_rules.realm.domains.domains import name_of

words = Wording()

_MOST_HEADLINES = 6
_MOST_ALIKE = 2
_MOST_MOVERS = 5
_WORTH_REPEATING = 80
"""The last turn's lesser news has only just been read, in its gazette."""


class Chart(NamedTuple):
    measure: Measure
    lines: dict[DomainId, list[tuple[int, int]]]
    """Weeks and figures. The domain that has stood highest is first."""


def charts_of(view: World, annals: Sequence[Annal]) -> list[Chart]:
    """The chief public amount that any domain has had, and each other that has changed."""
    charts: list[Chart] = []
    for measure in (each for each in public_measures(view) if each.is_amount):
        lines: dict[DomainId, list[tuple[int, int]]] = {}
        for annal in (each for each in annals if _is_recorded(each, measure)):
            for domain in lines.keys() - annal.figures.keys():
                if lines[domain][-1][1]:
                    lines[domain].append((annal.week, 0))
            for domain, figures in annal.figures.items():
                lines.setdefault(domain, []).append((annal.week, figures[measure.name]))
        peaks = {domain: max(value for _, value in line) for domain, line in lines.items()}
        order = sorted(filter(peaks.get, peaks), key=lambda domain: -peaks[domain])
        has_changed = any(value != peaks[d] for d, line in lines.items() for _, value in line)
        if order and (has_changed or not charts):
            charts.append(Chart(measure, {domain: lines[domain] for domain in order}))
    return charts


def _is_recorded(annal: Annal, measure: Measure) -> bool:
    """Its system may have been off at the time."""
    return all(measure.name in figures for figures in annal.figures.values())


def biggest_news(view: World, headlines: Sequence[Headline]) -> list[Line]:
    """In the order in which it happened. News of one weight is of one kind, and soon palls."""
    kinds = (alike for _, alike in groupby(headlines, key=lambda headline: headline.weight))
    varied = [headline for alike in kinds for headline in islice(alike, _MOST_ALIKE)]
    biggest = sorted(varied[:_MOST_HEADLINES], key=lambda each: (each.week, each.sequence))
    return [Line(f"{view.calendar.season_name(each.week)} · {each.text}") for each in biggest]


@words
def _year_reviewed(fact: YearReviewed, reader: Reader) -> Report:
    view, before, after = reader.view, fact.before, fact.after
    rose, fell = _moves(view, before, after, +1), _moves(view, before, after, -1)
    founded = [name_of(view, domain) for domain in after.figures if domain not in before.figures]
    gone = [name_of(view, domain) for domain in before.figures if domain not in after.figures]
    text = [_foremost(view, before, after)]
    if founded:
        text.append(f"New to the realm: {some(founded)}.")
    if gone:
        text.append(f"No more: {some(gone)}.")
    if not (rose or fell or founded or gone):
        text.append(reader.deal(_UNCHANGED))
    if before.week == view.all(Annal)[0].week and view.calendar.week_of_year(before.week):
        text.append(f"The annals begin in {view.calendar.month_name(before.week)}.")
    headlines = [
        each
        for each in headlines_of_year(view, before.week)
        if each.week <= fact.week or each.weight >= _WORTH_REPEATING
    ]
    return Report(
        f"{capital(view.calendar.year_name(fact.week))} in review",
        " ".join(filter(None, text)),
        sections=[
            Section("The year's news", biggest_news(view, headlines)),
            Section("Who rose", _first_few(rose)),
            Section("Who fell", _first_few(fell)),
        ],
        illustration=Illustration.CHART if charts_of(view, [before, after]) else None,
    )


_UNCHANGED = (
    "None rose, and none fell.",
    "Every domain stands where it stood.",
    "The balance of the realm did not shift.",
    "Nobody gained on a neighbour.",
    "The year left the order of things as it found it.",
)


def _compared(view: World, before: Annal, after: Annal) -> list[Measure]:
    return [m for m in public_measures(view) if _is_recorded(before, m) and _is_recorded(after, m)]


def _moves(view: World, before: Annal, after: Annal, way: int) -> list[Line]:
    """The gains, or with -1 the losses: the biggest in the chief measure first."""
    measures, moves = _compared(view, before, after), []
    for domain, new in after.figures.items():
        old = before.figures.get(domain, new)
        size = [max(0, way * (new[m.name] - old[m.name])) for m in measures]
        changes = [
            f"from {m.shown(old[m.name])} to {m.shown(new[m.name])}"
            for m, amount in zip(measures, size, strict=True)
            if amount
        ]
        if changes:
            moves.append((size, Line(name_of(view, domain), listed(changes))))
    return [line for _, line in sorted(moves, key=lambda move: move[0], reverse=True)]


def _first_few(lines: list[Line]) -> list[Line]:
    more = len(lines) - _MOST_MOVERS
    return [*lines[:_MOST_MOVERS], Line(f"And {more:,} more")] if more > 0 else lines


def _foremost(view: World, before: Annal, after: Annal) -> str:
    charts = charts_of(view, [after])
    if not charts:
        return ""
    measure = charts[0].measure
    first, amount = _leaders(after, measure)
    if first[1:]:
        names = [name_of(view, domain) for domain in first]
        level = listed(names) if len(names) <= _MOST_MOVERS else f"{len(names)} domains"
        return f"{level} end the year level, with {measure.shown(amount)} each."
    former, _ = _leaders(before, measure)
    state = "is still" if former == first else "is now"
    return f"{name_of(view, first[0])} {state} the greatest domain, with {measure.shown(amount)}."


def _leaders(annal: Annal, measure: Measure) -> tuple[list[DomainId], int]:
    amounts = {domain: figures.get(measure.name, 0) for domain, figures in annal.figures.items()}
    most = max(amounts.values(), default=0)
    return [domain for domain, amount in amounts.items() if amount == most], most
