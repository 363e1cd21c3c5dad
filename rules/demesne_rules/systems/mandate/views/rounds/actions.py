"""How an attempt reads, to its doer, its target and the DM."""

from functools import partial

from demesne_rules.engine.audience import DM
from demesne_rules.engine.ledger import moved
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.systems.mandate.actions.attempts import (
    SHADOWS,
    Attempted,
    SpiesLost,
    Targeted,
    TargetedCovertly,
    Verdict,
)
from demesne_rules.systems.mandate.actions.consent import AGREED_DIFFICULTY
from demesne_rules.systems.mandate.actions.costs import VirtueLent
from demesne_rules.systems.mandate.actions.results import LimitFrozen
from demesne_rules.systems.mandate.nations.nations import FROZEN
from demesne_rules.systems.mandate.rounds.agendas import Plan
from demesne_rules.systems.mandate.rounds.turns import ActionMislaid, ActionSkipped, CharmMissed
from demesne_rules.systems.mandate.tables import MandateTables
from demesne_rules.systems.mandate.views.rounds.results import sentence
from demesne_rules.systems.mandate.views.rounds.rolls import (
    change_lines,
    headed,
    pool_line,
    roll_lines,
)

words = Wording()

_OF_AN_ACTION = {
    Verdict.SUCCEEDED: "succeeded",
    Verdict.FAILED: "failed",
    Verdict.IN_VAIN: "gained nothing",
}
_OF_AN_EVENT = {
    Verdict.SUCCEEDED: "strikes",
    Verdict.FAILED: "passes by",
    Verdict.IN_VAIN: "does no harm",
}


def _verdict(view: World, action: str, verdict: Verdict) -> str:
    entry = view.tables(MandateTables).entry(action)
    if verdict is Verdict.SUCCEEDED and not entry.rolled:
        return "done"
    return (_OF_AN_EVENT if entry.event else _OF_AN_ACTION)[verdict]


@words
def _attempted(fact: Attempted, reader: Reader) -> Report:
    view, plan = reader.view, fact.plan
    target = plan.targets[0] if plan.targets else fact.domain
    say = partial(sentence, action=plan.action, doer=fact.domain, target=target, reader=reader)
    news = [Line(say(fact.result))] if fact.result else []
    if fact.frozen and fact.result != LimitFrozen():
        news.append(Line(FROZEN))
    if fact.unfelt:
        news.append(Line(f"It changes nothing. {say(fact.unfelt)}"))
    roll = list(roll_lines(fact.roll)) if fact.roll else []
    if fact.pool and not fact.roll:
        roll.append(pool_line(fact.pool))
    moves = change_lines([change for change in fact.changes if change.domain == fact.domain])
    is_event = view.tables(MandateTables).entry(plan.action).event
    if is_event and fact.verdict is Verdict.SUCCEEDED and not moves and not fact.frozen:
        moves.append(Line("On balance no figure moves", working="accepting an Event lowers Limit"))
    moves += [Line(f"{name} commits", counted(n, "mote")) for name, n in fact.motes.items()]
    title = f"{plan.title(view)}: {_verdict(view, plan.action, fact.verdict)}"
    if reader.audience != DM:
        return headed(title, [*news, *moves, *roll])
    if plan.specialties:
        roll.append(Line("Specialties claimed", ", ".join(plan.specialties)))
    for other in plan.targets:
        for line in change_lines([change for change in fact.changes if change.domain == other]):
            moves.append(line._replace(label=f"{line.label} of {name_of(view, other)}"))
    return headed(title, [*news, *roll, *moves])


@words
def _targeted(fact: Targeted, reader: Reader) -> Report:
    view = reader.view
    say = partial(sentence, action=fact.action, doer=fact.doer, target=fact.domain, reader=reader)
    lines = [Line(say(fact.result) if fact.result else "It comes to nothing.")]
    if fact.unfelt:
        lines.append(Line(f"It changes nothing. {say(fact.unfelt)}"))
    lines += change_lines(fact.changes)
    if fact.could_agree:
        hint = f"/mandate agree would give its next attempt difficulty {AGREED_DIFFICULTY}."
        lines.append(Line(hint))
    verdict = _verdict(view, fact.action, fact.verdict)
    return headed(f"{fact.action}, by {name_of(view, fact.doer)}: {verdict}", lines)


@words
def _targeted_covertly(fact: TargetedCovertly, reader: Reader) -> Report:
    return headed(SHADOWS, change_lines(fact.changes))


@words
def _spies_lost(fact: SpiesLost, reader: Reader) -> Report:
    news = f"{name_of(reader.view, fact.host)} has caught {fact.spies} of your Spies."
    return Report(SHADOWS, lines=[Line(news)], result=news)


@words
def _virtue_lent(fact: VirtueLent, reader: Reader) -> Report:
    lines = [Line(f"{fact.leader}'s {fact.virtue} stands in for the nation's.")]
    if fact.limit[0] != fact.limit[1]:
        lines.append(moved(f"{fact.leader}'s Limit", *fact.limit))
    return Report("Legitimacy", lines=lines)


def _skipped(view: World, plan: Plan, why: str) -> Report:
    return headed(f"{plan.title(view)}: skipped, at no cost", [Line(why)])


@words
def _action_skipped(fact: ActionSkipped, reader: Reader) -> Report:
    return _skipped(reader.view, fact.plan, fact.refusal)


@words
def _action_mislaid(fact: ActionMislaid, reader: Reader) -> Report:
    return _skipped(reader.view, fact.plan, "The order is mislaid by an idle official.")


@words
def _charm_missed(fact: CharmMissed, reader: Reader) -> Report:
    why = "It cannot waste the last action of a turn, or one that is not taken."
    lines = [Line(f"Action {slot}", working=why) for slot in fact.slots]
    return Report("Indolent Official Charm: no effect", lines=lines)
