"""What the temperaments do under these rules: oaths, and tournaments out of idle coin."""

from collections.abc import Iterator

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.calendar import SEASON, Season
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.money import GP
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.offers import Offer
from demesne_rules.realm.diplomacy.relations import enemies_of
from demesne_rules.realm.military.sieges.sieges import sieges_of
from demesne_rules.realm.money.treasury import Treasury
from demesne_rules.realm.npc.aims import Aim
from demesne_rules.realm.npc.moves import MOVES, Counsel, Motive, Motives, Move, Reason
from demesne_rules.realm.npc.purse import coin_income, spent_this_month
from demesne_rules.realm.npc.rivals.answering import WORTH
from demesne_rules.realm.npc.rivals.memory import LESSONS, Lesson
from demesne_rules.realm.npc.rivals.neighbours import is_due, recalls
from demesne_rules.realm.npc.rivals.tables import Act, RivalTables
from demesne_rules.systems.dominion.court.tournaments import HoldTournament
from demesne_rules.systems.dominion.vassals.fealty import Oath, OathEnded, Renounce


class LiegeIsLosing(Reason):
    liege: DomainId


class CoinLiesIdle(Reason):
    surplus: int


def turn_on_a_liege(counsel: Counsel) -> Iterator[Move]:
    view, liege = counsel.view, counsel.domain.overlord
    if not liege or not is_due(counsel, Motive.INTRIGUE) or recalls(counsel, Act.PLOTTED):
        return
    besieged = any(siege.defender == liege for siege in sieges_of(view, liege))
    if besieged or recalls(counsel, Act.SETBACK, liege):
        regard = counsel.regard.get(liege, 0)
        motives = {**counsel.motives(Aim.RENOUNCE), Motive.GRUDGE: -regard}
        yield Move(Renounce(), LiegeIsLosing(liege), motives, betrays=liege)


def hold_a_tournament(counsel: Counsel) -> Iterator[Move]:
    view, own = counsel.view, counsel.domain.id
    if view.week % SEASON or not is_due(counsel, Motive.GROWTH, Season.SUMMER, Season.FALL):
        return
    hoard = coin_income(view, own) * view.tables(RivalTables).hoard_months
    surplus = view.get(Treasury, own).cash - hoard
    cost = min(surplus, counsel.purse) // GP * GP
    # Whatever it has spent this month may have been on one already.
    if cost > spent_this_month(view, own) and not enemies_of(view, own):
        yield Move(
            HoldTournament(cost=cost), CoinLiesIdle(surplus), counsel.motives(Aim.HOLD_TOURNAMENT)
        )


def _worth(counsel: Counsel, offer: Offer) -> Motives | None:
    sworn_to_it = isinstance(offer, Oath) and offer.liege == offer.domain
    return counsel.motives(Aim.TAKE_VASSAL) if sworn_to_it else None


def _lessons(world: World, fact: Fact) -> Iterator[Lesson]:
    if isinstance(fact, OathEnded) and not fact.released:
        yield Lesson(fact.liege, fact.vassal, Act.BROKEN_WORD)


RIVALRY = MOVES(turn_on_a_liege), MOVES(hold_a_tournament), WORTH(_worth), LESSONS(_lessons)
