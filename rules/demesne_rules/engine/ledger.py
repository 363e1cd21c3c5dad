"""Why each of a domain's figures moved."""

from collections.abc import Iterable
from typing import NamedTuple

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.money import gold, gp, signed_gp
from demesne_rules.engine.words.reports import Line
from demesne_rules.engine.words.text import capital, signed

_MONEY = ("treasury", "services", "arrears")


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
