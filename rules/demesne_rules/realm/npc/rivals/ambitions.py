"""What rulers do in peace under any rules: settling land, and spying."""

from collections.abc import Iterator

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.calendar import Season, season_of
from demesne_rules.realm.diplomacy.relations import enemies_of
from demesne_rules.realm.land.country import Country
from demesne_rules.realm.land.hexes import FAMILY, Region, families_of, people_in
from demesne_rules.realm.land.settling import (
    Settle,
    free_land,
    gained_land_this_season,
    holders_beside,
    regions_to_settle,
)
from demesne_rules.realm.military.sightings.spying import Dossier, SendSpy
from demesne_rules.realm.npc.aims import Aim
from demesne_rules.realm.npc.moves import Counsel, Motive, Move, Reason
from demesne_rules.realm.npc.rivals.neighbours import (
    dangers,
    is_council,
    is_due,
    is_due_each_season,
    is_threatened,
    neighbours_of,
    recalls,
)
from demesne_rules.realm.npc.rivals.tables import Act, RivalTables


class LandLiesFree(Reason):
    region: Region
    rival: DomainId | None
    """Another domain that could settle it."""


class CourtUnwatched(Reason):
    other: DomainId


def settle_land(counsel: Counsel) -> Iterator[Move]:
    """Land that nobody else touches can wait for spring, so that some is left for newcomers."""
    view, own = counsel.view, counsel.domain.id
    if not is_due_each_season(counsel, Motive.GROWTH) or gained_land_this_season(view, own):
        return
    if enemies_of(view, own):
        return
    settlers = view.tables(Country).settlers
    spare = families_of(view, own) * view.tables(RivalTables).settlers_percent // 100
    families = min(settlers.most, spare, counsel.purse // max(1, settlers.price))
    unhurried = is_council(counsel) or season_of(view.week) is Season.SPRING
    for region in regions_to_settle(view, own) if families >= settlers.least else ():
        rival = next((each for each in holders_beside(view, region) if each != own), None)
        if (rival or unhurried) and people_in(free_land(view, region)) <= families * FAMILY:
            aims = (Aim.SETTLE, Aim.CLAIM_FIRST) if rival else (Aim.SETTLE,)
            order = Settle(region=region.seat, families=families)
            yield Move(order, LandLiesFree(region, rival), counsel.motives(*aims))


def send_spies(counsel: Counsel) -> Iterator[Move]:
    """One a month: to plot, to find prey, or to count the spears of one who has threatened it."""
    view, own = counsel.view, counsel.domain.id
    if is_council(counsel) or not is_due(counsel, Motive.ARMS):
        return
    if Motive.INTRIGUE not in counsel.weights and not is_threatened(counsel):
        return
    dossiers = view.where(Dossier, "domain", own)
    if any(dossier.tried == view.turn for dossier in dossiers):
        return
    watched = {dossier.host for dossier in dossiers if dossier.agent}
    for other in (each for each in neighbours_of(counsel) if each.id not in watched):
        aims = [Aim.SPY, Aim.SCOUT_PREY]
        if recalls(counsel, Act.DEMAND, other.id) or other.id in dangers(counsel):
            aims.append(Aim.WATCH_RIVAL)
        grudge = max(0, -counsel.regard.get(other.id, 0))
        motives = {**counsel.motives(*aims), Motive.GRUDGE: grudge}
        yield Move(SendSpy(target=other.name), CourtUnwatched(other.id), motives)
