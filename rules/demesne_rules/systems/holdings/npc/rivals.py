"""What the temperaments do under these rules: settlements and trade."""

from collections.abc import Iterator

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.calendar import Season
from demesne_rules.realm.diplomacy.offers import Offer
from demesne_rules.realm.diplomacy.trade import agreement_of
from demesne_rules.realm.npc.aims import Aim
from demesne_rules.realm.npc.moves import (
    MOVES,
    Counsel,
    Motive,
    Motives,
    Move,
    Reason,
    Speech,
    Spoken,
)
from demesne_rules.realm.npc.rivals.answering import WORTH
from demesne_rules.realm.npc.rivals.neighbours import feelings, is_due, worth_courting
from demesne_rules.realm.npc.rivals.tables import RivalTables
from demesne_rules.realm.projects.projects import projects_of
from demesne_rules.realm.subjects import Subject
from demesne_rules.systems.holdings.building.orders import BuildSettlement
from demesne_rules.systems.holdings.forts.forts import forts_of
from demesne_rules.systems.holdings.npc.forts import raise_forts
from demesne_rules.systems.holdings.settlements.trading import OfferTrade, TradeOffer


class RoomToGrow(Reason):
    pass


class TradeWanted(Reason):
    other: DomainId


def build_settlements(counsel: Counsel) -> Iterator[Move]:
    view, own = counsel.view, counsel.domain.id
    if not is_due(counsel, Motive.GROWTH) or not forts_of(view, own):
        return
    if len(projects_of(view, own)) < view.tables(RivalTables).projects_at_once:
        yield Move(BuildSettlement(), RoomToGrow(), counsel.motives(Aim.BUILD_SETTLEMENT))


def seek_trade(counsel: Counsel) -> Iterator[Move]:
    view = counsel.view
    if view.has_rules_for(Subject.PACTS) or not is_due(counsel, Motive.TRADE, Season.WINTER):
        return
    for other in worth_courting(counsel):
        if not agreement_of(view, counsel.domain.id, other.id):
            motives = {**counsel.motives(Aim.TRADE), **feelings(counsel, other.id)}
            spoken = Spoken(Speech.FRIENDSHIP, other.id)
            yield Move(OfferTrade(partner=other.name), TradeWanted(other.id), motives, spoken)


def _worth(counsel: Counsel, offer: Offer) -> Motives | None:
    return counsel.motives(Aim.TRADE) if isinstance(offer, TradeOffer) else None


RIVALRY = MOVES(raise_forts), MOVES(build_settlements), MOVES(seek_trade), WORTH(_worth)
