"""How wars, spoils, clients and Spies read outside the record of a round."""

from demesne_rules.engine.ledger import moved
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import listed
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.systems.mandate.actions.dealings import ClientLost
from demesne_rules.systems.mandate.actions.intrigue import SpyReturned, SpyToBeRecalled
from demesne_rules.systems.mandate.actions.warfare import Spoils, SpoilsTaken, WarBegun
from demesne_rules.systems.mandate.tables import MandateTables
from demesne_rules.systems.mandate.views.rounds.results import war_declared
from demesne_rules.systems.mandate.views.rounds.rounds import gathered

words = Wording()


@words
def _war_begun(fact: WarBegun, reader: Reader) -> Report:
    return Report("War", war_declared(reader.view, fact.domain, fact.foes), tone="bad")


@words
def _spoils(question: Spoils, reader: Reader) -> Report:
    ease = -reader.view.tables(MandateTables).difficulty.surrender
    text = f"You may plunder them once, at no cost and {ease} less difficulty."
    return Report(f"{name_of(reader.view, question.loser)} surrenders", text, tone="good")


@words
def _spoils_taken(fact: SpoilsTaken, reader: Reader) -> Report:
    return gathered("The spoils of war", fact, reader)


@words
def _client_lost(fact: ClientLost, reader: Reader) -> Report:
    text = f"{name_of(reader.view, fact.client)} has found another patron."
    return Report("A client is lost", text, tone="bad")


def _one_fewer(spies: int) -> Line:
    return moved("Spies", spies, spies - 1)


@words
def _spy_to_be_recalled(fact: SpyToBeRecalled, reader: Reader) -> Report:
    title = f"Recall a Spy from {name_of(reader.view, fact.host)}?"
    return Report(title, f"You will learn its {listed(fact.traits)}.", [_one_fewer(fact.spies)])


@words
def _spy_returned(fact: SpyReturned, reader: Reader) -> Report:
    lines = [Line(trait, str(rating)) for trait, rating in fact.ratings.items()]
    title = f"A Spy returns from {name_of(reader.view, fact.host)}"
    result = " · ".join(line.plain for line in lines)
    return Report(title, lines=[*lines, _one_fewer(fact.spies)], result=result)
