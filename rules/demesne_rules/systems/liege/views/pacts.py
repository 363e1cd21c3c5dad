"""How pacts read: their offers, their course through the year, and the register."""

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.calendar import Season, season_of
from demesne_rules.engine.ledger import net_lines
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.domains.rulers import spokesman
from demesne_rules.realm.subjects import Subject
from demesne_rules.realm.views.diplomacy import both
from demesne_rules.realm.views.figures.figure import Figure, lines_of
from demesne_rules.realm.views.money.tribute import payment_lines
from demesne_rules.systems.liege.pacts.offers import PactAgreed, PactEnded, PactOffer, PactWouldEnd
from demesne_rules.systems.liege.pacts.pacts import (
    PactKind,
    PactProclaimed,
    PactSealed,
    RetinueArrived,
    pacts_of,
)

words = Wording()

_PASSAGE = "each side's forces pass freely through the other's land"
_EFFECTS = {
    PactKind.MARRIAGE: _PASSAGE,
    PactKind.ALLIANCE: f"{_PASSAGE}, and each is called to war if the other is attacked",
    PactKind.TRADE: "each side gains a trade route",
}
_CEREMONIES = {
    PactKind.MARRIAGE: "Bells ring in both lands, and two houses are one family.",
    PactKind.ALLIANCE: "Oaths are sworn before witnesses, and the banners hang side by side.",
    PactKind.TRADE: "The tolls are agreed, and the first carts are already loading.",
}


@words
def _offer(offer: PactOffer, reader: Reader) -> Report:
    pact, view = offer.pact, reader.view
    custom = "a retinue visits in spring, and it is sealed in summer"
    lines = [Line("Terms", pact.terms)] if pact.terms else []
    lines += payment_lines(view, offer.payment)
    lines.append(Line("If accepted", "sealed at once, against custom" if offer.at_once else custom))
    lines.append(Line("Once sealed", _EFFECTS[pact.kind]))
    title = f"{spokesman(view, pact.sides[0])} proposes {offer.subject(view)}"
    return Report(title, f"“{offer.words}”" if offer.words else "", lines)


@words
def _agreed(fact: PactAgreed, reader: Reader) -> Report:
    when = "now" if season_of(reader.week) is Season.SPRING else "in spring"
    text = f"The {fact.pact.kind} is not public, and has no effect, until it is sealed in summer."
    title = f"{both(reader.view, fact.pact.sides)} come to terms"
    return Report(title, text, [Line("Next", f"a retinue sets out {when}")], tone="good")


@words
def _retinue_arrived(fact: RetinueArrived, reader: Reader) -> Report:
    guest, host = (name_of(reader.view, side) for side in fact.pact.sides)
    who = "The betrothed" if fact.pact.kind is PactKind.MARRIAGE else "An envoy"
    text = (
        f"{who} of {guest} arrives with a retinue, to stay until the {fact.pact.kind} is sealed in "
        "summer."
    )
    return Report(f"A retinue of {guest} visits {host}", text)


@words
def _proclaimed(fact: PactProclaimed, reader: Reader) -> Report:
    title = f"The {fact.kind} of {both(reader.view, fact.sides)} is sealed"
    return Report(title, _CEREMONIES[fact.kind], tone="good")


@words
def _sealed(fact: PactSealed, reader: Reader) -> Report:
    pact = fact.pact
    title = f"The {pact.kind} of {both(reader.view, pact.sides)} is sealed"
    lines = [Line("From now", _EFFECTS[pact.kind]), *net_lines(fact.changes)]
    return Report(title, pact.terms, lines, tone="good", result=lines[-1].plain)


@words
def _would_end(fact: PactWouldEnd, reader: Reader) -> Report:
    title = f"End your {fact.pact.kind} with {name_of(reader.view, fact.partner)}?"
    if not fact.pact.is_public:
        return Report(title, "Only they will hear of it.", tone="bad")
    lines = [Line("No longer", _EFFECTS[fact.pact.kind])]
    if fact.pact.kind is PactKind.MARRIAGE and reader.view.has_rules_for(Subject.CONFIDENCE):
        lines.append(Line("Your people", "lose confidence, and it is checked at once"))
    return Report(title, "Everyone will hear of it.", lines, tone="bad")


@words
def _ended(fact: PactEnded, reader: Reader) -> Report:
    ender, partner = (name_of(reader.view, side) for side in fact.sides)
    title = f"{ender} ends its {fact.kind} with {partner}"
    if fact.was_sealed:
        lines = [Line("No longer", _EFFECTS[fact.kind]), *net_lines(fact.changes)]
        return Report(title, "The seals are broken.", lines, tone="bad")
    leaving = " The retinue goes home." if fact.retinue_leaves else ""
    return Report(title, f"It will not be sealed.{leaving}", tone="bad")


def pact_figures(view: World, domain: DomainId, *, terms: bool = False) -> list[Figure]:
    return [
        Figure(
            f"{pact.kind.capitalize()} with {name_of(view, pact.partner_of(domain))}",
            pact.standing(view),
            "A pact that both courts agreed to. /pact list gives its terms.",
            note=pact.terms if terms else "",
        )
        for pact in pacts_of(view, domain)
    ]


def register(view: World, domain: Domain) -> Report:
    view.require("liege")
    lines = lines_of(pact_figures(view, domain.id, terms=True))
    text = "" if lines else "No pact has been agreed. Offer one with /pact propose."
    return Report(f"Pacts of {domain.name}", text, lines)
