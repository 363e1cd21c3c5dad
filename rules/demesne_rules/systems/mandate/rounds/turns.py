"""One nation's turn: its actions, its Events and its Recovery."""

from collections.abc import Iterator, Sequence

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.words.reports import Line
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.systems.mandate.actions.attempts import attempt, start_cooldown
from demesne_rules.systems.mandate.actions.costs import pay
from demesne_rules.systems.mandate.actions.deeds import Deed
from demesne_rules.systems.mandate.actions.legality import RULES, check_deed, objection
from demesne_rules.systems.mandate.actions.rehearsal import note_attempt
from demesne_rules.systems.mandate.events.events import drop_questions, foresee, may_refuse, suffer
from demesne_rules.systems.mandate.nations.nations import Nation
from demesne_rules.systems.mandate.rounds.agendas import (
    NO_SLOT,
    Agenda,
    Omen,
    Plan,
    agenda_of,
    queued,
    sabotage_of,
    slots,
)
from demesne_rules.systems.mandate.rounds.records import Annals
from demesne_rules.systems.mandate.rounds.recovery import end_break, recover

_ACTIONS_AN_EVENT = 3


def take_turn(annals: Annals, domain: DomainId, *, timers: bool = True) -> None:
    game = annals.game
    nation = game.get(Nation, domain)
    actions, events = slots(game, nation)
    # A Break that came since the round opened brings more Events than were shown.
    foresee(game, domain)
    agenda, refusable = agenda_of(game, domain), may_refuse(game, nation)
    drop_questions(game, domain, agenda.omens, "The round has closed")
    wasted, slot = _wasted(annals, domain, min(actions, queued(game, domain))), 0
    for step in _steps(agenda.plans, agenda.omens[:events], omens_first=not refusable):
        if isinstance(step, Omen):
            suffer(annals, domain, step, refusable=refusable)
            continue
        slot += step.takes_slot
        if step.takes_slot and slot > actions:
            _skip(annals, domain, step, NO_SLOT)
        elif step.takes_slot and slot in wasted:
            _skip(annals, domain, step, "The order is mislaid by an idle official.")
        else:
            act(annals, domain, step)
    recover(annals, domain, timers=timers)
    if nation.in_break:
        end_break(annals, domain)
    game.put(Agenda(domain=domain, guard=agenda.guard, played=agenda.plans))


def _wasted(annals: Annals, domain: DomainId, last: int) -> list[int]:
    """The slots that Indolent Official Charm wastes. The last action taken is never one."""
    cursed = sabotage_of(annals.game, domain).wasted
    why = "It cannot waste the last action of a turn, or one that is not taken."
    missed = [Line(f"Action {slot}", working=why) for slot in cursed if slot >= last]
    annals.record(f"{name_of(annals.game, domain)} · Indolent Official Charm: no effect", missed)
    return [slot for slot in cursed if slot < last]


def _steps(
    plans: Sequence[Plan], omens: Sequence[Omen], *, omens_first: bool
) -> Iterator[Plan | Omen]:
    coming, taken = iter(omens), 0
    if omens_first:
        yield from coming
    for plan in plans:
        yield plan
        taken += plan.takes_slot
        if plan.takes_slot and taken % _ACTIONS_AN_EVENT == 0 and (omen := next(coming, None)):
            yield omen
    yield from coming


def act(annals: Annals, domain: DomainId, plan: Plan) -> None:
    game, deed = annals.game, Deed(annals.game, domain, plan, live=True)
    if why := objection(check_deed, deed):
        _skip(annals, domain, plan, why)
        return
    note_attempt(deed)
    if attempt(annals, deed, RULES[plan.action], pay):
        start_cooldown(deed)
    else:
        agenda = agenda_of(game, domain)
        game.put(agenda.with_(failed=(*agenda.failed, plan.action)))


def _skip(annals: Annals, domain: DomainId, plan: Plan, why: str) -> None:
    annals.note(domain, f"{plan.title(annals.game)}: skipped, at no cost", [Line(why)])
