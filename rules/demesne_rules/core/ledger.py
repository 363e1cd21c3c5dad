"""Why each of a domain's figures moved."""

from typing import NamedTuple

from demesne_rules.core.audience import DomainId
from demesne_rules.core.money import gold, gp
from demesne_rules.core.reports import Line
from demesne_rules.core.text import capital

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


class Activity(NamedTuple):
    """One line of a domain's activity log, which its court can read."""

    domain: DomainId
    week: int
    text: str


def moved(figure: str, before: int, after: int, working: str = "") -> Line:
    """A figure shown as before → after."""
    label = capital(figure)
    money = figure.startswith(_MONEY)
    start, end = (gold(before), gp(after)) if money else (f"{before:,}", f"{after:,}")
    return Line(label, end if before == after else f"{start} → {end}", working)
