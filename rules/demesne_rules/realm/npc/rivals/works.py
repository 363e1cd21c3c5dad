"""What the temperaments build: works that do something, and walls for the seat of each region."""

from collections.abc import Iterator
from typing import NamedTuple

from demesne_rules.engine.world import World
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import Hex, RegionId, home_of
from demesne_rules.realm.military.sieges.occupation import seat_of
from demesne_rules.realm.npc.aims import Aim
from demesne_rules.realm.npc.moves import Counsel, Motive, Move, Prospect, Reason, once
from demesne_rules.realm.npc.purse import means
from demesne_rules.realm.npc.rivals.neighbours import idle_coin, is_due, is_threatened
from demesne_rules.realm.npc.rivals.tables import RivalTables
from demesne_rules.realm.npc.surveys import own_land, own_regions
from demesne_rules.realm.projects.building import Build, has_as_much
from demesne_rules.realm.projects.projects import projects_of
from demesne_rules.realm.projects.tables import Benefit, Plan
from demesne_rules.realm.projects.weeks import monthly_gain, plans_on_offer, price_by_gain
from demesne_rules.realm.projects.works import (
    benefit_of,
    has_effect,
    improvement_of,
    most_that_count,
    regions_with,
    walls_of,
    works_by_region,
)
from demesne_rules.realm.subjects import Subject

_AIMS = {
    Benefit.RESOURCES: Aim.BUILD_MILL,
    Benefit.CONFIDENCE: Aim.BUILD_SHRINE,
    Benefit.PORT: Aim.BUILD_MARKET,
    Benefit.STORES: Aim.BUILD_GRANARY,
    Benefit.LOOKOUT: Aim.BUILD_WATCHTOWER,
}


class WorkLacking(Reason):
    kind: str
    gain: int
    """In a month, if it earns."""


class WallsLacking(WorkLacking):
    pass


class _Work(NamedTuple):
    plan: Plan
    benefit: Benefit
    after: str | None
    """The work that its region needs first."""
    most: int
    earns: bool


def _useful_works(view: World) -> list[_Work]:
    works = []
    for plan in plans_on_offer(view):
        benefit, improvement = benefit_of(view, plan.name), improvement_of(view, plan.name)
        if benefit and has_effect(view, benefit):
            after, most = (
                improvement.after if improvement else None,
                most_that_count(view, plan.name),
            )
            pays = benefit is Benefit.RESOURCES and view.has_rules_for(Subject.INCOME)
            works.append(_Work(plan, benefit, after, most, pays or improvement is not None))
    return works


def _wall_plans(view: World) -> list[Plan]:
    """The dearest first, so that it raises the best walls that it can."""
    plans = (plan for plan in plans_on_offer(view) if walls_of(view, plan.name))
    return sorted(plans, key=lambda plan: -plan.cost)


def _build(counsel: Counsel, reason: WorkLacking, *aims: Aim) -> Move:
    return Move(Build(project=reason.kind, hex=reason.place), reason, counsel.motives(*aims))


def build_works(counsel: Counsel) -> Iterator[Prospect]:
    view = counsel.view
    if not is_due(counsel, Motive.GROWTH):
        return
    if len(projects_of(view, counsel.domain.id)) < view.tables(RivalTables).projects_at_once:
        for work in view.from_the_rules(_useful_works):
            yield Prospect(counsel.motives(_AIMS[work.benefit]), _best_site(counsel, work))


def _best_site(counsel: Counsel, work: _Work) -> Iterator[Move]:
    """The most peopled region that is ready for one and would repay it."""
    view, own, funds = counsel.view, counsel.domain.id, means(counsel)
    plan, benefit, after, most, earns = work
    # One port brings all the visitors that any number would.
    if plan.cost > funds or (benefit is Benefit.PORT and regions_with(view, own, benefit)):
        return
    kind, months = plan.name, view.tables(RivalTables).payback_months
    for site, there in _heartlands(counsel):
        if (count := there.count(kind)) >= most or (after and after not in there):
            continue
        gain = monthly_gain(view, own, kind, site) if earns else 0
        price = price_by_gain(view, plan, gain, count)
        repays = not earns or price <= gain * months or price <= idle_coin(counsel)
        if repays and price <= funds and not has_as_much(view, site, kind):
            yield _build(counsel, WorkLacking(kind, gain, place=site.id), _AIMS[benefit])
            return


def build_walls(counsel: Counsel) -> Iterator[Prospect]:
    """One at a time, unless idle coin pays for more."""
    view, own = counsel.view, counsel.domain.id
    if not is_due(counsel, Motive.GROWTH):
        return
    if not (plans := view.from_the_rules(_wall_plans)):
        return
    rising = {project.hex for project in projects_of(view, own) if walls_of(view, project.kind)}
    idle = idle_coin(counsel)
    most = min(idle, means(counsel)) if rising else means(counsel)
    for plan in (each for each in plans if each.cost <= most):
        aims = [Aim.BUILD_WALLS, Aim.USE_IDLE_COIN] if plan.cost <= idle else [Aim.BUILD_WALLS]
        at_home = [*aims, Aim.BRACE] if is_threatened(counsel) else aims
        best = max(counsel.motives(*aims), counsel.motives(*at_home), key=counsel.weigh)
        yield Prospect(best, _walls(counsel, plan.name, rising, aims, at_home))


def _walls(
    counsel: Counsel, kind: str, rising: set[HexId], aims: list[Aim], at_home: list[Aim]
) -> Iterator[Move]:
    for seat in _seats(counsel):
        if seat.id not in rising and not has_as_much(counsel.view, seat, kind):
            is_home = seat.id == home_of(counsel.view, counsel.domain.id).id
            reason = WallsLacking(kind, 0, place=seat.id)
            yield _build(counsel, reason, *(at_home if is_home else aims))
            return


@once
def _seats(counsel: Counsel) -> list[Hex]:
    """Where an invader would lay siege, the most peopled first."""
    view, own = counsel.view, counsel.domain.id
    seats = (view.get(Hex, seat_of(view, own, region)) for region in own_regions(counsel))
    return sorted((seat for seat in seats if seat.people), key=lambda seat: -seat.people)


@once
def _heartlands(counsel: Counsel) -> list[tuple[Hex, list[str]]]:
    """The most peopled hex of each region, the most peopled first, with the region's works."""
    sites: dict[RegionId, Hex] = {}
    for hex_ in sorted(own_land(counsel), key=lambda each: (-each.people, each.region)):
        if hex_.people:
            sites.setdefault(hex_.region, hex_)
    built = works_by_region(counsel.view, counsel.domain.id)
    return [(site, built.get(region, [])) for region, site in sites.items()]
