"""Why each of a domain's figures moved."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.calendar import date_name
from demesne_rules.engine.money import gold, gp, signed_gp
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.text import capital, signed

_MONEY = ("treasury", "services", "arrears")
_MOST_ON_A_PAGE = 160


class Change(NamedTuple):
    """One ledger line. A figure always equals the sum of its lines' amounts."""

    domain: DomainId
    week: int
    figure: str
    before: int
    after: int
    why: str
    working: str = ""
    """The inputs and dice that gave the amount, in words that the domain's court may read."""

    @property
    def amount(self) -> int:
        return self.after - self.before

    def line(self, working: str = "") -> Line:
        return moved(self.figure, self.before, self.after, working)

    def entry(self, *, named: bool = False) -> Line:
        """As it reads in the ledger. `named` is for a page that mixes figures."""
        money = is_money(self.figure)
        amount = signed_gp(self.amount) if money else signed(self.amount)
        balance = (
            f"{self.figure if named else 'now'} {gp(self.after) if money else f'{self.after:,}'}"
        )
        return Line(self.why, amount, "; ".join(filter(None, (self.working, balance))))


class Activity(NamedTuple):
    """One line of a domain's activity log, which its court can read."""

    domain: DomainId
    week: int
    text: str


def is_money(figure: str) -> bool:
    return figure.startswith(_MONEY)


def by_date(changes: Iterable[Change], *, named: bool = False) -> list[Section]:
    weeks = groupby(changes, key=lambda change: change.week)
    return [
        Section(date_name(week), [c.entry(named=named) for c in lines]) for week, lines in weeks
    ]


def ledger_page(domain: str, figure: str | None, changes: Sequence[Change]) -> Report:
    title = f"Ledger of {domain}" + (f": {figure}" if figure else "")
    text = "Latest first." if changes else "Nothing is recorded yet."
    brief = (change._replace(working=_cut(change.working)) for change in changes)
    return Report(title, text, sections=by_date(brief, named=figure is None))


def _cut(working: str) -> str:
    """So that a page fits one message, whatever has been typed into it."""
    return working[:_MOST_ON_A_PAGE] + "…" * (len(working) > _MOST_ON_A_PAGE)


def in_words(line: Line) -> str:
    """A line of a report as part of a working."""
    return f"{line.label.lower()} {line.value}" + f" ({line.working})" * bool(line.working)


def moved(figure: str, before: int, after: int, working: str = "") -> Line:
    """A figure shown as before → after."""
    label = capital(figure)
    money = is_money(figure)
    start, end = (gold(before), gp(after)) if money else (f"{before:,}", f"{after:,}")
    return Line(label, end if before == after else f"{start} → {end}", working)


def net_changes(changes: Iterable[Change]) -> dict[DomainId, dict[str, tuple[int, int]]]:
    """For each domain, where each figure stood before these lines and after, if that differs."""
    ends: dict[tuple[DomainId, str], tuple[int, int]] = {}
    for change in changes:
        place = change.domain, change.figure
        ends[place] = ends.get(place, (change.before,))[0], change.after
    net: dict[DomainId, dict[str, tuple[int, int]]] = {}
    for (domain, figure), (before, after) in ends.items():
        if before != after:
            net.setdefault(domain, {})[figure] = before, after
    return net


def net_lines(changes: Iterable[Change]) -> list[Line]:
    """Each figure that these lines moved, once, as before → after."""
    domains = net_changes(changes).values()
    return [moved(figure, *ends) for figures in domains for figure, ends in figures.items()]
