"""The pacts that the temperaments seek in winter, and the wrongs that they remember."""

from collections.abc import Iterator

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.calendar import Season
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.money import GP
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.offers import Offer
from demesne_rules.realm.diplomacy.relations import allies_of, friends_of
from demesne_rules.realm.money.treasury import Treasury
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
from demesne_rules.realm.npc.purse import income
from demesne_rules.realm.npc.rivals.answering import WORTH
from demesne_rules.realm.npc.rivals.memory import LESSONS, Lesson, recalled
from demesne_rules.realm.npc.rivals.neighbours import (
    counted_treasury,
    feelings,
    is_due,
    neighbours_of,
    own_strength,
    recalls,
    supposed_strength,
    worth_courting,
)
from demesne_rules.realm.npc.rivals.tables import Act, RivalTables
from demesne_rules.systems.liege.foraging.reach import LandRaided
from demesne_rules.systems.liege.pacts.offers import PactEnded, PactOffer, ProposePact
from demesne_rules.systems.liege.pacts.pacts import PactKind, pacts_between, pacts_of

_THREATS = Act.ATTACK, Act.DEMAND
_AIMS = {PactKind.TRADE: Aim.TRADE, PactKind.MARRIAGE: Aim.MARRY, PactKind.ALLIANCE: Aim.ALLY}


class PactWanted(Reason):
    other: DomainId
    kind: PactKind
    against: DomainId | None


def seek_pacts(counsel: Counsel) -> Iterator[Move]:
    if not is_due(counsel, Motive.TRADE, Season.WINTER) or not (others := worth_courting(counsel)):
        return
    view, own = counsel.view, counsel.domain.id
    made, friends = {pact.kind for pact in pacts_of(view, own)}, friends_of(view, own)
    plots, bully = Motive.INTRIGUE in counsel.weights, _bully(counsel)
    menace = bully or (_menace(counsel) if plots else None)
    for other in others:
        kinds = {PactKind.TRADE}
        if other.id not in friends and not recalls(counsel, Act.THREATENED, other.id):
            if plots:
                kinds |= {PactKind.MARRIAGE} - made
            trusted = not any(recalls(counsel, act, other.id) for act in _THREATS)
            if trusted and menace not in (None, other.id) and not allies_of(view, own):
                kinds |= {PactKind.ALLIANCE} - made
        for kind in sorted(kinds - {pact.kind for pact in pacts_between(view, own, other.id)}):
            reason = PactWanted(other.id, kind, menace if kind is PactKind.ALLIANCE else None)
            motives = {
                **counsel.motives(_AIMS[kind], Aim.SEND_ENVOY),
                **feelings(counsel, other.id),
            }
            spoken = Spoken(Speech.FRIENDSHIP, other.id)
            order = ProposePact(partner=other.name, kind=kind)
            if kind is PactKind.MARRIAGE:
                order = _with_a_dowry(counsel, order, other.id)
            elif kind is PactKind.ALLIANCE and bully:
                order = _with_a_subsidy(counsel, order)
                motives |= counsel.motives(Aim.BRACE)
            yield Move(order, reason, motives, spoken)


def _with_a_dowry(counsel: Counsel, order: ProposePact, other: DomainId) -> ProposePact:
    """It asks one of a house that its agent has found to be richer than its own."""
    view, hoard = counsel.view, counted_treasury(counsel, other) or 0
    dowry = hoard * view.tables(RivalTables).dowry_percent // 100 // GP * GP
    richer = hoard > 2 * view.get(Treasury, counsel.domain.id).cash
    return order.with_(coin=dowry, they_pay=True) if dowry and richer else order


def _with_a_subsidy(counsel: Counsel, order: ProposePact) -> ProposePact:
    share = counsel.view.tables(RivalTables).subsidy_percent
    return order.with_(tribute=max(0, income(counsel)) * share // 100 // GP * GP)


def _bully(counsel: Counsel) -> DomainId | None:
    """One that has attacked it, or demanded tribute of it."""
    view, own = counsel.view, counsel.domain.id
    return next((wrong.other for act in _THREATS if (wrong := recalled(view, own, act))), None)


def _menace(counsel: Counsel) -> DomainId | None:
    """The strongest neighbour that is no friend, if it is stronger than the ruler."""
    friends = friends_of(counsel.view, counsel.domain.id)
    others = (each.id for each in neighbours_of(counsel) if each.id not in friends)
    might = {other: supposed_strength(counsel, other) for other in others}
    strongest = max(might, key=might.__getitem__, default=None)
    return strongest if strongest and might[strongest] > own_strength(counsel) else None


def _worth(counsel: Counsel, offer: Offer) -> Motives | None:
    return counsel.motives(_AIMS[offer.pact.kind]) if isinstance(offer, PactOffer) else None


def _lessons(world: World, fact: Fact) -> Iterator[Lesson]:
    if isinstance(fact, LandRaided) and fact.culprit and not fact.paid:
        yield Lesson(fact.domain, fact.culprit, Act.RAID)
    elif isinstance(fact, PactEnded):
        breaker, partner = fact.sides
        yield Lesson(partner, breaker, Act.BROKEN_WORD)


RIVALRY = MOVES(seek_pacts), WORTH(_worth), LESSONS(_lessons)
