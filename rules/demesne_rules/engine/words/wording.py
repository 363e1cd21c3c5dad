"""Turning facts and questions into reports. Each view module has a `Wording` of its own."""

from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar

from demesne_rules.engine.audience import Audience
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.words.reports import Report
from demesne_rules.engine.world import World

T = TypeVar("T")


class Reader(NamedTuple):
    """Whoever a report is for."""

    view: World
    """What they may know, once the order is over: for names and tables, and not for figures."""
    week: int
    deal: Callable[[Sequence[str]], str] = itemgetter(0)
    """One of these phrases. For news it is one that they have not read lately."""
    aside: Callable[[Sequence[str]], str] = itemgetter(0)
    """The same, for colour that a post can do without. It is empty if they have just read all."""
    in_outline: bool = False
    """They are shown no section, so one that is slow to work out can be left short."""

    @property
    def audience(self) -> Audience:
        return self.view.viewer


class Wording:
    """A decorator, which files a function under the class of its first parameter."""

    def __init__(self) -> None:
        self.by_kind: dict[type, Callable[[Any, Reader], Report]] = {}

    def __call__(self, words: Callable[[T, Reader], Report]) -> Callable[[T, Reader], Report]:
        self.by_kind[next(iter(words.__annotations__.values()))] = words
        return words


class News(NamedTuple):
    """A notice, in words."""

    audience: Audience
    week: int
    fact: Fact
    report: Report


class Caution(NamedTuple):
    """What an order's sender is asked to confirm."""

    fact: Fact
    report: Report
    alternative: str
    """The label of a second way to go on."""


def word(subject: object, reader: Reader) -> Report:
    """By the wording of its class, or else of the nearest base class that has one."""
    known = reader.view.rules.wording
    for kind in type(subject).__mro__:
        if kind in known:
            return known[kind](subject, reader)
    raise LookupError(f"no view words a {type(subject).__name__}")
