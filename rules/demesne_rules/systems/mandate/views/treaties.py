"""How offers of peace or treaty, and agreements given beforehand, read."""

from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.views.diplomacy import both
from demesne_rules.systems.mandate.actions.agreeing import ConsentGiven, ConsentWithdrawn
from demesne_rules.systems.mandate.actions.treaties import TreatyAccepted, TreatyOffer
from demesne_rules.systems.mandate.nations.relations import Tie

words = Wording()


@words
def _offer(offer: TreatyOffer, reader: Reader) -> Report:
    title = f"{name_of(reader.view, offer.sender)} offers {offer.subject(reader.view)}"
    if offer.tie is Tie.WAR:
        return Report(title, "The war ends if you agree.")
    return Report(title, lines=[Line("It would run for", counted(offer.turns, "turn"))])


@words
def _accepted(fact: TreatyAccepted, reader: Reader) -> Report:
    offer, view = fact.offer, reader.view
    sides, subject = both(view, (offer.sender, offer.domain)), offer.subject(view)
    return Report(f"The offer of {subject}", f"{sides} seal {subject}.", tone="good")


@words
def _consent_given(fact: ConsentGiven, reader: Reader) -> Report:
    consent = fact.consent
    giver, doer = name_of(reader.view, consent.domain), name_of(reader.view, consent.doer)
    text = f"{giver} agrees to {consent.action} by {doer}, until it succeeds once."
    if fact.difficulty is not None:
        text += f" It has difficulty {fact.difficulty}."
    return Report(f"{giver} agrees", f"{text} /mandate act queues it.")


@words
def _consent_withdrawn(fact: ConsentWithdrawn, reader: Reader) -> Report:
    consent = fact.consent
    giver, doer = name_of(reader.view, consent.domain), name_of(reader.view, consent.doer)
    text = f"{giver} no longer agrees to {consent.action} by {doer}."
    return Report("An agreement is withdrawn", text)
