"""The forts that the temperaments raise: a first one, larger ones, and more to claim land."""

from collections.abc import Iterator

from demesne_rules.engine.calendar import SEASON, Season, season_of
from demesne_rules.realm.land.hexes import (
    FortKind,
    Hex,
    Terrain,
    hexes_near,
    hexes_of,
    home_of,
    in_revolt,
)
from demesne_rules.realm.npc.aims import Aim
from demesne_rules.realm.npc.moves import Counsel, Motive, Move, Prospect, Reason
from demesne_rules.realm.npc.purse import most_hirelings
from demesne_rules.realm.npc.rivals.neighbours import is_due
from demesne_rules.realm.npc.rivals.tables import RivalTables
from demesne_rules.systems.holdings.building.orders import BuildFort
from demesne_rules.systems.holdings.building.projects import raising_a_fort
from demesne_rules.systems.holdings.forts.forts import Fort, forts_of
from demesne_rules.systems.holdings.forts.garrisons import garrison_of, needs_of
from demesne_rules.systems.holdings.settings import in_copper
from demesne_rules.systems.holdings.settlements.labor import fees_for, labor_free
from demesne_rules.systems.holdings.tables import HoldingsTables


class NoFortYet(Reason):
    kind: FortKind


class FortOutgrown(Reason):
    fort: Fort
    kind: FortKind


class LandInReach(Reason):
    kind: FortKind
    hexes: int


def raise_forts(counsel: Counsel) -> Iterator[Prospect]:
    """One at a time, and only while those that stand are manned."""
    view, own = counsel.view, counsel.domain.id
    if view.week % SEASON or not is_due(counsel, Motive.GROWTH) or raising_a_fort(view, own):
        return
    forts = forts_of(view, own)
    if not forts:
        yield Prospect(counsel.motives(Aim.RAISE_FORT), _first_fort(counsel))
    elif all(garrison_of(view, fort).enough for fort in forts):
        # Once a year, so that some free land is left for the players.
        is_spring = season_of(view.week) is Season.SPRING
        if is_spring and len(forts) < view.tables(RivalTables).most_forts:
            yield Prospect(counsel.motives(Aim.CLAIM_LAND), _claim(counsel))
        yield Prospect(counsel.motives(Aim.BUILD_WALLS), _enlargement(counsel, forts))


def _first_fort(counsel: Counsel) -> Iterator[Move]:
    seat = home_of(counsel.view, counsel.domain.id)
    for kind in _within_means(counsel)[-1:]:
        reason = NoFortYet(kind, place=seat.id)
        yield Move(BuildFort(kind=kind, hex=seat.id), reason, counsel.motives(Aim.RAISE_FORT))


def _enlargement(counsel: Counsel, forts: list[Fort]) -> Iterator[Move]:
    """Of the smallest, and the oldest of those."""
    fort = min(forts, key=lambda each: (each.plan(counsel.view).price, each.raised))
    for kind in _within_means(counsel, fort)[-1:]:
        reason = FortOutgrown(fort, kind, place=fort.hex)
        yield Move(BuildFort(kind=kind, hex=fort.hex), reason, counsel.motives(Aim.BUILD_WALLS))


def _claim(counsel: Counsel) -> Iterator[Move]:
    """Beside its own land, so that a garrison can march there. Of equal gains, the cheapest."""
    view, own = counsel.view, counsel.domain.id
    near = {n.id: n for hex_ in hexes_of(view, own) for n in hexes_near(view, hex_, 1)}
    sites = [h for h in near.values() if _is_free(h) and not (h.fort or in_revolt(view, h))]
    plans = view.tables(HoldingsTables).forts
    # On foot, a garrison patrols one hex less than its fort's Influence.
    claims = [
        (kind, site, sum(map(_is_free, hexes_near(view, site, max(0, plans[kind].influence - 1)))))
        for kind in _within_means(counsel)
        if plans[kind].influence <= view.tables(RivalTables).claiming_influence
        for site in sites
    ]
    if claims:
        kind, site, gain = max(claims, key=lambda claim: claim[2])
        reason = LandInReach(kind, gain, place=site.id)
        yield Move(BuildFort(kind=kind, hex=site.id), reason, counsel.motives(Aim.CLAIM_LAND))


def _is_free(hex_: Hex) -> bool:
    return hex_.holder is None and hex_.cleared and hex_.terrain is not Terrain.WATER


def _within_means(counsel: Counsel, standing: Fort | None = None) -> list[FortKind]:
    """The kinds that it could both pay for and man, the smallest first."""
    view = counsel.view
    paid = standing.plan(view).price if standing else 0
    troops = most_hirelings(counsel) + (needs_of(view, standing.kind).least if standing else 0)
    labor, plans = labor_free(view, counsel.domain.id), view.tables(HoldingsTables).forts

    def affords(price: int) -> bool:
        return in_copper(view, price + fees_for(view, max(0, price - labor))) <= counsel.purse

    larger = (kind for kind in FortKind if plans[kind].price > paid)
    return [
        k for k in larger if affords(plans[k].price - paid) and needs_of(view, k).least <= troops
    ]
