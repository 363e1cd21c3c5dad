"""How the DM's rulings and Charms read."""

from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.realm.books.dials import RULING
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.views.diplomacy import both
from demesne_rules.systems.mandate.dm.refereeing import (
    FootingSet,
    NationToBeDestroyed,
    PatronSet,
    RuledOn,
    TraitsSet,
    WealthGiven,
    patronage_summary,
)
from demesne_rules.systems.mandate.leaders.charms import CharmLifted, CharmWorked
from demesne_rules.systems.mandate.views.rounds.rolls import change_lines
from demesne_rules.systems.mandate.views.rounds.rounds import gathered

words = Wording()

CHARM_NEWS = {
    "Bureau-Rectifying Method": "{subject} will not happen, and brings no relief of Limit.",
    "Foul Air of Argument Technique": "Each of its actions this round loses {successes}.",
    "Immanent Solar Glory": "{subject} has an empty pool of {amount} motes. Leading an action "
    "fills it.",
    "Indolent Official Charm": "Its action number {amount} this round will be wasted, unless it "
    "is its last.",
    "Taboo-Inflicting Diatribe": "{subject} is now taboo.",
    "Wild Revelry Approach": "The nation abandons itself to Limit Break.",
    "Wise-Eyed Courtier Method": "The nation takes this for true: {subject}",
    "Wyld Cauldron Technology": "The Wyld remakes its people.",
    "Wyld-Shaping Technique": "A fortune is shaped out of the Wyld.",
}


@words
def _ruled_on(fact: RuledOn, reader: Reader) -> Report:
    return gathered(RULING, fact, reader)


@words
def _traits_set(fact: TraitsSet, reader: Reader) -> Report:
    return Report("Changes", lines=change_lines(fact.changes))


@words
def _patron_set(fact: PatronSet, reader: Reader) -> Report:
    text = patronage_summary(reader.view, fact.domain, fact.patronage)
    return Report("Patronage", text, change_lines(fact.changes))


@words
def _wealth_given(fact: WealthGiven, reader: Reader) -> Report:
    (wealth,) = fact.changes
    text = f"{name_of(reader.view, fact.domain)} now has Wealth {wealth.after}."
    return Report("A fortune arrives", text, [wealth.line()], tone="good")


@words
def _footing_set(fact: FootingSet, reader: Reader) -> Report:
    return Report(RULING, f"{both(reader.view, fact.sides)}: {fact.footing}.")


@words
def _nation_to_be_destroyed(fact: NationToBeDestroyed, reader: Reader) -> Report:
    text = "Its sheet, leaders, wars and treaties end. Its domain and court remain."
    return Report(f"Destroy the nation of {name_of(reader.view, fact.domain)}?", text, tone="bad")


@words
def _charm_worked(fact: CharmWorked, reader: Reader) -> Report:
    name, (subject, amount, ousted) = name_of(reader.view, fact.domain), fact.effect
    successes = counted(amount, "success")
    text = CHARM_NEWS[fact.charm].format(subject=subject, amount=amount, successes=successes)
    if ousted:
        text = f"{subject} no longer leads {name}."
    return Report(f"A power moves in {name}", text, change_lines(fact.changes))


@words
def _charm_lifted(fact: CharmLifted, reader: Reader) -> Report:
    return Report("A spell is lifted", lines=[Line(fact.subject)])
