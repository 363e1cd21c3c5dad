"""How a round reads as it opens and closes, and its Recovery."""

from collections.abc import Iterable

from demesne_rules.engine.audience import DM, DomainId
from demesne_rules.engine.ledger import net_lines
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.wording import Reader, Wording, word
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.systems.mandate.rounds.npc_turns import NpcTurn, NpcTurnPlayed
from demesne_rules.systems.mandate.rounds.records import Played
from demesne_rules.systems.mandate.rounds.recovery import (
    BreakEnded,
    Recovered,
    TimePassed,
    TreatyRanOut,
    UpkeepPaid,
)
from demesne_rules.systems.mandate.rounds.rounds import RoundOpened, RoundPlayed, RoundToBeClosed
from demesne_rules.systems.mandate.switching import RoundResumed
from demesne_rules.systems.mandate.views.leaders import excellency_lines
from demesne_rules.systems.mandate.views.rounds.rolls import change_lines, headed

words = Wording()


def gathered(title: str, fact: Played, reader: Reader) -> Report:
    """A section for each record."""
    records = [(record.domain, word(record, reader)) for record in fact.records]
    if reader.audience == DM:
        sections = [Section(f"{name_of(reader.view, d)} · {r.title}", r.lines) for d, r in records]
        return Report(f"{title}, in full", sections=sections)
    results = [report.result for _, report in records if report.result]
    results += [line.plain for line in net_lines(fact.changes)]
    sections = [Section(report.title, report.lines) for _, report in records]
    return Report(title, sections=sections, result=" · ".join(results))


def initiative_lines(view: World, order: Iterable[DomainId]) -> list[Line]:
    names = [name_of(view, each) for each in order]
    return [Line("Initiative", ", ".join(names))] if names else []


@words
def _round_opened(fact: RoundOpened, reader: Reader) -> Report:
    closes = reader.view.calendar.date_name(fact.closes)
    text = f"Queue actions with /mandate act. It closes on {closes}."
    lines = initiative_lines(reader.view, fact.order)
    return Report(f"Mandate round {fact.number} is open", text, lines)


@words
def _round_resumed(fact: RoundResumed, reader: Reader) -> Report:
    text = (
        f"Every queue stands as it was. It closes on {reader.view.calendar.date_name(fact.closes)}."
    )
    return Report(f"Mandate round {fact.number} goes on", text)


@words
def _round_to_be_closed(fact: RoundToBeClosed, reader: Reader) -> Report:
    view = reader.view
    idle = ", ".join(name_of(view, domain) for domain in fact.idle)
    lines = [Line("Nothing queued", idle[:1000])] if idle else []
    lines += [
        line._replace(label=f"{name_of(view, domain)} · {plan.title(view)}")
        for domain, plan in fact.led
        if plan.lead
        for line in excellency_lines(plan.lead)
    ]
    text = "Every queue is played, and the next round opens. The calendar does not move."
    return Report(f"Close Mandate round {fact.number} now?", text, lines)


@words
def _round_played(fact: RoundPlayed, reader: Reader) -> Report:
    return gathered(f"Mandate round {fact.number}", fact, reader)


@words
def _npc_turn(question: NpcTurn, reader: Reader) -> Report:
    name = name_of(reader.view, question.domain)
    text = (
        "It was targeted last round, so it may take a turn. "
        f"First queue its actions, with /mandate act domain:{name}."
    )
    return Report(f"{name} stirs", text)


@words
def _npc_turn_played(fact: NpcTurnPlayed, reader: Reader) -> Report:
    return gathered(f"The turn of {name_of(reader.view, fact.domain)}", fact, reader)


@words
def _upkeep_paid(fact: UpkeepPaid, reader: Reader) -> Report:
    return Report("Wealth upkeep", lines=change_lines(fact.changes))


def _worn_off(fact: Recovered | TimePassed, view: World) -> list[Line]:
    silent = [
        Line(f"Your Spies in {name_of(view, host)} have gone silent.") for host in fact.silent
    ]
    return [*change_lines(fact.changes), *silent]


@words
def _recovered(fact: Recovered, reader: Reader) -> Report:
    lines = _worn_off(fact, reader.view)
    if fact.roll:
        lines.append(Line("Willpower roll", working=str(fact.roll)))
    return Report("Recovery", lines=lines)


@words
def _time_passed(fact: TimePassed, reader: Reader) -> Report:
    return Report("Time passes", lines=_worn_off(fact, reader.view))


@words
def _treaty_ran_out(fact: TreatyRanOut, reader: Reader) -> Report:
    partner = name_of(reader.view, fact.treaty.partner_of(fact.domain))
    news = f"The {fact.treaty.tie} with {partner} has run out."
    return Report("A treaty ends", lines=[Line(news)], result=news)


@words
def _break_ended(fact: BreakEnded, reader: Reader) -> Report:
    return headed("Limit Break ends", change_lines(fact.changes))
