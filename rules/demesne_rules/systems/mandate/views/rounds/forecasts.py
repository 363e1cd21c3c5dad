"""The price and the chance of an action that is yet to be played."""

from collections.abc import Iterator
from itertools import count

from demesne_rules.engine.ledger import Change
from demesne_rules.engine.words.reports import Line
from demesne_rules.engine.words.text import counted, listed
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.systems.mandate.actions.caveats import (
    BindsBothWays,
    BoostsAreFull,
    CannotDestroy,
    Caveat,
    PointsAreFull,
    SpiesAreFull,
    TreatiesAtStake,
)
from demesne_rules.systems.mandate.actions.consent import AGREED_DIFFICULTY
from demesne_rules.systems.mandate.actions.contests import SIEGE, Contest, total, working
from demesne_rules.systems.mandate.actions.pools import percent
from demesne_rules.systems.mandate.actions.rehearsal import Forecast
from demesne_rules.systems.mandate.nations.points import NO_ROOM
from demesne_rules.systems.mandate.nations.size_changes import CRUSH, GROWTH
from demesne_rules.systems.mandate.nations.traits import LIMIT, WILLPOWER
from demesne_rules.systems.mandate.tables import Entry, MandateTables
from demesne_rules.systems.mandate.views.rounds.results import only_renews
from demesne_rules.systems.mandate.views.rounds.rolls import (
    brings_break,
    difficulty_line,
    pool_lines,
)

_LONG_SHOT = 0.01
_USUAL_DIFFICULTIES = (2, 5)
_UNDONE = {
    GROWTH: f"That Break would undo {GROWTH}.",
    CRUSH: f"After that Break, {CRUSH} could only shrink its target.",
}


def forecast_lines(view: World, forecast: Forecast) -> list[Line]:
    lines = list(_costs(forecast)) or [Line("Cost", "no Limit or Willpower")]
    lines += _odds(view.tables(MandateTables).entry(forecast.plan.action), forecast)
    if forecast.caveat:
        lines.append(Line(_caveat(view, forecast.caveat)))
    return lines


def chance_in_brief(view: World, forecast: Forecast) -> str:
    """Another nation's difficulty is its secret, so the chance is given at a low and a high one."""
    contest, margin = forecast.contest, forecast.least_margin
    if contest is None:
        return "certain"
    if contest.agreed or not view.tables(MandateTables).entry(forecast.plan.action).external:
        return f"{percent(contest.chance_against(contest.difficulty, margin))} chance"
    low, high = (f"{percent(contest.chance_against(d, margin))}" for d in _USUAL_DIFFICULTIES)
    return f"{low} at difficulty {_USUAL_DIFFICULTIES[0]}, {high} at {_USUAL_DIFFICULTIES[1]}"


def _costs(forecast: Forecast) -> Iterator[Line]:
    paid = {change.figure: change for change in forecast.paid}
    if LIMIT in paid:
        yield _strain(paid[LIMIT])
    elif forecast.frozen:
        yield Line("Limit", "no change", "it is frozen in Limit Break")
    if WILLPOWER in paid:
        yield paid[WILLPOWER].line()
    if forecast.motes:
        yield Line("Committed", counted(forecast.motes, "mote"))
    for change in forecast.gained:
        if change.figure == LIMIT and change.amount > 0:
            yield _strain(change)._replace(label="More Limit, if it succeeds")
    yield from (Line(_UNDONE[action]) for action in forecast.undone)


def _strain(change: Change) -> Line:
    return change.line("this brings Limit Break" if brings_break(change) else "")


def _odds(entry: Entry, forecast: Forecast) -> Iterator[Line]:
    contest, margin = forecast.contest, forecast.least_margin
    if contest is None:
        yield Line("Chance", "100%", "it is not rolled")
        return
    needed = f"of a margin of {margin} or more, since less gains nothing" if margin else ""
    yield from pool_lines(contest)
    if contest.agreed or not entry.external:
        yield difficulty_line(contest)
        yield Line("Chance", percent(contest.chance_against(contest.difficulty, margin)), needed)
        return
    hidden = " + ".join(part.label for part in contest.defence)
    notes = [working(contest.modifiers)]
    if forecast.agreement_eases:
        notes.append(f"{AGREED_DIFFICULTY} in all if they agree first, as with /mandate agree")
    if entry.warlike:
        if entry.name != SIEGE:
            notes.append("add any Fortifications")
        notes.append("a Legendary Arsenal always wins")
    yield Line("Difficulty", f"their {hidden}", "; ".join(filter(None, notes)))
    yield _chance_by_difficulty(contest, margin)._replace(working=needed)


def _chance_by_difficulty(contest: Contest, margin: int) -> Line:
    """From the last difficulty that is certain to the first that is a long shot."""
    if contest.doomed or (contest.least is not None and contest.least >= margin):
        return Line("Chance at any difficulty", percent(contest.chance_against(1)))
    chances = []
    for difficulty in count(max(1, total(contest.bonus) - margin)):
        share = contest.chance_against(difficulty, margin)
        chances.append(f"{percent(share)} at {difficulty}")
        if share < _LONG_SHOT:
            break
    return Line("Chance, by difficulty", ", ".join(chances))


def _caveat(view: World, caveat: Caveat) -> str:
    match caveat:
        case PointsAreFull():
            return f"{NO_ROOM} It can gain none."
        case BoostsAreFull(attributes):
            return f"Tribute cannot raise your {listed(attributes, 'or')} any further."
        case SpiesAreFull(turns):
            return only_renews(turns)
        case TreatiesAtStake(treaties):
            held = (f"{treaty.name} with {name_of(view, foe)}" for foe, treaty in treaties)
            return f"War will end your {listed(dict.fromkeys(held))}."
        case CannotDestroy():
            return "From Limit Break it can shrink its target, but not destroy it."
        case BindsBothWays(target):
            return f"If {name_of(view, target)} asks for the same this round, you have both agreed."
