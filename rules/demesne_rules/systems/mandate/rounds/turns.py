"""One nation's turn: its actions, its Events and its Recovery."""

from collections.abc import Iterator, Sequence

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.facts import DomainFact
from demesne_rules.systems.mandate.actions.attempts import attempt, start_cooldown
from demesne_rules.systems.mandate.actions.costs import pay
from demesne_rules.systems.mandate.actions.deeds import Deed
from demesne_rules.systems.mandate.actions.legality import RULES, check_deed, objection
from demesne_rules.systems.mandate.actions.rehearsal import note_attempt
from demesne_rules.systems.mandate.events.events import (
    draw_events,
    drop_questions,
    may_refuse,
    suffer,
)
from demesne_rules.systems.mandate.nations.nations import Nation
from demesne_rules.systems.mandate.rounds.agendas import (
    NO_SLOT,
    Agenda,
    DrawnEvent,
    Plan,
    agenda_of,
    queued,
    sabotage_of,
    slots,
)
from demesne_rules.systems.mandate.rounds.records import Records
from demesne_rules.systems.mandate.rounds.recovery import end_break, recover

_ACTIONS_AN_EVENT = 3


class ActionSkipped(DomainFact):
    plan: Plan
    refusal: str


class ActionMislaid(DomainFact):
    """By Indolent Official Charm."""

    plan: Plan


class CharmMissed(DomainFact):
    """Indolent Official Charm was aimed at these slots, and wasted nothing."""

    slots: Sequence[int]


def take_turn(records: Records, domain: DomainId, *, timers: bool = True) -> None:
    game = records.game
    nation = game.get(Nation, domain)
    actions, most_events = slots(game, nation)
    # A Break that came since the round opened brings more Events than were shown.
    draw_events(game, domain)
    agenda, refusable = agenda_of(game, domain), may_refuse(game, nation)
    drop_questions(game, domain, agenda.events, "The round has closed")
    wasted, slot = _wasted(records, domain, min(actions, queued(game, domain))), 0
    for step in _steps(agenda.plans, agenda.events[:most_events], events_first=not refusable):
        if isinstance(step, DrawnEvent):
            suffer(records, domain, step, refusable=refusable)
            continue
        slot += step.takes_slot
        if step.takes_slot and slot > actions:
            records.note(ActionSkipped(domain, step, NO_SLOT))
        elif step.takes_slot and slot in wasted:
            records.note(ActionMislaid(domain, step))
        else:
            act(records, domain, step)
    recover(records, domain, timers=timers)
    if nation.in_break:
        end_break(records, domain)
    game.put(Agenda(domain=domain, guard=agenda.guard, played=agenda.plans))


def _wasted(records: Records, domain: DomainId, last: int) -> list[int]:
    """The slots that Indolent Official Charm wastes. The last action taken is never one."""
    cursed = sabotage_of(records.game, domain).wasted
    if missed := [slot for slot in cursed if slot >= last]:
        records.tell_dm(CharmMissed(domain, missed))
    return [slot for slot in cursed if slot < last]


def _steps(
    plans: Sequence[Plan], events: Sequence[DrawnEvent], *, events_first: bool
) -> Iterator[Plan | DrawnEvent]:
    coming, taken = iter(events), 0
    if events_first:
        yield from coming
    for plan in plans:
        yield plan
        taken += plan.takes_slot
        if plan.takes_slot and taken % _ACTIONS_AN_EVENT == 0 and (drawn := next(coming, None)):
            yield drawn
    yield from coming


def act(records: Records, domain: DomainId, plan: Plan) -> None:
    game, deed = records.game, Deed(records.game, domain, plan, live=True)
    if why := objection(check_deed, deed):
        records.note(ActionSkipped(domain, plan, why))
        return
    note_attempt(deed)
    if attempt(records, deed, RULES[plan.action], pay):
        start_cooldown(deed)
    else:
        agenda = agenda_of(game, domain)
        game.put(agenda.with_(failed=(*agenda.failed, plan.action)))
