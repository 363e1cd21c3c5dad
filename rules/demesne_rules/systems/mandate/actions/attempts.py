"""Rolling for a deed, applying its rule, and telling each side what it may know."""

from collections.abc import Callable, Iterable, Iterator

from demesne_rules.engine.ledger import in_words
from demesne_rules.engine.words.reports import Line
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.systems.mandate.actions.consent import (
    AGREED_DIFFICULTY,
    has_agreed,
    is_offer,
    use_consent,
)
from demesne_rules.systems.mandate.actions.contests import (
    Contest,
    agreement_eases,
    contest_of,
    total,
    working,
)
from demesne_rules.systems.mandate.actions.costs import lend_virtue
from demesne_rules.systems.mandate.actions.deeds import Deed, Rule
from demesne_rules.systems.mandate.actions.pools import Throw, throw
from demesne_rules.systems.mandate.leaders.leaders import Leader, leaders_of
from demesne_rules.systems.mandate.nations.nations import FROZEN
from demesne_rules.systems.mandate.rounds.agendas import Round, seasons_in
from demesne_rules.systems.mandate.rounds.records import Moves, Records, moving
from demesne_rules.systems.mandate.settings import MandateSettings
from demesne_rules.systems.mandate.tables import Mark

_SHADOWS = "Work in the shadows"


def pool_lines(contest: Contest) -> Iterator[Line]:
    yield Line("Pool", counted(contest.pool, "die", "dice"), working(contest.dice))
    if working(contest.bonus):
        yield Line("Automatic successes", str(total(contest.bonus)), working(contest.bonus))


def difficulty_line(contest: Contest) -> Line:
    parts = working([*contest.defence, *contest.modifiers])
    return Line("Difficulty", str(contest.difficulty), parts)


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
    seen_as = _SHADOWS if Mark.COVERT in entry.keywords else entry.name
    leaders = leaders_of(game, deed.actor)
    margin: int | None = 0
    dice = Throw(())
    if contest:
        dice = throw(game, contest.pool, "event" if entry.event else "action", deed.actor)
        margin = contest.margin(dice.successes)
    roll = list(_roll_lines(contest, dice, margin)) if contest else []
    shown = "; ".join(map(in_words, _known(deed, roll)))
    frozen = entry.event and deed.own.in_break
    with (
        moving(game, entry.name, deed.actor, working=shown) as own,
        moving(game, seen_as, *deed.plan.targets) as others,
    ):
        records.note(deed.target, "Legitimacy", lend_virtue(deed))
        pay(deed)
        if margin is None:
            rule.failure(deed)
            news = []
            if dice.botched and not entry.event:
                game.put(deed.own.strained(game.one(MandateSettings).botch_limit))
        else:
            deed.margin = margin
            news = [Line(rule.effect(deed))]
            use_consent(deed)
    if frozen and Line(FROZEN) not in news:
        news.append(Line(FROZEN))
    own[deed.actor] += _commitments(game, leaders)
    _report(records, deed, margin is not None, news, roll, own | others)
    return margin is not None


def _commitments(world: World, before: Iterable[Leader]) -> Iterator[Line]:
    for leader in before:
        if motes := world.get(Leader, leader.key).committed - leader.committed:
            yield Line(f"{leader.name} commits", counted(motes, "mote"))


def _roll_lines(contest: Contest, dice: Throw, margin: int | None) -> Iterator[Line]:
    yield from pool_lines(contest)
    yield difficulty_line(contest)
    if contest.walls:
        yield Line("Fortifications", f"−{contest.walls}")
    yield Line("Margin", "none" if margin is None else str(margin), f"rolled {dice}")


def _known(deed: Deed, roll: list[Line]) -> list[Line]:
    """Beside the result, even the actor's own dice would give the target's difficulty away."""
    return roll[:1] if deed.entry.external else roll


def _verdict(deed: Deed, won: bool) -> str:
    if deed.entry.event:
        return "does no harm" if deed.in_vain else "strikes" if won else "passes by"
    if deed.in_vain:
        return "gained nothing"
    if not deed.entry.rolled:
        return "done"
    return "succeeded" if won else "failed"


def _report(
    records: Records, deed: Deed, won: bool, news: list[Line], roll: list[Line], moves: Moves
) -> None:
    game, entry = deed.game, deed.entry
    verdict = _verdict(deed, won)
    unfelt = [Line(f"It changes nothing. {deed.unfelt}")] if deed.unfelt else []
    heading = f"{deed.plan.title(game)}: {verdict}"
    records.tell(deed.actor, heading, [*news, *moves[deed.actor], *_known(deed, roll)])

    truth = [*news, *unfelt, *roll]
    if deed.plan.specialties:
        truth.append(Line("Specialties claimed", ", ".join(deed.plan.specialties)))
    for domain, lines in moves.items():
        whose = f" of {name_of(game, domain)}" * (domain != deed.actor)
        truth += [line._replace(label=line.label + whose) for line in lines]
    records.record(f"{deed.own_name} · {heading}", truth)

    for other in deed.plan.targets:
        word = [Line(deed.word[other])] if other in deed.word else []
        if entry.external or word:
            records.targeted.add(other)
        if Mark.COVERT in entry.keywords:
            records.tell(other, _SHADOWS, [*word, *moves[other]])
        elif entry.external or word:
            lines = [*(word or news or [Line("It comes to nothing.")]), *unfelt, *moves[other]]
            if not won and is_offer(entry) and agreement_eases(deed) and not has_agreed(deed):
                hint = f"/mandate agree would give its next attempt difficulty {AGREED_DIFFICULTY}."
                lines.append(Line(hint))
            records.tell(other, f"{entry.name}, by {deed.own_name}: {verdict}", lines)
