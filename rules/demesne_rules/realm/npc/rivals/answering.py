"""Answering offers. Every answer says why, and coin is paid only out of fear, and only once."""

from collections.abc import Callable, Iterator

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.system import Slot
from demesne_rules.realm.desk.answers import Answer
from demesne_rules.realm.diplomacy.demands import TributeOffer
from demesne_rules.realm.diplomacy.offers import Offer
from demesne_rules.realm.diplomacy.peace import Peace
from demesne_rules.realm.diplomacy.tribute import USUAL_MONTHS
from demesne_rules.realm.npc.aims import Aim
from demesne_rules.realm.npc.moves import Counsel, Motive, Motives, Move, Reason, Speech, Spoken
from demesne_rules.realm.npc.purse import income
from demesne_rules.realm.npc.rivals.memory import MOST_REGARD
from demesne_rules.realm.npc.rivals.neighbours import feelings, recalls
from demesne_rules.realm.npc.rivals.peace import fears, is_losing, ransom, worth_of_peace
from demesne_rules.realm.npc.rivals.tables import Act, RivalTables

WORTH = Slot[Callable[[Counsel, Offer], Motives | None]]()
"""What a system's own kind of offer would do for the ruler. None for any other kind."""


class OfferWeighed(Reason):
    offer: Offer
    accepted: bool
    why: Speech


def answer_offers(counsel: Counsel) -> Iterator[Move]:
    """A no stands behind every yes, which may yet prove more than the purse can bear."""
    for matter, offer in () if counsel.domain.players else counsel.decisions(Offer):
        why, motives = _weigh(counsel, offer)
        answering = counsel.motives(Aim.ANSWER)
        sender, (yes, no) = offer.asked_by(), offer.answers
        if why in (Speech.WELCOME, Speech.AFRAID):
            answer, reason = Answer(matter=matter, option=yes.id), OfferWeighed(offer, True, why)
            yield Move(answer, reason, {**motives, **answering}, Spoken(why, sender))
            why = Speech.TOO_DEAR if offer.payment else Speech.NO_USE
        answer, reason = Answer(matter=matter, option=no.id), OfferWeighed(offer, False, why)
        yield Move(answer, reason, answering, Spoken(why, sender))


def _weigh(counsel: Counsel, offer: Offer) -> tuple[Speech, Motives]:
    if (sender := offer.asked_by()) is None:
        return Speech.NO_USE, {}
    if offer.payment and offer.payment.payer == offer.domain:
        return _weigh_a_price(counsel, offer, sender, offer.payment.total), counsel.motives(
            Aim.PAY_TRIBUTE
        )
    if isinstance(offer, TributeOffer):
        # Or a few months of it, offered short or stopped early, would buy each spring's safety.
        if Motive.TRIBUTE in counsel.weights and offer.payment.monthly:
            if recalls(counsel, Act.BROKEN_WORD, sender):
                return Speech.GRUDGE, {}
            if offer.payment.months < USUAL_MONTHS:
                return Speech.NO_USE, {}
        return Speech.WELCOME, counsel.motives(Aim.TAKE_TRIBUTE)
    if isinstance(offer, Peace):
        motives = {**worth_of_peace(counsel, sender), Motive.TRIBUTE: _sweetener(counsel, offer)}
        return Speech.WELCOME if counsel.weigh(motives) > 0 else Speech.WINNING, motives
    worths = (worth(counsel, offer) for worth in counsel.view.provided(WORTH))
    if (use := next((each for each in worths if each), None)) is None:
        return Speech.NO_USE, {}
    motives = {**use, **feelings(counsel, sender)}
    motives[Motive.GRATITUDE] += _sweetener(counsel, offer)
    if counsel.weigh(motives) > 0:
        return Speech.WELCOME, motives
    return Speech.GRUDGE if motives[Motive.GRUDGE] else Speech.NO_USE, motives


def _weigh_a_price(counsel: Counsel, offer: Offer, sender: DomainId, price: int) -> Speech:
    if not isinstance(offer, Peace | TributeOffer):
        return Speech.TOO_DEAR
    if recalls(counsel, Act.PAID_OFF):
        return Speech.PAID_BEFORE if recalls(counsel, Act.PAID_OFF, sender) else Speech.TOO_DEAR
    if recalls(counsel, Act.BROKEN_WORD, sender):
        return Speech.GRUDGE
    if not (is_losing if isinstance(offer, Peace) else fears)(counsel, sender):
        return Speech.UNAFRAID
    return Speech.AFRAID if price <= ransom(counsel) else Speech.TOO_DEAR


def _sweetener(counsel: Counsel, offer: Offer) -> int:
    """Coin in hand counts as a gift does. Tribute can be stopped, so its promise does not."""
    if offer.payment is None:
        return 0
    gift = counsel.view.tables(RivalTables).memory[Act.GIFT]
    return min(MOST_REGARD, gift.regard * offer.payment.coin // max(1, income(counsel)))
