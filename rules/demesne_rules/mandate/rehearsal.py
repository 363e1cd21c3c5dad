"""Trying a queue out before the round, on only what its court may know."""

from collections.abc import Iterable, Iterator

from demesne_rules.core.audience import REFEREE, DomainId, court
from demesne_rules.core.calendar import Clock
from demesne_rules.core.dice import SecretDice
from demesne_rules.core.domains import Domain
from demesne_rules.core.game import Game
from demesne_rules.core.model import Entity
from demesne_rules.core.reports import Line
from demesne_rules.core.text import counted
from demesne_rules.core.world import Charter, World
from demesne_rules.mandate.agendas import Plan, agenda_of
from demesne_rules.mandate.attempts import difficulty_line, pool_lines, start_cooldown
from demesne_rules.mandate.contests import SIEGE, Contest, contest_of, working
from demesne_rules.mandate.costs import cost_of, lend_virtue, pay
from demesne_rules.mandate.deeds import Deed
from demesne_rules.mandate.leaders import legitimate_sorcerer
from demesne_rules.mandate.legality import (
    RULES,
    check_deed,
    check_situation,
    check_willpower,
    objection,
)
from demesne_rules.mandate.nations import BREAKING_POINT, Nation, Profile, nations
from demesne_rules.mandate.pools import percent
from demesne_rules.mandate.tables import Entry, MandateTables, Mark

_DIFFICULTIES = range(1, 15)
_BLANK = Nation(domain=DomainId(""))


def rehearsal(world: World, domain: DomainId, plans: Iterable[Plan] = ()) -> Game:
    """A throwaway game in which these plans have succeeded.

    Every other nation's sheet is blank in it, so nothing worked out from it can hold a secret.
    """
    view = world.seen_by(court(domain))
    own_kinds = [kind for tag, kind in Entity.kinds().items() if tag.startswith("mandate.")]
    kinds: list[type[Entity]] = [Charter, Clock, Domain, *own_kinds]
    known = [entity for kind in kinds for entity in view.all(kind)]
    blanks = [_BLANK.with_(domain=p.domain) for p in view.all(Profile) if p.domain != domain]
    game = Game(World([*known, *blanks]), REFEREE, SecretDice("rehearsal"))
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


def note_attempt(deed: Deed) -> None:
    agenda = agenda_of(deed.game, deed.actor)
    deed.game.put(agenda.with_(tried=(*agenda.tried, deed.plan)))


def after_queue(world: World, domain: DomainId) -> Game:
    return rehearsal(world, domain, agenda_of(world, domain).plans)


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


def forecast(deed: Deed) -> Iterator[Line]:
    """The cost, pool and chance of a legal deed in a rehearsal."""
    cost, own = cost_of(deed), deed.own
    limit = own.strained(cost.limit).limit
    breaks = "this brings Limit Break" if own.limit < limit == BREAKING_POINT else ""
    if cost.limit:
        yield Line("Limit", f"{own.limit} → {limit}", breaks)
    if cost.willpower:
        yield Line("Willpower", f"{own.willpower} → {own.willpower - cost.willpower}")
    if motes := cost.motes + (deed.plan.lead.motes if deed.plan.lead else 0):
        yield Line("Committed", counted(motes, "mote"))
    if not any(cost):
        yield Line("Cost", "no Limit or Willpower")
    if not deed.entry.rolled:
        yield Line("Chance", "100%", "it is not rolled")
        return
    contest = contest_of(deed)
    yield from pool_lines(contest)
    if deed.entry.external:
        yield from _blind_chances(deed, contest)
    else:
        yield difficulty_line(contest)
        yield Line("Chance", percent(contest.chance_against(contest.difficulty)))


def _blind_chances(deed: Deed, contest: Contest) -> Iterator[Line]:
    hidden = [part.label for part in contest.defence]
    notes = [working(contest.modifiers), "at least 1"]
    if deed.entry.warlike:
        notes += ["then add any Fortifications"] * (deed.entry.name != SIEGE)
        notes.append("a Legendary Arsenal always wins")
    yield Line("Difficulty", f"their {' + '.join(hidden)}", "; ".join(filter(None, notes)))
    chances = {level: contest.chance_against(level) for level in _DIFFICULTIES}
    shown = [f"{level}: {percent(share)}" for level, share in chances.items() if share]
    if not all(chances.values()):
        shown.append("higher: 0%" if shown else "0% at any")
    yield Line("Chance by difficulty", working=" · ".join(shown))
