"""How wars, treaties, offers and letters read."""

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.ledger import net_lines
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import counted, listed
from demesne_rules.engine.words.wording import Reader, Wording, word
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.alliances import AllyAnswered, CallToDefend
from demesne_rules.realm.diplomacy.letters import LetterCame, LetterSent
from demesne_rules.realm.diplomacy.offers import (
    OfferAccepted,
    OfferDeclined,
    OfferMade,
    OfferWithdrawn,
)
from demesne_rules.realm.diplomacy.treaties import Sides
from demesne_rules.realm.diplomacy.war_and_peace import AllianceEnded, WarBegan, WarEndedTreaties
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.domains.rulers import ruler_name, seat_of, spokesman

words = Wording()


def both(view: World, sides: Sides) -> str:
    return listed(name_of(view, side) for side in sides)


def said(view: World, domain: DomainId, speech: str) -> str:
    """A ruler's own words, under their name if they have one."""
    if speech and seat_of(view, domain).name:
        return f"{ruler_name(view, domain)}: “{speech}”"
    return speech


@words
def _war_began(fact: WarBegan, reader: Reader) -> Report:
    attacker, defender = (name_of(reader.view, side) for side in (fact.attacker, fact.defender))
    text = "It lasts until both agree to /peace offer, or one of them gives in."
    result = f"{attacker} and {defender} are at war."
    title = f"{spokesman(reader.view, fact.attacker)} makes war on {defender}"
    return Report(title, text, tone="bad", result=result)


@words
def _war_ended_treaties(fact: WarEndedTreaties, reader: Reader) -> Report:
    ended = f"It ends their {listed(dict.fromkeys(treaty.name for treaty in fact.treaties))}."
    title = f"War between {both(reader.view, fact.sides)}"
    return Report(title, ended, net_lines(fact.changes), tone="bad", result=ended)


@words
def _alliance_ended(fact: AllianceEnded, reader: Reader) -> Report:
    title = f"The alliance of {both(reader.view, fact.sides)} is over"
    return Report(title, "The seals are broken.", tone="bad")


@words
def _call_to_defend(call: CallToDefend, reader: Reader) -> Report:
    defender, attacker = (name_of(reader.view, side) for side in (call.defender, call.attacker))
    lines = [
        Line("If you join", f"you are at war with {attacker}"),
        Line("If you refuse", "the alliance ends, and everyone hears why"),
    ]
    return Report(
        f"{defender} calls on its ally",
        f"{spokesman(reader.view, call.attacker)} has attacked {defender}.",
        lines,
    )


@words
def _ally_answered(fact: AllyAnswered, reader: Reader) -> Report:
    ally, defender, attacker = (
        name_of(reader.view, side) for side in (fact.domain, fact.defender, fact.attacker)
    )
    if fact.joined:
        text = f"It joins the war against {attacker}."
        return Report(f"{ally} stands by {defender}", text, tone="good", result=text)
    text = f"It will not fight {attacker}, and their alliance is over."
    lines = net_lines(fact.changes)
    return Report(f"{ally} fails {defender}", text, lines, tone="bad", result=text)


@words
def _offer_made(fact: OfferMade, reader: Reader) -> Report:
    view, offer = reader.view, fact.offer
    title = f"Your envoy to {spokesman(view, offer.domain)} proposes {offer.subject(view)}"
    text = (
        "Unless a standing order says otherwise, no answer by the end of the next turn is a no. "
        "/withdraw-offer takes it back."
    )
    return Report(title, text, word(offer, reader).lines, result="It awaits their answer.")


@words
def _offer_declined(fact: OfferDeclined, reader: Reader) -> Report:
    view, offer = reader.view, fact.offer
    title = f"{name_of(view, offer.domain)} declines {offer.subject(view)}"
    return Report(title, said(view, offer.domain, fact.words), tone="bad")


@words
def _offer_accepted(fact: OfferAccepted, reader: Reader) -> Report:
    view, offer = reader.view, fact.offer
    return Report(
        f"{name_of(view, offer.domain)} agrees to {offer.subject(view)}",
        said(view, offer.domain, fact.words),
    )


@words
def _offer_withdrawn(fact: OfferWithdrawn, reader: Reader) -> Report:
    sender, subject = name_of(reader.view, fact.sender), fact.offer.subject(reader.view)
    return Report(f"{sender} takes back its offer of {subject}")


@words
def _letter_sent(fact: LetterSent, reader: Reader) -> Report:
    lines = []
    if journey := fact.journey:
        working = f"{counted(journey.miles, 'mile')} at {journey.miles_a_week:,} a week"
        lines.append(
            Line("Arrives", reader.view.calendar.date_name(reader.week + journey.weeks), working)
        )
    elif fact.on_the_road:
        lines.append(Line("It is on its way."))
    return Report(f"Your letter to {spokesman(reader.view, fact.to)}", fact.words, lines)


@words
def _letter_came(fact: LetterCame, reader: Reader) -> Report:
    letter, view = fact.letter, reader.view
    title = f"A letter from {spokesman(view, letter.sender)} to {name_of(view, letter.to)}"
    lines = (
        []
        if letter.sent == reader.week
        else [Line("Written", reader.view.calendar.date_name(letter.sent))]
    )
    return Report(title, letter.words, lines, pings=True)
