"""Orders in a ruler's own words, and the DM's answers."""

from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.incidents.free_orders import FreeOrder, OrderAnswered, OrderSent
from demesne_rules.realm.views.effects import describe, in_one_line, outcome

CARRIED_OUT = "Your orders are carried out."

words = Wording()


@words
def _sent(fact: OrderSent, reader: Reader) -> Report:
    return Report(f"{name_of(reader.view, fact.domain)}'s order is with the DM", fact.text)


@words
def _on_the_desk(order: FreeOrder, reader: Reader) -> Report:
    advice = Line("Edit to answer and attach effects. They apply only if you approve.")
    title = f"An order from {name_of(reader.view, order.domain)}"
    return Report(title, order.text, [*describe(reader, *order.effects), advice])


@words
def _answered(fact: OrderAnswered, reader: Reader) -> Report:
    lines = outcome(reader, fact.changes, fact.effects)
    title = f"The DM's answer to {fact.subject}"
    return Report(title, fact.words or CARRIED_OUT, lines, result=in_one_line(lines))
