"""Whether a nation may attempt a deed. Nothing here reads another nation's secrets."""

from collections.abc import Callable

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import capital, counted, folded, with_article
from demesne_rules.realm.diplomacy.relations import are_allies, are_enemies
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.systems.mandate.actions import (
    dealings,
    growth,
    intrigue,
    statecraft,
    treaties,
    warfare,
)
from demesne_rules.systems.mandate.actions.costs import cost_of, mote_price
from demesne_rules.systems.mandate.actions.deeds import Deed, demand
from demesne_rules.systems.mandate.events import effects
from demesne_rules.systems.mandate.leaders.excellencies import check_excellencies
from demesne_rules.systems.mandate.leaders.leaders import (
    ARTIFACT,
    Leader,
    Right,
    holder_of,
)
from demesne_rules.systems.mandate.nations.nations import Profile
from demesne_rules.systems.mandate.nations.relations import spies_in
from demesne_rules.systems.mandate.rounds.agendas import Lead, agenda_of, cooldowns, round_seasons
from demesne_rules.systems.mandate.settings import MandateSettings
from demesne_rules.systems.mandate.tables import Entry, Mark

RULES = {
    name: rule
    for subject in (warfare, treaties, dealings, intrigue, statecraft, growth, effects)
    for name, rule in subject.RULES.items()
}

_RELATIONS: dict[Mark, tuple[Callable[[Game, DomainId, DomainId], object], str]] = {
    Mark.WAR: (
        are_enemies,
        "You are not at war with {}. Declare War first.",
    ),
    Mark.PEACE: (lambda g, a, b: not are_enemies(g, a, b), "You are at war with {}."),
    Mark.ALLY: (
        are_allies,
        "{} is not your ally. Form Alliance first.",
    ),
    Mark.NOT_ALLY: (lambda g, a, b: not are_allies(g, a, b), "{} is your ally."),
    Mark.ESPIONAGE: (spies_in, "You have no Spy in {}. Plant Spies first."),
}


def objection(check: Callable[[Deed], None], deed: Deed) -> str:
    """Why a check refuses the deed; empty if it does not."""
    try:
        check(deed)
    except Refusal as refusal:
        return str(refusal)
    return ""


def check_deed(deed: Deed) -> None:
    check_situation(deed)
    RULES[deed.entry.name].terms(deed)
    _check_helpers(deed)
    check_willpower(deed)


def check_situation(deed: Deed) -> None:
    check_occasion(deed)
    check_targets(deed)


def check_occasion(deed: Deed) -> None:
    """What bars it whoever its target is."""
    name = deed.entry.name
    demand(name not in deed.own.taboos, f"{name} is taboo to your people.")
    _check_timing(deed)


def check_targets(deed: Deed) -> None:
    game, entry = deed.game, deed.entry
    for target in deed.plan.targets:
        if game.find(Profile, target) is None:
            raise Refusal(f"{name_of(game, target)} has fallen.")
        if refusal := wrong_footing(game, deed.actor, target, entry):
            raise Refusal(refusal.format(name_of(game, target)))
    RULES[entry.name].needs(deed)


def wrong_footing(game: Game, actor: DomainId, target: DomainId, entry: Entry) -> str:
    """Why its keywords bar that target, with {} for the name. Empty if they do not."""
    for mark in entry.keywords:
        if mark in _RELATIONS:
            holds, refusal = _RELATIONS[mark]
            if not holds(game, actor, target):
                return refusal
    return ""


def check_willpower(deed: Deed) -> None:
    needed, held = cost_of(deed).willpower, deed.own.willpower
    demand(needed <= held, f"That takes {needed} Willpower, and you have {held} by then.")


def _check_timing(deed: Deed) -> None:
    game, entry = deed.game, deed.entry
    agenda, seasons = agenda_of(game, deed.actor), round_seasons(game)
    if seasons == 1 and any(plan.action == entry.twin for plan in agenda.tried):
        raise Refusal(f"{entry.name} cannot share a season with {entry.twin}.")
    if entry.speed == "instant" or not game.one(MandateSettings).cooldowns:
        return
    demand(entry.name not in agenda.failed, f"{entry.name} has already failed this turn.")
    if (rounds := cooldowns(game, deed.own).get(entry.name, 0)) > 0:
        wait = counted(rounds, "round")
        raise Refusal(f"{entry.name} succeeds once a {entry.speed}. It is open again in {wait}.")


def _check_helpers(deed: Deed) -> None:
    plan, entry = deed.plan, deed.entry
    aided = plan.effort or plan.channel or plan.lead or plan.own_virtue or plan.specialties
    demand(entry.rolled or not aided, f"{entry.name} is not rolled, so nothing can aid its roll.")
    held = {folded(dots.specialty) for dots in deed.own.specialties}
    for claimed in plan.specialties:
        demand(folded(claimed) in held, f"The nation has no specialty called “{claimed[:60]}”.")
    if plan.lead and (leader := deed.leader):
        _check_lead(deed, plan.lead, leader)
    if plan.own_virtue:
        holder_of(deed.game, deed.actor, Right.VIRTUE)
        demand(not entry.external, "An External action is resisted by the target's Virtue.")
    if plan.motes_pay:
        payer = holder_of(deed.game, deed.actor, Right.PAY)
        statecraft.check_excellency(deed, payer, entry.attribute or "unrolled")
        demand(entry.willpower, f"{entry.name} costs no Willpower.")
        demand(cost_of(deed).motes, f"{payer.name} has not {mote_price(deed)} motes to spare.")


def _check_lead(deed: Deed, lead: Lead, leader: Leader) -> None:
    name, turns = leader.name, 2 if leader.sorcerer else 1
    demand(
        leader.led < turns,
        f"{capital(with_article(leader.rank))} leads {counted(turns, 'action')} a turn.",
    )
    if lead.artifact:
        demand(deed.entry.warlike, "An Artifact aids only an External Military action.")
        demand(leader.rating(ARTIFACT) > 2, f"{name} has no Artifact of 3 dots or more.")
    check_excellencies(deed, lead, leader)
