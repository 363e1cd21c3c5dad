"""Trying a queue out before the round, on only what its court may know."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.facts import Values
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.sandbox import Sandbox
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import DOMAIN_LIMIT, Domain
from demesne_rules.systems.mandate.actions.attempts import start_cooldown
from demesne_rules.systems.mandate.actions.caveats import Caveat
from demesne_rules.systems.mandate.actions.consent import use_consent
from demesne_rules.systems.mandate.actions.contests import (
    Contest,
    agreement_eases,
    contest_of,
)
from demesne_rules.systems.mandate.actions.costs import cost_of, lend_virtue, pay
from demesne_rules.systems.mandate.actions.deeds import Deed
from demesne_rules.systems.mandate.actions.legality import (
    RULES,
    check_deed,
    check_occasion,
    check_targets,
    check_willpower,
    objection,
    wrong_footing,
)
from demesne_rules.systems.mandate.leaders.leaders import legitimate_sorcerer
from demesne_rules.systems.mandate.nations.nations import Nation, Profile, nations
from demesne_rules.systems.mandate.nations.size_changes import CRUSH, GROWTH
from demesne_rules.systems.mandate.rounds.agendas import (
    Plan,
    agenda_of,
    queued,
    slots,
)
from demesne_rules.systems.mandate.rounds.records import moving
from demesne_rules.systems.mandate.tables import Entry, MandateTables, Mark


@lru_cache(maxsize=DOMAIN_LIMIT)
def _blank(domain: DomainId) -> Nation:
    return Nation(domain=domain)


def rehearsal(world: World, domain: DomainId, plans: Iterable[Plan] = ()) -> Game:
    """A throwaway game in which these plans have succeeded.

    Every other nation's sheet is blank in it, so nothing worked out from it can hold a secret.
    """
    game = Sandbox(world.seen_by(court(domain)))
    others = (_blank(each.domain) for each in game.all(Profile) if each.domain != domain)
    game.suppose(Nation, [*others, *filter(None, [game.find(Nation, domain)])])
    for plan in plans:
        rehearse(Deed(game, domain, plan))
    return game


def rehearse(deed: Deed) -> None:
    """Succeed barely, or by just enough to reach every nation and treaty that is named."""
    if objection(check_deed, deed):
        return
    _pay(deed)
    _succeed(deed)


def _pay(deed: Deed) -> None:
    lend_virtue(deed)
    pay(deed)


def _succeed(deed: Deed) -> None:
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
    plan = Plan(action=entry.name)
    if objection(check_occasion, Deed(stage, domain, plan)):
        return
    for other in nations(stage):
        if other.id == domain or wrong_footing(stage, domain, other.id, entry):
            continue
        if _is_open(Deed(stage, domain, plan.with_(targets=(other.id,)))):
            yield other


def open_actions(stage: Game, domain: DomainId) -> Iterator[Entry]:
    for entry in stage.tables(MandateTables).actions:
        if entry.aimed:
            if any(open_targets(stage, domain, entry)):
                yield entry
        else:
            deed = Deed(stage, domain, Plan(action=entry.name))
            if not objection(check_occasion, deed) and _is_open(deed):
                yield entry


def _is_open(deed: Deed) -> bool:
    """Given that the occasion allows it."""
    if objection(check_targets, deed):
        return False
    # A legitimate sorcerer may yet pay for it in motes.
    return bool(legitimate_sorcerer(deed.game, deed.actor)) or not objection(check_willpower, deed)


class Forecast(Values):
    """What an action would cost, and its odds, if all before it in the queue succeed."""

    plan: Plan
    follows_others: bool
    paid: Sequence[Change]
    gained: Sequence[Change]
    """If it barely succeeds."""
    frozen: bool
    motes: int
    undone: Sequence[str]
    """The earlier actions that would be spoilt by the Limit Break that it brings."""
    contest: Contest | None
    least_margin: int
    agreement_eases: bool
    caveat: Caveat | None


def forecast(deed: Deed) -> Forecast:
    """Of a legal deed. The rehearsal then moves on past it."""
    game, rule, lead = deed.game, RULES[deed.entry.name], deed.plan.lead
    frozen, motes = deed.own.in_break, cost_of(deed).motes + (lead.motes if lead else 0)
    contest = contest_of(deed) if deed.entry.rolled else None
    margin, caveat = rule.least_margin(deed), rule.caveat(deed)
    earlier = {plan.action for plan in agenda_of(game, deed.actor).tried}
    with moving(game, deed.entry.name, deed.actor) as paid:
        _pay(deed)
    with moving(game, deed.entry.name, deed.actor) as gained:
        _succeed(deed)
    breaks = deed.own.in_break and not frozen
    return Forecast(
        plan=deed.plan,
        follows_others=bool(earlier),
        paid=paid,
        gained=gained,
        frozen=frozen,
        motes=motes,
        undone=[action for action in (GROWTH, CRUSH) if breaks and action in earlier],
        contest=contest,
        least_margin=margin,
        agreement_eases=agreement_eases(deed),
        caveat=caveat,
    )
