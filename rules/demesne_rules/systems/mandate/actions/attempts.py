"""Rolling for a deed, applying its rule, and telling each side what it may know."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from enum import Enum, auto

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.facts import DomainFact, Sight, Values
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.world import World
from demesne_rules.systems.mandate.actions.consent import (
    has_agreed,
    is_offer,
    use_consent,
)
from demesne_rules.systems.mandate.actions.contests import (
    Contest,
    Part,
    agreement_eases,
    contest_of,
    total,
    working,
)
from demesne_rules.systems.mandate.actions.costs import lend_virtue
from demesne_rules.systems.mandate.actions.deeds import Deed, Rule
from demesne_rules.systems.mandate.actions.pools import Throw, throw
from demesne_rules.systems.mandate.actions.results import InVain, Result, SpiesCaught
from demesne_rules.systems.mandate.leaders.leaders import Leader, leaders_of
from demesne_rules.systems.mandate.rounds.agendas import Plan, Round, seasons_in
from demesne_rules.systems.mandate.rounds.records import Records, moving
from demesne_rules.systems.mandate.settings import MandateSettings
from demesne_rules.systems.mandate.tables import Entry, Mark

SHADOWS = "Work in the shadows"


class Verdict(Enum):
    SUCCEEDED = auto()
    FAILED = auto()
    IN_VAIN = auto()


class Rolled(Values):
    contest: Contest
    dice: Throw
    margin: int | None


class Attempted(DomainFact):
    """An action or an Event, as its own nation knows it. The DM is told all of it."""

    plan: Plan
    verdict: Verdict
    result: Result | None
    pool: Sequence[Part]
    roll: Rolled | None
    unfelt: InVain | None
    frozen: bool
    """It is an Event, for which Limit Break allows no relief."""
    motes: Mapping[str, int]
    """What each leader committed."""


class Targeted(DomainFact):
    doer: DomainId
    action: str
    verdict: Verdict
    result: Result | None
    unfelt: InVain | None
    could_agree: bool
    """Its agreement would ease the next attempt."""


class TargetedCovertly(DomainFact):
    """Its changes are all that the nation learns."""


class SpiesLost(DomainFact):
    host: DomainId
    spies: int


class DeedSeen(Sight):
    """In the nation where it took effect. It does not say whose deed it was."""

    action: str


def start_cooldown(deed: Deed) -> None:
    """Uses are laid end to end from the round's start, so a long round fits several."""
    entry, ready = deed.entry, deed.own.ready
    if seasons := seasons_in(deed.game, entry.speed):
        again = max(ready.get(entry.name, 0), deed.game.one(Round).season) + seasons
        names = filter(None, (entry.name, entry.twin))
        deed.game.put(deed.own.with_(ready=ready | dict.fromkeys(names, again)))


def attempt(
    records: Records,
    deed: Deed,
    rule: Rule,
    pay: Callable[[Deed], None],
    contest: Contest | None = None,
) -> bool:
    """Pay, roll and apply. Returns whether it succeeded."""
    game, entry = deed.game, deed.entry
    if entry.rolled:
        contest = contest or contest_of(deed)
    leaders = leaders_of(game, deed.actor)
    roll, result = None, None
    if contest:
        dice = throw(game, contest.pool, "event" if entry.event else "action", deed.actor)
        roll = Rolled(contest, dice, contest.margin(dice.successes))
    frozen = entry.event and deed.own.in_break
    seen_as = SHADOWS if Mark.COVERT in entry.keywords else entry.name
    with (
        moving(game, entry.name, deed.actor, working=_working(roll, entry) if roll else "") as own,
        moving(game, seen_as, *deed.plan.targets) as others,
    ):
        if lent := lend_virtue(deed):
            records.note(lent)
        pay(deed)
        if roll and roll.margin is None:
            rule.failure(deed)
            if roll.dice.botched and not entry.event:
                game.put(deed.own.strained(game.one(MandateSettings).botch_limit))
        else:
            deed.margin = roll.margin if roll and roll.margin else 0
            result = rule.effect(deed)
            use_consent(deed)
    truth = Attempted(
        deed.actor,
        deed.plan,
        _verdict(result),
        result,
        contest.dice if contest else (),
        roll,
        deed.unfelt,
        frozen,
        dict(_commitments(game, leaders)),
        changes=[*own, *others],
    )
    records.tell_dm(truth)
    # Beside the result, even the actor's own dice would give the target's difficulty away.
    records.tell(replace(truth, roll=None if entry.external else roll, unfelt=None))
    for other in deed.plan.targets:
        if entry.external or other in deed.heard:
            _tell_target(records, deed, other, truth)
    if truth.verdict is Verdict.SUCCEEDED and Mark.COVERT not in entry.keywords:
        for scene in deed.plan.targets if entry.external else (deed.actor,):
            game.let_be_seen(DeedSeen(scene, entry.name))
    return result is not None


def _working(roll: Rolled, entry: Entry) -> str:
    """For the doer's ledger."""
    contest = roll.contest
    parts = [f"pool {counted(contest.pool, 'die')} ({working(contest.dice)})"]
    if not entry.external:
        if bonus := working(contest.bonus):
            parts.append(f"automatic successes {total(contest.bonus)} ({bonus})")
        parts.append(f"difficulty {contest.difficulty} ({working(contest.obstacles)})")
        parts.append(
            f"margin {'none' if roll.margin is None else roll.margin} (rolled {roll.dice})"
        )
    return "; ".join(parts)


def _commitments(world: World, before: Iterable[Leader]) -> Iterator[tuple[str, int]]:
    for leader in before:
        if motes := world.get(Leader, leader.key).committed - leader.committed:
            yield leader.name, motes


def _verdict(result: Result | None) -> Verdict:
    if result is None:
        return Verdict.FAILED
    return Verdict.IN_VAIN if isinstance(result, InVain) else Verdict.SUCCEEDED


def _tell_target(records: Records, deed: Deed, other: DomainId, truth: Attempted) -> None:
    entry, heard = deed.entry, deed.heard.get(other)
    records.targeted.add(other)
    if isinstance(heard, SpiesCaught):
        records.tell(SpiesLost(other, deed.actor, heard.spies))
    elif Mark.COVERT not in entry.keywords:
        eased = is_offer(entry) and agreement_eases(deed) and not has_agreed(deed)
        records.tell(
            Targeted(
                other,
                deed.actor,
                entry.name,
                truth.verdict,
                heard or truth.result,
                truth.unfelt,
                could_agree=eased and truth.verdict is Verdict.FAILED,
                changes=truth.changes,
            )
        )
    elif felt := [change for change in truth.changes if change.domain == other]:
        records.tell(TargetedCovertly(other, changes=felt))
