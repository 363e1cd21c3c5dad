"""The pacts that the temperaments seek in winter, and the wrongs that they remember."""

from collections.abc import Iterator

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.calendar import Season
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.offers import Offer
from demesne_rules.realm.diplomacy.relations import allies_of, friends_of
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
from demesne_rules.realm.npc.rivals.memory import LESSONS, Lesson
from demesne_rules.realm.npc.rivals.neighbours import (
    feelings,
    is_due,
    neighbours_of,
    own_strength,
    supposed_strength,
    worth_courting,
)
from demesne_rules.realm.npc.rivals.tables import Act
from demesne_rules.systems.liege.foraging.reach import LandRaided
from demesne_rules.systems.liege.pacts.offers import PactEnded, PactOffer, ProposePact
from demesne_rules.systems.liege.pacts.pacts import PactKind, pacts_between, pacts_of

_AIMS = {PactKind.TRADE: Aim.TRADE, PactKind.MARRIAGE: Aim.MARRY, PactKind.ALLIANCE: Aim.ALLY}


class PactWanted(Reason):
    other: DomainId
    kind: PactKind
    against: DomainId | None


def seek_pacts(counsel: Counsel) -> Iterator[Move]:
    if not is_due(counsel, Motive.TRADE, Season.WINTER):
        return
    view, own = counsel.view, counsel.domain.id
    made, friends = {pact.kind for pact in pacts_of(view, own)}, friends_of(view, own)
    menace = _menace(counsel) if Motive.INTRIGUE in counsel.weights else None
    for other in worth_courting(counsel):
        kinds = {PactKind.TRADE}
        if Motive.INTRIGUE in counsel.weights and other.id not in friends:
            kinds |= {PactKind.MARRIAGE} - made
            if menace not in (None, other.id) and not allies_of(view, own):
                kinds |= {PactKind.ALLIANCE} - made
        for kind in sorted(kinds - {pact.kind for pact in pacts_between(view, own, other.id)}):
            reason = PactWanted(other.id, kind, menace if kind is PactKind.ALLIANCE else None)
            motives = {
                **counsel.motives(_AIMS[kind], Aim.SEND_ENVOY),
                **feelings(counsel, other.id),
            }
            spoken = Spoken(Speech.FRIENDSHIP, other.id, "terms")
            yield Move(ProposePact(partner=other.name, kind=kind), reason, motives, spoken)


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
