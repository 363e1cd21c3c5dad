"""What the temperaments build: works that do something, and walls for the seat of each region."""

from collections import Counter
from collections.abc import Iterator

from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import Hex, hexes_in, home_of, regions_of
from demesne_rules.realm.military.sieges.occupation import seat_of
from demesne_rules.realm.money.treasury import Treasury
from demesne_rules.realm.npc.aims import Aim
from demesne_rules.realm.npc.moves import Counsel, Motive, Move, Reason
from demesne_rules.realm.npc.rivals.neighbours import idle_coin, is_due, is_threatened
from demesne_rules.realm.npc.rivals.tables import RivalTables
from demesne_rules.realm.projects.building import Build, has_as_much
from demesne_rules.realm.projects.projects import projects_of
from demesne_rules.realm.projects.tables import Benefit, Plan
from demesne_rules.realm.projects.weeks import monthly_gain, plans_on_offer, price_of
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


def build_works(counsel: Counsel) -> Iterator[Move]:
    view, own = counsel.view, counsel.domain.id
    if not is_due(counsel, Motive.GROWTH):
        return
    begun = projects_of(view, own)
    means = counsel.purse + view.get(Treasury, own).services
    plans = [each for each in plans_on_offer(view) if each.cost <= means]
    if len(begun) < view.tables(RivalTables).projects_at_once:
        yield from _works(counsel, plans, means)
    # Walls go up one at a time, unless idle coin pays for more.
    rising = {project.hex for project in begun if walls_of(view, project.kind)}
    most = idle_coin(counsel) if rising else means
    walls = [plan for plan in plans if plan.cost <= most and walls_of(view, plan.name)]
    yield from _walls(counsel, walls, rising)


def _build(counsel: Counsel, reason: WorkLacking, *aims: Aim) -> Move:
    return Move(Build(project=reason.kind, hex=reason.place), reason, counsel.motives(*aims))


def _works(counsel: Counsel, plans: list[Plan], means: int) -> Iterator[Move]:
    """For each kind, the most peopled region that is ready for one and would repay it."""
    view, own = counsel.view, counsel.domain.id
    sites, built = _heartlands(counsel), works_by_region(view, own)
    months, idle = view.tables(RivalTables).payback_months, idle_coin(counsel)
    for plan in plans:
        benefit, improvement = benefit_of(view, plan.name), improvement_of(view, plan.name)
        if benefit is None or not has_effect(view, benefit):
            continue
        # One port brings all the visitors that any number would.
        if benefit is Benefit.PORT and regions_with(view, own, benefit):
            continue
        most = most_that_count(view, plan.name)
        earns = improvement or (benefit is Benefit.RESOURCES and view.has_rules_for(Subject.INCOME))
        for site in sites:
            there = built.get(site.region, Counter())
            if there[plan.name] >= most or (improvement and not there[improvement.after]):
                continue
            price, gain = price_of(view, own, plan, site), monthly_gain(view, own, plan.name, site)
            repays = not earns or price <= max(gain * months, idle)
            if repays and price <= means and not has_as_much(view, site, plan.name):
                reason = WorkLacking(plan.name, gain, place=site.id)
                yield _build(counsel, reason, _AIMS[benefit])
                break


def _walls(counsel: Counsel, plans: list[Plan], rising: set[HexId]) -> Iterator[Move]:
    """The dearest first, so that it raises the best walls that it can."""
    view = counsel.view
    seats = [seat for seat in _seats(counsel) if seat.id not in rising] if plans else []
    for plan in sorted(plans, key=lambda each: -each.cost):
        if site := next((each for each in seats if not has_as_much(view, each, plan.name)), None):
            aims = [Aim.BUILD_WALLS]
            if site.id == home_of(view, counsel.domain.id).id and is_threatened(counsel):
                aims.append(Aim.BRACE)
            if plan.cost <= idle_coin(counsel):
                aims.append(Aim.USE_IDLE_COIN)
            yield _build(counsel, WallsLacking(plan.name, 0, place=site.id), *aims)


def _seats(counsel: Counsel) -> list[Hex]:
    """Where an invader would lay siege, the most peopled first."""
    view, own = counsel.view, counsel.domain.id
    seats = (view.get(Hex, seat_of(view, own, region)) for region in regions_of(view, own))
    return sorted((seat for seat in seats if seat.people), key=lambda seat: -seat.people)


def _heartlands(counsel: Counsel) -> list[Hex]:
    """The most peopled hex of each region, the most peopled first."""
    view, own = counsel.view, counsel.domain.id
    lands = (hexes_in(view, each, own) for each in regions_of(view, own))
    sites = (max(land, key=lambda hex_: hex_.people) for land in lands)
    return sorted((site for site in sites if site.people), key=lambda site: -site.people)
