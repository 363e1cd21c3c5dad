"""When a ruler wants a war over, and what it would pay to be left alone."""

from collections.abc import Iterator

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.calendar import YEAR
from demesne_rules.realm.diplomacy.peace import OfferPeace
from demesne_rules.realm.diplomacy.relations import enemies_of
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.land.hexes import regions_of
from demesne_rules.realm.military.sieges.sieges import sieges_of
from demesne_rules.realm.npc.aims import Aim
from demesne_rules.realm.npc.moves import Counsel, Motive, Motives, Move, Reason, Speech, Spoken
from demesne_rules.realm.npc.purse import income
from demesne_rules.realm.npc.rivals.memory import recalled
from demesne_rules.realm.npc.rivals.neighbours import (
    outmatches,
    own_strength,
    recalls,
    sighted_strength,
)
from demesne_rules.realm.npc.rivals.tables import Act, RivalTables
from demesne_rules.realm.subjects import Subject


class PeaceWanted(Reason):
    other: DomainId
    losing: bool


def ransom(counsel: Counsel) -> int:
    """The most that it would pay in all."""
    months = counsel.view.tables(RivalTables).ransom_months
    return max(0, income(counsel)) * months


def fears(counsel: Counsel, other: DomainId) -> bool:
    """Only of troops that its court has seen, so that a bluff gets nothing."""
    return outmatches(counsel.view, sighted_strength(counsel, other), own_strength(counsel))


def is_losing(counsel: Counsel, enemy: DomainId) -> bool:
    view, own = counsel.view, counsel.domain.id
    began, loss = (recalled(view, own, act, enemy) for act in (Act.WAR, Act.LAND_TAKEN))
    besieged = any(siege.besieger == enemy for siege in sieges_of(view, own))
    return besieged or bool(began and loss and loss.week >= began.week) or fears(counsel, enemy)


def has_taken_enough(counsel: Counsel, enemy: DomainId) -> bool:
    """A share of their land contents it, so that a single war seldom ends a domain."""
    view, own = counsel.view, counsel.domain.id
    began = recalled(view, own, Act.WAR, enemy)
    if began is None or not recalls(counsel, Act.LAND_WON, enemy):
        return False
    won = sum((region.taken or 0) > began.week for region in regions_of(view, own))
    theirs = won + len(regions_of(view, enemy))
    return 100 * won >= theirs * view.tables(RivalTables).conquest_percent


def has_had_enough(counsel: Counsel, enemy: DomainId) -> bool:
    view = counsel.view
    began = recalled(view, counsel.domain.id, Act.WAR, enemy)
    if began is None or has_taken_enough(counsel, enemy):
        return True
    if Motive.CONQUEST in counsel.weights and recalls(counsel, Act.ATTACK, enemy):
        # Or a war declared in fall would buy a truce before it had cost anything.
        return view.week - began.week >= YEAR
    return view.week - began.week >= view.tables(RivalTables).weary_weeks


def worth_of_peace(counsel: Counsel, enemy: DomainId) -> Motives:
    if is_losing(counsel, enemy) or has_had_enough(counsel, enemy):
        return counsel.motives(Aim.MAKE_PEACE)
    return counsel.motives(Aim.MAKE_EARLY_PEACE)


def sue_for_peace(counsel: Counsel) -> Iterator[Move]:
    """A player's wars are their own to end, even while they are away."""
    view, own = counsel.view, counsel.domain.id
    fallen = view.has_rules_for(Subject.LAND) and not regions_of(view, own)
    for enemy in () if counsel.domain.players or fallen else enemies_of(view, own):
        losing = is_losing(counsel, enemy)
        if recalls(counsel, Act.SUED, enemy) or not (losing or has_had_enough(counsel, enemy)):
            continue
        order, reason = OfferPeace(to=name_of(view, enemy)), PeaceWanted(enemy, losing)
        motives, spoken = worth_of_peace(counsel, enemy), Spoken(Speech.PEACE, enemy)
        yield Move(order, reason, motives, spoken)
        trusted = not recalls(counsel, Act.BROKEN_WORD, enemy)
        if losing and trusted and not recalls(counsel, Act.PAID_OFF):
            bought = order.with_(coin=min(counsel.purse, ransom(counsel)))
            yield Move(bought, reason, counsel.motives(Aim.BUY_PEACE), spoken)
