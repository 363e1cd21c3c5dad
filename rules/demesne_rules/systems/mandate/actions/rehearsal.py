"""Trying a queue out before the round, on only what its court may know."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import count

from demesne_rules.engine.audience import REFEREE, DomainId, court
from demesne_rules.engine.calendar import Clock
from demesne_rules.engine.dice import SecretDice
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import moved
from demesne_rules.engine.model import Entity
from demesne_rules.engine.words.reports import Line
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.world import Charter, HouseRules, World
from demesne_rules.realm.diplomacy.relations import Relation
from demesne_rules.realm.diplomacy.treaties import Treaty
from demesne_rules.realm.domains.domains import DOMAIN_LIMIT, Domain, Estate
from demesne_rules.systems.mandate.actions.attempts import (
    difficulty_line,
    pool_lines,
    start_cooldown,
)
from demesne_rules.systems.mandate.actions.consent import AGREED_DIFFICULTY, Consent, use_consent
from demesne_rules.systems.mandate.actions.contests import (
    SIEGE,
    Contest,
    agreement_eases,
    contest_of,
    total,
    working,
)
from demesne_rules.systems.mandate.actions.costs import after_strain, cost_of, lend_virtue, pay
from demesne_rules.systems.mandate.actions.deeds import Deed
from demesne_rules.systems.mandate.actions.legality import (
    RULES,
    check_deed,
    check_situation,
    check_willpower,
    objection,
)
from demesne_rules.systems.mandate.actions.pools import percent
from demesne_rules.systems.mandate.leaders.leaders import Leader, legitimate_sorcerer
from demesne_rules.systems.mandate.nations.backgrounds import Patronage
from demesne_rules.systems.mandate.nations.nations import Nation, Profile, nations
from demesne_rules.systems.mandate.nations.relations import Route, Spies
from demesne_rules.systems.mandate.nations.size_changes import CRUSH, GROWTH
from demesne_rules.systems.mandate.rounds.agendas import (
    Agenda,
    Plan,
    Round,
    agenda_of,
    queued,
    slots,
)
from demesne_rules.systems.mandate.settings import MandateSettings
from demesne_rules.systems.mandate.tables import Entry, MandateTables, Mark

_REALM_KINDS: tuple[type[Entity], ...] = (Charter, HouseRules, Clock, Domain, Estate, Relation)
_OWN_KINDS = (
    MandateSettings,
    Round,
    Profile,
    Nation,
    Agenda,
    Leader,
    Patronage,
    Spies,
    Route,
    Consent,
)
_LONG_SHOT = 0.01
_LOST_IN_A_BREAK = {
    GROWTH: f"That Break would undo {GROWTH}.",
    CRUSH: f"After that Break, {CRUSH} could only shrink its target.",
}


@lru_cache(maxsize=DOMAIN_LIMIT)
def _blank(domain: DomainId) -> Nation:
    return Nation(domain=domain)


def rehearsal(world: World, domain: DomainId, plans: Iterable[Plan] = ()) -> Game:
    """A throwaway game in which these plans have succeeded.

    Every other nation's sheet is blank in it, so nothing worked out from it can hold a secret.
    """
    view = world.seen_by(court(domain))
    kinds: Sequence[type[Entity]] = (
        *_REALM_KINDS,
        *_OWN_KINDS,
        *world.rules.kinds(Treaty).values(),
    )
    known = [entity for kind in kinds for entity in view.all(kind)]
    blanks = [_blank(p.domain) for p in view.all(Profile) if p.domain != domain]
    game = Game(
        World([*known, *blanks], world.rules), REFEREE, SecretDice("rehearsal"), listening=False
    )
    for plan in plans:
        rehearse(Deed(game, domain, plan))
    return game


def rehearse(deed: Deed) -> None:
    """Succeed barely, or by just enough to reach every nation and treaty that is named."""
    if objection(check_deed, deed):
        return
    lend_virtue(deed)
    pay(deed)
    note_attempt(deed)
    start_cooldown(deed)
    if Mark.SEVERAL in deed.entry.keywords:
        deed.margin = 4 * len(deed.plan.targets)
    if (rule := RULES[deed.entry.name]).foreseen:
        rule.effect(deed)
    use_consent(deed)


def note_attempt(deed: Deed) -> None:
    agenda = agenda_of(deed.game, deed.actor)
    deed.game.put(agenda.with_(tried=(*agenda.tried, deed.plan)))


def after_queue(world: World, domain: DomainId) -> Game:
    return rehearsal(world, domain, agenda_of(world, domain).plans)


def next_actions(world: World, domain: DomainId) -> list[Entry]:
    """What could join the queue now."""
    if queued(world, domain) >= slots(world, world.get(Nation, domain))[0]:
        return []
    return list(open_actions(after_queue(world, domain), domain))


def open_targets(stage: Game, domain: DomainId, entry: Entry) -> Iterator[Domain]:
    for other in nations(stage):
        plan = Plan(action=entry.name, targets=(other.id,))
        if other.id != domain and _is_open(Deed(stage, domain, plan)):
            yield other


def open_actions(stage: Game, domain: DomainId) -> Iterator[Entry]:
    for entry in stage.tables(MandateTables).actions:
        if entry.aimed:
            if any(open_targets(stage, domain, entry)):
                yield entry
        elif _is_open(Deed(stage, domain, Plan(action=entry.name))):
            yield entry


def _is_open(deed: Deed) -> bool:
    if objection(check_situation, deed):
        return False
    # A legitimate sorcerer may yet pay for it in motes.
    return bool(legitimate_sorcerer(deed.game, deed.actor)) or not objection(check_willpower, deed)


def forecast(deed: Deed) -> list[Line]:
    """The cost, pool and chance of a legal deed. The rehearsal then moves on past it."""
    before, cost = deed.own, cost_of(deed)
    paid, lines = after_strain(deed), []
    if paid.limit > before.limit:
        lines.append(_strain("Limit", before, paid))
    elif before.in_break:
        lines.append(Line("Limit", "no change", "it is frozen in Limit Break"))
    if cost.willpower:
        lines.append(moved("Willpower", before.willpower, before.willpower - cost.willpower))
    if motes := cost.motes + (deed.plan.lead.motes if deed.plan.lead else 0):
        lines.append(Line("Committed", counted(motes, "mote")))
    odds = list(_odds(deed))
    if caveat := RULES[deed.entry.name].caveat(deed):
        odds.append(Line(caveat))
    earlier = {plan.action for plan in agenda_of(deed.game, deed.actor).tried}
    rehearse(deed)
    if deed.own.limit > paid.limit:
        lines.append(_strain("More Limit, if it succeeds", paid, deed.own))
    if deed.own.in_break and not before.in_break:
        lines += [Line(loss) for action, loss in _LOST_IN_A_BREAK.items() if action in earlier]
    return [*(lines or [Line("Cost", "no Limit or Willpower")]), *odds]


def _strain(label: str, before: Nation, after: Nation) -> Line:
    return moved(label, before.limit, after.limit, "this brings Limit Break" * after.in_break)


def _odds(deed: Deed) -> Iterator[Line]:
    if not deed.entry.rolled:
        yield Line("Chance", "100%", "it is not rolled")
        return
    contest, margin = contest_of(deed), RULES[deed.entry.name].least_margin(deed)
    needed = f"of a margin of {margin} or more, since less gains nothing" if margin else ""
    yield from pool_lines(contest)
    if contest.agreed or not deed.entry.external:
        yield difficulty_line(contest)
        yield Line("Chance", percent(contest.chance_against(contest.difficulty, margin)), needed)
        return
    hidden = " + ".join(part.label for part in contest.defence)
    notes = [working(contest.modifiers)]
    if agreement_eases(deed):
        notes.append(f"{AGREED_DIFFICULTY} in all if they agree first, as with /mandate agree")
    if deed.entry.warlike:
        notes += ["add any Fortifications"] * (deed.entry.name != SIEGE)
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
