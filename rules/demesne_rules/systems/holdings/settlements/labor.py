"""A domain's own labor, and what its projects and services take of it."""

from collections import Counter

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.model import CourtEntity, Frozen
from demesne_rules.engine.world import World
from demesne_rules.systems.holdings.building.projects import clocks_of
from demesne_rules.systems.holdings.settings import HoldingsSettings
from demesne_rules.systems.holdings.settlements.development import level_of
from demesne_rules.systems.holdings.tables import HoldingsTables


class Attempt(Frozen):
    week: int
    """One in the Span whose try it used. The length of a Span can change later."""
    rarity: int
    labor: int = 0
    """In d: what a service that was found takes for the Span."""
    goods: int = 0
    """In copper: the worth of the goods that were found."""


class Attempts(CourtEntity, tag="holdings.attempts"):
    made: tuple[Attempt, ...] = ()


def span_of(world: World, week: int) -> int:
    return week // world.one(HoldingsSettings).span_weeks


def attempts_of(world: World, domain: DomainId) -> list[Attempt]:
    """The requisitions made against this Span and later ones."""
    attempts = world.of(Attempts, domain)
    return [a for a in attempts.made if span_of(world, a.week) >= span_of(world, world.week)]


def labor_free(world: World, domain: DomainId, span: int | None = None) -> int:
    """In d: in one Span, or else in the busiest of those to come."""
    taken: Counter[int] = Counter()
    for attempt in attempts_of(world, domain):
        taken[span_of(world, attempt.week)] += attempt.labor
    services = max(taken.values(), default=0) if span is None else taken[span]
    building = sum(project.terms.labor for project in clocks_of(world, domain))
    return max(0, level_of(world, domain).labor - building - services)


def laborers_for(world: World, work: int) -> int:
    return -(-work // world.tables(HoldingsTables).laborer_works)


def fees_for(world: World, work: int) -> int:
    """In d: what outside laborers ask for so much work."""
    return laborers_for(world, work) * world.one(HoldingsSettings).laborer_fee
