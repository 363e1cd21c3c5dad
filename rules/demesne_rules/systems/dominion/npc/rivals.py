"""What the temperaments do under these rules: oaths, dues and visits, holidays and tournaments."""

from collections.abc import Iterator

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.calendar import SEASON, YEAR, season_of
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.offers import Offer
from demesne_rules.realm.diplomacy.relations import enemies_of
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.hexes import families_of, hexes_of
from demesne_rules.realm.military.sieges.sieges import sieges_of
from demesne_rules.realm.money.treasury import Treasury
from demesne_rules.realm.npc.aims import Aim
from demesne_rules.realm.npc.moves import MOVES, Counsel, Motive, Motives, Move, Reason
from demesne_rules.realm.npc.purse import spending_this_month
from demesne_rules.realm.npc.rivals.answering import WORTH
from demesne_rules.realm.npc.rivals.memory import LESSONS, Lesson
from demesne_rules.realm.npc.rivals.neighbours import (
    idle_coin,
    is_due,
    is_due_each_season,
    overwhelms,
    own_strength,
    recalls,
    sighted_strength,
)
from demesne_rules.realm.npc.rivals.tables import Act
from demesne_rules.realm.projects.projects import projects_of
from demesne_rules.systems.dominion.confidence.score import Confidence
from demesne_rules.systems.dominion.court.holidays import DeclareHoliday
from demesne_rules.systems.dominion.court.tournaments import HoldTournament
from demesne_rules.systems.dominion.court.visits import PayVisit
from demesne_rules.systems.dominion.settings import DominionSettings
from demesne_rules.systems.dominion.tables import DominionTables
from demesne_rules.systems.dominion.vassals.fealty import (
    DemandCoin,
    DuesChanged,
    Oath,
    OathEnded,
    Renounce,
    TroopDues,
)
from demesne_rules.systems.dominion.vassals.lordship import Dues, Government, rank_of


class LiegeIsLosing(Reason):
    liege: DomainId


class CoinLiesIdle(Reason):
    surplus: int


class BetterBandInReach(Reason):
    band: str
    points: int


class ConfidenceFailing(Reason):
    score: int


class VisitOwed(Reason):
    liege: DomainId


class TroopsNoLongerNeeded(Reason):
    vassal: DomainId


def turn_on_a_liege(counsel: Counsel) -> Iterator[Move]:
    view, liege = counsel.view, counsel.domain.overlord
    if not liege or not is_due(counsel, Motive.INTRIGUE) or recalls(counsel, Act.PLOTTED):
        return
    besieged = any(siege.defender == liege for siege in sieges_of(view, liege))
    if besieged or recalls(counsel, Act.SETBACK, liege):
        regard = counsel.regard.get(liege, 0)
        motives = {**counsel.motives(Aim.RENOUNCE), Motive.GRUDGE: -regard}
        yield Move(Renounce(), LiegeIsLosing(liege), motives, betrays=liege)


def visit_the_liege(counsel: Counsel) -> Iterator[Move]:
    """The visits are spread over the year, with a season to spare."""
    view, liege = counsel.view, counsel.domain.overlord
    if not liege or not is_due(counsel, Motive.GROWTH):
        return
    own, owed = counsel.domain.id, view.tables(DominionTables).duty_visits
    due = owed * (view.week % YEAR + SEASON) // YEAR
    if view.get(Government, own).duty_visits < due and liege not in enemies_of(view, own):
        yield Move(PayVisit(), VisitOwed(liege), counsel.motives(Aim.VISIT_LIEGE))


def demand_coin(counsel: Counsel) -> Iterator[Move]:
    """It takes troops for salt tax only in war. A vassal who pays in coin is not troubled."""
    view, own = counsel.view, counsel.domain.id
    if not recalls(counsel, Act.PEACE) or enemies_of(view, own):
        return
    vassals = view.where(Domain, "overlord", own) if is_due(counsel, Motive.THRIFT) else ()
    for vassal in vassals:
        reason = TroopsNoLongerNeeded(vassal.id)
        yield Move(DemandCoin(vassal=vassal.name), reason, counsel.motives(Aim.TAKE_TRIBUTE))


