"""Matters in words, which take long enough to be worked out before a transaction needs them."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import NamedTuple, TypeVar, cast
from weakref import WeakKeyDictionary

from demesne_rules.engine.audience import DM
from demesne_rules.engine.matters import Decision, Matter, Option, Stage
from demesne_rules.engine.words.reports import Report
from demesne_rules.engine.world import World
from demesne_rules.realm.desk.answers import options_of
from demesne_rules.realm.desk.standing import default_of

T = TypeVar("T")


class Choices(NamedTuple):
    options: tuple[Option, ...]
    default: str
    closes: int | None
    """The week after which it can no longer be answered."""


def _kept_with_the_world(work: Callable[[World, Matter], T]) -> Callable[[World, Matter], T]:
    kept: WeakKeyDictionary[World, dict[str, tuple[Matter, T]]] = WeakKeyDictionary()

    @wraps(work)
    def once(world: World, matter: Matter) -> T:
        known = kept.setdefault(world, {})
        if matter.id not in known or known[matter.id][0] is not matter:
            known[matter.id] = matter, work(world, matter)
        return known[matter.id][1]

    return once


@_kept_with_the_world
def report_of(world: World, matter: Matter) -> Report:
    return matter.present(world)


@_kept_with_the_world
def choices_of(world: World, matter: Matter) -> Choices:
    view = world.seen_by(matter.audience)
    decision = cast(Decision, matter.question) if matter.stage is Stage.DECISION else None
    default = default_of(view, decision).label if decision else ""
    return Choices(tuple(options_of(view, matter)), default, matter.question.closes(view))


@_kept_with_the_world
def outline_of(world: World, matter: Matter) -> Report:
    """As much as a list of the desk's matters quotes: of a court's decision, only the title."""
    if matter.audience != DM:
        return Report(matter.title(world))
    return matter.present(world, in_outline=True)


def word_ahead(world: World, matters: Iterable[Matter]) -> None:
    for matter in matters:
        report_of(world, matter)
        choices_of(world, matter)
