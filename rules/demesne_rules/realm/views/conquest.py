"""Peace, surrender and the fate of a conquered domain."""

from demesne_rules.engine.ledger import net_lines
from demesne_rules.engine.money import gp
from demesne_rules.engine.words.reports import Line, Report, Tone
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.realm.diplomacy.conquest import (
    Conquered,
    DomainFell,
    DrivenOut,
    MadeVassal,
    WouldSurrender,
)
from demesne_rules.realm.diplomacy.peace import Peace, WouldOfferPeace
from demesne_rules.realm.diplomacy.war_and_peace import WarEnded
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.domains.ending import DomainIsNoMore, TiesLapsed
from demesne_rules.realm.domains.rulers import spokesman
from demesne_rules.realm.military.forces import without_morale_of_the_lost
from demesne_rules.realm.views.diplomacy import both
from demesne_rules.realm.views.money.tribute import payment_lines
from demesne_rules.realm.ways_out import way_in

_TERMS = (
    Line("Land", "each side keeps what it now holds"),
    Line("Troops", "sieges end, and those on the other's land march home"),
)
_ENDS = "its troops disband and its treaties lapse"

words = Wording()


@words
def _would_offer_peace(fact: WouldOfferPeace, reader: Reader) -> Report:
    title = f"Offer peace to {name_of(reader.view, fact.enemy)}?"
    return Report(
        title,
        "The war goes on until they accept.",
        [*_TERMS, *payment_lines(reader.view, fact.payment)],
    )


@words
def _peace(offer: Peace, reader: Reader) -> Report:
    title = f"{spokesman(reader.view, offer.sender)} offers peace"
    return Report(
        title,
        offer.words,
        [*_TERMS, *payment_lines(reader.view, offer.payment)],
    )


@words
def _war_ended(fact: WarEnded, reader: Reader) -> Report:
    text = f"The war between {both(reader.view, fact.sides)} is over."
    return Report("Peace", text, tone="good")


@words
def _would_surrender(fact: WouldSurrender, reader: Reader) -> Report:
    own, victor = (name_of(reader.view, side) for side in (fact.domain, fact.victor))
    text = (
        f"The war ends now, and {victor} chooses. It may take {own} as a vassal, with its land. "
        f"Or it may annex the land and the treasury: then {own} ends, {_ENDS}."
    )
    return Report(f"Surrender {own} to {victor}?", text, tone="bad")


@words
def _domain_fell(fact: DomainFell, reader: Reader) -> Report:
    victor, loser = (name_of(reader.view, side) for side in (fact.victor, fact.loser))
    title = f"{loser} {'surrenders' if fact.surrendered else 'has lost its last land'} to {victor}"
    text = f"{victor} will take it as a vassal, or annex it."
    tone: Tone = "good" if reader.audience.key == fact.victor else "bad"
    return Report(title, text, net_lines(without_morale_of_the_lost(fact.changes)), tone=tone)


@words
def _conquered(question: Conquered, reader: Reader) -> Report:
    loser = name_of(reader.view, question.loser)
    vassal, annexed = "it keeps its land and its treasury", "its land and its treasury are yours"
    if question.land:
        land = counted(len(question.land_to_return(reader.view)), "hex")
        vassal = f"it has back the {land} that it lost last, and its {gp(question.seized)}"
        annexed = f"you keep its land and its {gp(question.seized)}"
    lines = [Line("As a vassal", vassal), Line("Annexed", annexed, f"it ends: {_ENDS}")]
    lines.append(Line("Either way, rivals whom your realm now dwarfs will arm against you."))
    return Report(
        f"The fate of {loser}", f"{spokesman(reader.view, question.loser)} is at your mercy.", lines
    )


@words
def _made_vassal(fact: MadeVassal, reader: Reader) -> Report:
    victor, loser = (name_of(reader.view, side) for side in (fact.victor, fact.loser))
    text = f"{loser} is spared, and holds its land from {victor}."
    return Report(
        f"{loser} becomes a vassal of {victor}",
        text,
        net_lines(without_morale_of_the_lost(fact.changes)),
    )


@words
def _driven_out(question: DrivenOut, reader: Reader) -> Report:
    text = f"Unless you hold on, or win land again, the domain ends: its coin is lost, {_ENDS}."
    return Report(f"{name_of(reader.view, question.domain)} has no land left", text, tone="bad")


@words
def _no_more(fact: DomainIsNoMore, reader: Reader) -> Report:
    view, name = reader.view, name_of(reader.view, fact.domain)
    title = f"{name_of(view, fact.heir)} annexes {name}" if fact.heir else f"The end of {name}"
    text = f"{name} is no more: {_ENDS}."
    if reader.audience.kind == "player":
        text += f" Your ruler keeps any title, and you can start again with {way_in(view)}."
    return Report(title, text, net_lines(without_morale_of_the_lost(fact.changes)))


@words
def _ties_lapsed(fact: TiesLapsed, reader: Reader) -> Report:
    title = f"{name_of(reader.view, fact.ended)} is no more"
    text = f"Every treaty, oath and war between it and {name_of(reader.view, fact.domain)} is over."
    return Report(title, text, net_lines(without_morale_of_the_lost(fact.changes)))
