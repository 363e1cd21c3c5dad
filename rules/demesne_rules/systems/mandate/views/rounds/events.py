"""How an Event reads while it looms, and when it is averted."""

from collections.abc import Iterator

from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.systems.mandate.actions.pools import percent
from demesne_rules.systems.mandate.events.events import (
    EventCancelled,
    EventLooms,
    EventRefused,
    EventSkipped,
    EventWardedOff,
    Looming,
    looming_title,
    outlook,
)
from demesne_rules.systems.mandate.nations.nations import FROZEN, Nation
from demesne_rules.systems.mandate.tables import MandateTables
from demesne_rules.systems.mandate.views.rounds.results import sentence
from demesne_rules.systems.mandate.views.rounds.rolls import (
    change_lines,
    difficulty_line,
    headed,
    pool_lines,
)

words = Wording()


@words
def _looming(question: Looming, reader: Reader) -> Report:
    view = reader.view
    if nation := view.find(Nation, question.domain):
        return _event_looms(outlook(view, nation, question.event), reader)
    return Report(question.headline(view), view.tables(MandateTables).entry(question.event).summary)


@words
def _event_looms(fact: EventLooms, reader: Reader) -> Report:
    contest, summary = fact.contest, reader.view.tables(MandateTables).entry(fact.event).summary
    odds, harmless = percent(contest.chance_against(contest.difficulty)), ""
    if fact.harmless:
        odds, harmless = "0%", sentence(fact.harmless, fact.event, fact.domain, fact.domain, reader)
    if fact.price is None:
        text = f"{summary} In Limit Break it cannot be refused."
        lines = [Line("Chance of harm", odds, harmless)]
    else:
        text = f"{summary} Until the round closes, /mandate event changes your answer."
        lines = list(_prices(fact, odds))
    lines += [*pool_lines(contest), difficulty_line(contest)]
    return Report(looming_title(reader.view, fact.domain, fact.event), text, lines, tone="bad")


def _prices(fact: EventLooms, odds: str) -> Iterator[Line]:
    relief, price = "Limit −1", f"Limit +{fact.price}"
    if fact.frozen:
        relief = price = "no change of Limit"
    yield Line("If you accept", relief, f"as things stand, the harm has a chance of {odds}")
    yield Line("If you refuse", price, "it does not happen")
    if fact.frozen:
        yield Line(FROZEN)
    if fact.break_ahead:
        yield Line("Your queue may bring Limit Break first, which freezes Limit.")


@words
def _event_cancelled(fact: EventCancelled, reader: Reader) -> Report:
    return headed(f"{fact.event}: prevented", [Line("A Charm has set things right.")])


@words
def _event_warded_off(fact: EventWardedOff, reader: Reader) -> Report:
    return headed(f"{fact.event}: prevented", [Line("The nation was ready for it.")])


@words
def _event_skipped(fact: EventSkipped, reader: Reader) -> Report:
    return headed(f"{fact.event}: passes by", [Line(fact.refusal)])


@words
def _event_refused(fact: EventRefused, reader: Reader) -> Report:
    news = f"It is put down. {FROZEN}" if fact.frozen else "It is put down."
    return headed(f"{fact.event}: refused", [Line(news), *change_lines(fact.changes)])
