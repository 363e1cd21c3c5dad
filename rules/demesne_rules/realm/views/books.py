"""A domain's ledger, its figures explained, and the DM's rulings on them."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from demesne_rules.engine.calendar import Calendar
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import World
from demesne_rules.realm.books.adjusting import FigureAdjusted
from demesne_rules.realm.books.dials import RULING, written
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.views.figures.catalogue import catalogue
from demesne_rules.realm.views.figures.figure import Figure
from demesne_rules.realm.views.figures.meanings import introduction

words = Wording()

_MOST_LISTED = 40
_MOST_ON_A_PAGE = 160


def by_date(calendar: Calendar, changes: Iterable[Change], *, named: bool = False) -> list[Section]:
    weeks = groupby(changes, key=lambda change: change.week)
    return [
        Section(calendar.date_name(week), [c.entry(named=named) for c in lines])
        for week, lines in weeks
    ]


def ledger_page(
    calendar: Calendar, domain: str, figure: str | None, changes: Sequence[Change]
) -> Report:
    title = f"Ledger of {domain}" + (f": {figure}" if figure else "")
    text = "Latest first." if changes else "Nothing is recorded yet."
    brief = (change._replace(working=_cut(change.working)) for change in changes)
    return Report(title, text, sections=by_date(calendar, brief, named=figure is None))


def _cut(working: str) -> str:
    """So that a page fits one message, whatever has been typed into it."""
    return f"{working[:_MOST_ON_A_PAGE]}…" if len(working) > _MOST_ON_A_PAGE else working


def explanation(view: World, domain: Domain, figure: Figure, latest: Sequence[Change]) -> Report:
    """`latest` is the end of the figure's ledger, newest first."""
    text = f"{introduction(view, domain, figure)}\n\n{figure.rule}".strip()
    return Report(f"Why: {figure.name}", text, figure.working, by_date(view.calendar, latest))


def contents(view: World, domain: Domain) -> Report:
    sections = []
    for heading, figures in catalogue(view, domain).items():
        names = [figure.name for figure in figures if not (figure.minor or figure.secret)]
        if more := len(names[_MOST_LISTED:]):
            names[_MOST_LISTED:] = [f"and {more:,} more"]
        if names:
            sections.append(Section(heading, [Line(" · ".join(names))]))
    text = "Name one of these with figure, or any line of your sheet. Typing suggests the rest."
    return Report(f"The figures of {domain.name}", text, sections=sections)


@words
def _figure_adjusted(fact: FigureAdjusted, reader: Reader) -> Report:
    """The figure may have no ledger, or be only a part of one, as a region's people are."""
    ends = (written(value, money=fact.money) for value in (fact.before, fact.after))
    line = Line(fact.name, " → ".join(ends))
    return Report(RULING, fact.reason, [line], result=line.plain)
