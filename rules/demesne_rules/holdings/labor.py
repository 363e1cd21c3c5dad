"""A domain's own labor, and what its projects and services take of it."""

from demesne_rules.core.audience import DomainId
from demesne_rules.core.model import CourtEntity, Frozen
from demesne_rules.core.money import gp
from demesne_rules.core.reports import Line
from demesne_rules.core.world import World
from demesne_rules.holdings.development import level_of
from demesne_rules.holdings.settings import HoldingsSettings, in_copper
from demesne_rules.holdings.works import projects_of


class Attempt(Frozen):
    span: int
    rarity: int
    labor: int = 0
    """In d: what a service that was found takes for the Span."""


class Attempts(CourtEntity, tag="holdings.attempts"):
    made: tuple[Attempt, ...] = ()


def span_now(world: World) -> int:
    return world.week // world.one(HoldingsSettings).span_weeks


def attempts_of(world: World, domain: DomainId) -> list[Attempt]:
    """The requisitions made against this Span and later ones."""
    attempts = world.find(Attempts, domain) or Attempts(domain=domain)
    return [attempt for attempt in attempts.made if attempt.span >= span_now(world)]


def labor_free(world: World, domain: DomainId, span: int | None = None) -> int:
    """In d: in one Span, or else in the busiest of those to come."""
    attempts = attempts_of(world, domain)
    spans = {attempt.span for attempt in attempts} if span is None else {span}
    services = max((sum(a.labor for a in attempts if a.span == s) for s in spans), default=0)
    building = sum(project.labor for project in projects_of(world, domain))
    return max(0, level_of(world, domain).labor - building - services)


def labor_line(world: World, domain: DomainId) -> Line:
    free, whole = labor_free(world, domain), level_of(world, domain).labor
    return Line("Labor free", gp(in_copper(world, free)), f"of {gp(in_copper(world, whole))}")
