"""What the temperaments build: works that do something, and walls for the seat of each region."""

from collections.abc import Iterator

from demesne_rules.realm.land.hexes import Hex, hexes_in, regions_of
from demesne_rules.realm.military.sieges.occupation import seat_of
from demesne_rules.realm.money.treasury import Treasury
from demesne_rules.realm.npc.aims import Aim
from demesne_rules.realm.npc.moves import Counsel, Motive, Move, Reason
from demesne_rules.realm.npc.rivals.neighbours import is_due
from demesne_rules.realm.npc.rivals.tables import RivalTables
from demesne_rules.realm.projects.building import Build, has_as_much
from demesne_rules.realm.projects.projects import projects_of
from demesne_rules.realm.projects.tables import Benefit
from demesne_rules.realm.projects.weeks import plans_on_offer
from demesne_rules.realm.projects.works import benefit_of, has_effect, regions_with, walls_of

_AIMS = {
    Benefit.RESOURCES: Aim.BUILD_MILL,
    Benefit.CONFIDENCE: Aim.BUILD_SHRINE,
    Benefit.PORT: Aim.BUILD_MARKET,
    Benefit.STORES: Aim.BUILD_GRANARY,
    Benefit.LOOKOUT: Aim.BUILD_WATCHTOWER,
}


class WorkLacking(Reason):
    kind: str


def build_works(counsel: Counsel) -> Iterator[Move]:
    view, own = counsel.view, counsel.domain.id
    if not is_due(counsel, Motive.GROWTH):
        return
    begun = projects_of(view, own)
    if len(begun) >= view.tables(RivalTables).projects_at_once:
        return
    means = counsel.purse + view.get(Treasury, own).services
    walling = any(walls_of(view, project.kind) for project in begun)
    affordable = (each for each in plans_on_offer(view) if each.cost <= means)
    # The dearest first, so that it raises the best walls that it can.
    for plan in sorted(affordable, key=lambda each: -each.cost):
        if (benefit := benefit_of(view, plan.name)) and has_effect(view, benefit):
            sites, aim = _sites_without(counsel, benefit), _AIMS[benefit]
        elif walls_of(view, plan.name) and not walling:
            sites, aim = _seats(counsel), Aim.BUILD_WALLS
        else:
            continue
        if site := next((each for each in sites if not has_as_much(view, each, plan.name)), None):
            reason = WorkLacking(plan.name, place=site.id)
            yield Move(Build(project=plan.name, hex=site.id), reason, counsel.motives(aim))


def _seats(counsel: Counsel) -> list[Hex]:
    """Where an invader would lay siege, the most peopled first."""
    view, own = counsel.view, counsel.domain.id
    seats = (view.get(Hex, seat_of(view, own, region)) for region in regions_of(view, own))
    return sorted((seat for seat in seats if seat.people), key=lambda seat: -seat.people)


def _sites_without(counsel: Counsel, benefit: Benefit) -> list[Hex]:
    """The most peopled hex of each region that lacks it, the most peopled first."""
    view, own = counsel.view, counsel.domain.id
    served = regions_with(view, own, benefit)
    lands = (hexes_in(view, each, own) for each in regions_of(view, own) if each.id not in served)
    sites = (max(land, key=lambda hex_: hex_.people) for land in lands)
    return sorted((site for site in sites if site.people), key=lambda site: -site.people)
