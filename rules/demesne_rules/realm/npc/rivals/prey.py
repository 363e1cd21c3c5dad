"""Whom a ruler preys on: tribute is demanded in winter, and a refusal avenged in spring."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.calendar import MONTH, YEAR, Season
from demesne_rules.engine.money import GP
from demesne_rules.realm.diplomacy.demands import ProposeTribute
from demesne_rules.realm.diplomacy.relations import enemies_of, friends_of
from demesne_rules.realm.diplomacy.treaties import treaties_between
from demesne_rules.realm.diplomacy.tribute import tributes_between
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.land.hexes import Hex, regions_of
from demesne_rules.realm.military.field.attacking import Attack
from demesne_rules.realm.military.forces import Force
from demesne_rules.realm.military.sieges.occupation import seat_of
from demesne_rules.realm.npc.aims import Aim
from demesne_rules.realm.npc.moves import Counsel, Motive, Motives, Move, Reason, Speech, Spoken
from demesne_rules.realm.npc.purse import income
from demesne_rules.realm.npc.rivals.army import ARMY, army_of, is_campaign_season
from demesne_rules.realm.npc.rivals.memory import recalled
from demesne_rules.realm.npc.rivals.neighbours import (
    counted_treasury,
    dangers,
    dares,
    dreads,
    has_a_feud,
    in_reach,
    is_due,
    neighbours_of,
    overwhelms,
    recalls,
    scaled_to,
    strength_of,
    strength_to_face,
)
from demesne_rules.realm.npc.rivals.tables import Act, RivalTables

_MOST_LURE = 5


class Mismatch(Reason):
    other: DomainId
    own: int
    theirs: int
    """Their strength, as it is supposed to be."""


class WeakEnoughToPay(Mismatch):
    pass


class WeakEnoughToInvade(Mismatch):
    pass


class ConquerorDreaded(Mismatch):
    pass


class Prey(NamedTuple):
    id: DomainId
    seat: Hex
    own: int
    theirs: int
    lure: int


def _usual_tribute(counsel: Counsel, other: DomainId) -> int:
    theirs = scaled_to(counsel, other, income(counsel))
    return max(0, theirs * counsel.view.tables(RivalTables).demand_percent // 100)


def _demand(counsel: Counsel, other: DomainId) -> int:
    hoard = counted_treasury(counsel, other) or 0
    share = hoard * counsel.view.tables(RivalTables).hoard_percent // 100
    return max(_usual_tribute(counsel, other), share) // GP * GP


def _pays_enough(counsel: Counsel, other: DomainId) -> bool:
    """Half the usual sum will do. A token buys nothing."""
    tributes = tributes_between(counsel.view, counsel.domain.id, other)
    paid = sum(each.monthly for each in tributes if each.payer == other and not each.overdue)
    return paid > 0 and 2 * paid >= _usual_tribute(counsel, other)


def _lure(counsel: Counsel, other: DomainId, own: int, theirs: int) -> int:
    """How far its wealth tempts, if an agent has found it all but unguarded."""
    view, hoard = counsel.view, counted_treasury(counsel, other)
    if hoard is None or not overwhelms(view, own, theirs):
        return 0
    monthly = max(1, income(counsel))
    wealth = hoard + scaled_to(counsel, other, monthly) * YEAR // MONTH
    return min(_MOST_LURE, wealth // (monthly * view.tables(RivalTables).lure_months))


def nearest_seat(counsel: Counsel, army: Force, other: DomainId) -> Hex | None:
    view = counsel.view
    if (camp := view.find(Hex, army.hex)) is None:
        return None
    seats = (view.get(Hex, seat_of(view, other, region)) for region in regions_of(view, other))
    near = (seat for seat in seats if in_reach(view, camp, seat))
    return min(near, key=lambda seat: camp.place.steps_to(seat.place), default=None)


def _prey(counsel: Counsel) -> Iterator[Prey]:
    """It keeps a peace that it has made. It also rests after one, and spares its own vassals and
    any domain that has a war already, unless it is tempted, cheated or in a feud.
    """
    view, own, army = counsel.view, counsel.domain.id, army_of(counsel)
    if army is None or enemies_of(view, own):
        return
    strength, friends = strength_of(view, [army]), friends_of(view, own)
    resting = recalls(counsel, Act.PEACE)
    for other in neighbours_of(counsel):
        key, is_vassal = other.id, other.overlord == own
        if _is_a_friend(counsel, other, friends) or recalls(counsel, Act.PEACE, key):
            continue
        theirs = strength_to_face(counsel, key)
        if not dares(counsel, key, strength, theirs) or _pays_enough(counsel, key):
            continue
        lure = _lure(counsel, key, strength, theirs)
        spared = resting or is_vassal or enemies_of(view, key)
        provoked = lure or has_a_feud(counsel, key) or recalls(counsel, Act.BROKEN_WORD, key)
        if (provoked or not spared) and (seat := nearest_seat(counsel, army, key)):
            yield Prey(key, seat, strength, theirs, lure)


def _is_a_friend(counsel: Counsel, other: Domain, friends: set[DomainId]) -> bool:
    """An oath alone does not make its own vassal one."""
    view, own = counsel.view, counsel.domain.id
    pledged = any(each.promises_peace for each in treaties_between(view, own, other.id))
    return pledged or (other.id in friends and other.overlord != own)


def _motives(counsel: Counsel, aim: Aim, prey: Prey) -> Motives:
    motives = Counter(counsel.motives(aim))
    motives.update({Motive.TRIBUTE: prey.lure, Motive.GRUDGE: -counsel.regard.get(prey.id, 0)})
    return dict(motives)


def demand_tribute(counsel: Counsel) -> Iterator[Move]:
    """Of one neighbour a winter, and of any other that tempts it."""
    if not is_due(counsel, Motive.TRIBUTE, Season.WINTER):
        return
    for prey in _prey(counsel):
        if recalls(counsel, Act.THREATENED, prey.id if prey.lure else None):
            continue
        trusted = not (recalls(counsel, Act.BROKEN_WORD, prey.id) or dreads(counsel, prey.id))
        if trusted and not tributes_between(counsel.view, counsel.domain.id, prey.id):
            name, monthly = name_of(counsel.view, prey.id), _demand(counsel, prey.id)
            yield Move(
                ProposeTribute(to=name, tribute=monthly, they_pay=True),
                WeakEnoughToPay(prey.id, prey.own, prey.theirs),
                _motives(counsel, Aim.DEMAND_TRIBUTE, prey),
                Spoken(Speech.DEMAND, prey.id),
            )


def _has_a_grievance(counsel: Counsel, other: DomainId) -> bool:
    """A deep grudge, or tribute that is too small, or was refused and has not been made up for."""
    view, grudge = counsel.view, -counsel.regard.get(other, 0)
    return (
        grudge >= view.tables(RivalTables).grievance
        or (grudge > 0 and recalls(counsel, Act.DEFIANCE, other))
        or any(each.payer == other for each in tributes_between(view, counsel.domain.id, other))
    )


def _has_had_warning(counsel: Counsel, other: DomainId) -> bool:
    """Whoever refuses a demand has time to hire."""
    view = counsel.view
    demand = recalled(view, counsel.domain.id, Act.THREATENED, other)
    return demand is None or view.week - demand.week >= view.tables(RivalTables).warning_weeks


def start_a_war(counsel: Counsel) -> Iterator[Move]:
    if not is_due(counsel, Motive.CONQUEST, Season.SPRING) or recalls(counsel, Act.PLOTTED):
        return
    for prey in _prey(counsel):
        if _has_a_grievance(counsel, prey.id) and _has_had_warning(counsel, prey.id):
            attack = Attack(target=prey.seat.id, force=ARMY)
            reason = WeakEnoughToInvade(prey.id, prey.own, prey.theirs, place=prey.seat.id)
            yield Move(attack, reason, _motives(counsel, Aim.START_WAR, prey), betrays=prey.id)


def curb_a_conqueror(counsel: Counsel) -> Iterator[Move]:
    """Against a tyrant it waits for neither its rest nor the season."""
    view, own = counsel.view, counsel.domain.id
    if not is_due(counsel, Motive.ARMS) or not dangers(counsel) or enemies_of(view, own):
        return
    if (army := army_of(counsel)) is None or recalls(counsel, Act.PLOTTED):
        return
    is_ready = is_campaign_season(view.week) and not recalls(counsel, Act.PEACE)
    for other in dangers(counsel):
        if not (dreads(counsel, other) and (is_ready or recalls(counsel, Act.TYRANNY, other))):
            continue
        strength, theirs = strength_of(view, [army]), strength_to_face(counsel, other)
        if strength > theirs and (seat := nearest_seat(counsel, army, other)):
            reason = ConquerorDreaded(other, strength, theirs, place=seat.id)
            attack = Attack(target=seat.id, force=ARMY)
            yield Move(attack, reason, counsel.motives(Aim.CURB), betrays=other)
