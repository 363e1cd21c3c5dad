"""The terms for a work from the list: so many weeks of work, paid in kind before coin."""

from collections.abc import Sequence
from typing import Self

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.words.text import folded
from demesne_rules.engine.world import World
from demesne_rules.realm.land.country import Country
from demesne_rules.realm.land.hexes import Hex, Region, families_in
from demesne_rules.realm.land.places import holds
from demesne_rules.realm.projects.ending import carry_on
from demesne_rules.realm.projects.labour import gives_labour, use_labour
from demesne_rules.realm.projects.projects import (
    Cause,
    Finished,
    Progress,
    Project,
    Refund,
    Setback,
    Terms,
    projects_on,
)
from demesne_rules.realm.projects.tables import Benefit, Plan, WorksTables
from demesne_rules.realm.projects.works import (
    add_work,
    benefit_of,
    built_in_region,
    has_effect,
    months_of_gain,
    percent_of,
    regions_with,
    walls_of,
)
from demesne_rules.realm.signals import FirstShrine
from demesne_rules.realm.subjects import Subject


class Weeks(Terms, tag="encounters.weeks"):
    limit = 20

    begun: int
    weeks: int
    in_kind: int
    stalled: int = 0
    """Weeks lost to a revolt."""

    @property
    def last_week(self) -> int:
        return self.begun + self.weeks + self.stalled - 1

    def progress(self, world: World) -> Progress:
        return Progress(min(self.weeks, world.week - self.begun - self.stalled), self.weeks, "week")

    def refund(self, world: World) -> Refund:
        left = self.weeks - self.progress(world).done
        # Work in kind expires each month, so it can never come back later, or as coin.
        in_kind = self.in_kind if world.week == self.begun else 0
        cash = (self.paid - self.in_kind) * left // self.weeks
        return Refund(cash, in_kind, "the coin for the weeks not worked")

    def setback(self, world: World, project: Project[Self]) -> Setback | None:
        return None if holds(world, project.domain, project.hex) else Setback(Cause.LAND_LOST)

    def return_in_kind(self, game: Game, domain: DomainId, amount: int, why: str) -> None:
        if gives_labour(game):
            use_labour(game, domain, -amount)
        else:
            super().return_in_kind(game, domain, amount, why)


class WeeksWorked(Finished):
    site: Hex


def is_roadwork(world: World, kind: str) -> bool:
    """Where forts claim the land, roads and bridges are built under them, on their terms."""
    return world.has_rules_for(Subject.FORTS) and folded(kind) in ("road", "bridge")


def is_fortification(world: World, kind: str) -> bool:
    """Where forts claim the land, they are the walls too."""
    return world.has_rules_for(Subject.FORTS) and walls_of(world, kind) is not None


def is_pointless(world: World, kind: str) -> bool:
    """Its rules are not in play, and there are no visitors whose quests might ask for it."""
    benefit = benefit_of(world, kind)
    if benefit is None or world.has_rules_for(Subject.VISITORS):
        return False
    return not has_effect(world, benefit)


def monthly_gain(world: World, domain: DomainId, kind: str, site: Hex) -> int:
    """What it would add to the resource income of its region, as that is now."""
    if benefit_of(world, kind) is not Benefit.RESOURCES or not world.has_rules_for(Subject.INCOME):
        return 0
    region, yields = world.get(Region, site.region), world.tables(Country).resource_yield
    income = families_in(world, region, domain) * sum(yields[r.kind] for r in region.resources)
    return income * percent_of(world, kind) // 100


def price_of(world: World, domain: DomainId, plan: Plan, site: Hex) -> int:
    gain = monthly_gain(world, domain, plan.name, site)
    return price_by_gain(world, plan, gain, built_in_region(world, site, plan.name))


def price_by_gain(world: World, plan: Plan, gain: int, built: int) -> int:
    """In a region that has so many already."""
    return max(plan.cost, months_of_gain(world, plan.name, built) * gain)


def coin_part(world: World, kind: str, cost: int) -> int:
    """Or services, which expire unspent, would buy income and confidence for nothing."""
    raises = benefit_of(world, kind) in (Benefit.CONFIDENCE, Benefit.RESOURCES)
    percent = world.tables(WorksTables).coin_percent
    return cost * percent // 100 if raises and world.has_rules_for(Subject.INCOME) else 0


def listed_plan(world: World, kind: str) -> Plan | None:
    plans, name = world.tables(WorksTables).projects, folded(kind)
    return next((plan for plan in plans if plan.name == name), None)


def plan_for(world: World, kind: str) -> Plan:
    return listed_plan(world, kind) or world.tables(WorksTables).other_project


def plans_on_offer(world: World) -> Sequence[Plan]:
    return world.from_the_rules(_plans_on_offer)


def _plans_on_offer(world: World) -> Sequence[Plan]:
    if not world.has_rules_for(Subject.LAND):
        return []
    plans, bars = world.tables(WorksTables).projects, (is_roadwork, is_fortification, is_pointless)
    return [plan for plan in plans if not any(bar(world, plan.name) for bar in bars)]


def work_on_projects(game: Game) -> None:
    if game.has_rules_for(Subject.LAND):
        carry_on(game, projects_on(game, Weeks), _work)


def _work(game: Game, project: Project[Weeks]) -> WeeksWorked | None:
    if project.stalled(game):
        game.put(project.with_terms(stalled=project.terms.stalled + 1))
        return None
    if project.terms.last_week > game.week:
        return None
    site = game.get(Hex, project.hex)
    is_shrine = benefit_of(game, project.kind) is Benefit.CONFIDENCE
    if is_shrine and site.region not in regions_with(game, project.domain, Benefit.CONFIDENCE):
        game.signal(FirstShrine(project.domain, site.id))
    add_work(game, project.domain, site.id, project.kind)
    if plan_for(game, project.kind).road:
        game.put(site.with_(road=True))
    return WeeksWorked(project.domain, project, site, place=site.id)
