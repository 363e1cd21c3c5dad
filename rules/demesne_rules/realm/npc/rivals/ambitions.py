"""What rulers do in peace under any rules: settling land, and spying."""

from collections.abc import Iterator

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.calendar import SEASON, Season
from demesne_rules.realm.land.country import Country
from demesne_rules.realm.land.hexes import Region, families_of, regions_of
from demesne_rules.realm.land.settling import Settle, regions_to_settle
from demesne_rules.realm.military.sightings.spying import SendSpy, dossier_on
from demesne_rules.realm.npc.aims import Aim
from demesne_rules.realm.npc.moves import Counsel, Motive, Move, Reason
from demesne_rules.realm.npc.rivals.neighbours import is_due, neighbours_of
from demesne_rules.realm.npc.rivals.tables import RivalTables


class LandLiesFree(Reason):
    region: Region


class CourtUnwatched(Reason):
    other: DomainId


def settle_land(counsel: Counsel) -> Iterator[Move]:
    view, own = counsel.view, counsel.domain.id
    if view.week % SEASON or not is_due(counsel, Motive.GROWTH, Season.SPRING):
        return
    # One a year, so that some free land is left for the players.
    for region in regions_to_settle(view, own)[:1]:
        settlers = view.tables(Country).settlers
        spare = families_of(view, own) * view.tables(RivalTables).settlers_percent // 100
        families = min(settlers.most, spare, counsel.purse // max(1, settlers.price))
        if families >= settlers.least and not _has_just_settled(counsel):
            order = Settle(region=region.seat, families=families)
            yield Move(order, LandLiesFree(region), counsel.motives(Aim.SETTLE))


def _has_just_settled(counsel: Counsel) -> bool:
    view = counsel.view
    return any(region.taken == view.week for region in regions_of(view, counsel.domain.id))


def send_spies(counsel: Counsel) -> Iterator[Move]:
    view = counsel.view
    if view.week % SEASON or not is_due(counsel, Motive.INTRIGUE):
        return
    dossiers = {
        each: dossier_on(view, counsel.domain.id, each.id) for each in neighbours_of(counsel)
    }
    if any(dossier.tried == view.turn for dossier in dossiers.values()):
        return
    for other, dossier in dossiers.items():
        if not dossier.agent:
            grudge = max(0, -counsel.regard.get(other.id, 0))
            motives = {**counsel.motives(Aim.SPY), Motive.GRUDGE: grudge}
            yield Move(SendSpy(target=other.name), CourtUnwatched(other.id), motives)