def declare_a_holiday(counsel: Counsel) -> Iterator[Move]:
    """From spare services, if one in each season that is left would reach a band that pays more."""
    view, own = counsel.view, counsel.domain.id
    if not is_due_each_season(counsel, Motive.GROWTH):
        return
    confidence, bands = view.get(Confidence, own), view.tables(DominionTables).bands
    cost = families_of(view, own) * rank_of(view, own).holiday
    if confidence.holiday_season == view.week // SEASON or cost > view.get(Treasury, own).services:
        return
    seasons = (YEAR - view.week % YEAR + SEASON - 1) // SEASON
    best = bands.at(confidence.score + seasons * view.one(DominionSettings).holiday)
    if best.income > bands.at(confidence.score).income:
        holiday = DeclareHoliday(name=f"{season_of(view.week).title()} Fair", kings=False)
        reason = BetterBandInReach(best.name, best.span[0] - confidence.score)
        yield Move(holiday, reason, counsel.motives(Aim.DECLARE_HOLIDAY))


def hold_a_tournament(counsel: Counsel) -> Iterator[Move]:
    """At the least price, since a dearer one buys no more confidence. Idle coin pays for one a
    season, or one a month while nothing is being built.
    """
    view, own = counsel.view, counsel.domain.id
    if not is_due(counsel, Motive.GROWTH):
        return
    settings, score = view.one(DominionSettings), view.get(Confidence, own).score
    cost = families_of(view, own) * settings.tournament_rate
    # Whatever it has spent this month may have been on one already.
    if not spending_this_month(view, own).spent < cost <= counsel.purse:
        return
    if view.tables(DominionTables).bands.at(score - settings.tournament).income < 1:
        motives = counsel.motives(Aim.HOLD_TOURNAMENT, Aim.BRACE)
        yield Move(HoldTournament(), ConfidenceFailing(score), motives)
    elif is_due_each_season(counsel, Motive.GROWTH) or not projects_of(view, own):
        idle = 0 if enemies_of(view, own) else idle_coin(counsel)
        if cost <= idle:
            yield Move(HoldTournament(), CoinLiesIdle(idle), counsel.motives(Aim.HOLD_TOURNAMENT))


def _worth(counsel: Counsel, offer: Offer) -> Motives | None:
    match offer:
        case Oath(liege=liege) if liege == offer.domain:
            return counsel.motives(Aim.TAKE_VASSAL, Aim.TAKE_TRIBUTE)
        case Oath(liege=liege) if _is_at_the_mercy_of(counsel, liege):
            return counsel.motives(Aim.SWEAR_FEALTY)
        case TroopDues() if set(enemies_of(counsel.view, offer.domain)) - {offer.asked_by()}:
            return counsel.motives(Aim.TAKE_TROOPS)
    return None


def _is_at_the_mercy_of(counsel: Counsel, other: DomainId) -> bool:
    view = counsel.view
    greater = len(hexes_of(view, other)) > len(hexes_of(view, counsel.domain.id))
    return greater and overwhelms(view, sighted_strength(counsel, other), own_strength(counsel))


def _lessons(world: World, fact: Fact) -> Iterator[Lesson]:
    match fact:
        case OathEnded(released=False) | DuesChanged(how=Dues.WITHHELD):
            yield Lesson(fact.liege, fact.vassal, Act.BROKEN_WORD)


RIVALRY = (
    MOVES(turn_on_a_liege),
    MOVES(visit_the_liege),
    MOVES(demand_coin),
    MOVES(declare_a_holiday),
    MOVES(hold_a_tournament),
    WORTH(_worth),
    LESSONS(_lessons),
)
