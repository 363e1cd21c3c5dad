"""The orders that a nation might give."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import chain, pairwise

from demesne_rules.engine.game import Game
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.relations import enemies_of
from demesne_rules.realm.domains.candidates import (
    WORDS,
    Alike,
    Candidate,
    Group,
    LazyMenu,
    Listed,
    Lists,
)
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.systems.mandate.actions.agreeing import Agree, diplomatic_actions
from demesne_rules.systems.mandate.actions.consent import ends_war
from demesne_rules.systems.mandate.actions.deeds import Deed
from demesne_rules.systems.mandate.actions.intrigue import RecallSpy
from demesne_rules.systems.mandate.actions.legality import RULES, check_situation, objection
from demesne_rules.systems.mandate.actions.queueing import QueueAction, Unqueue
from demesne_rules.systems.mandate.actions.rehearsal import after_queue, open_targets
from demesne_rules.systems.mandate.events.events import AnswerEvent
from demesne_rules.systems.mandate.leaders.leading import LeadAction
from demesne_rules.systems.mandate.leaders.legitimacy import Guard
from demesne_rules.systems.mandate.nations.creation import CreateNation
from demesne_rules.systems.mandate.nations.nations import Nation, nations
from demesne_rules.systems.mandate.nations.points import FOR_SALE
from demesne_rules.systems.mandate.nations.relations import spies_in
from demesne_rules.systems.mandate.nations.traits import (
    ABILITIES,
    ATTRIBUTES,
    VIRTUES,
    Dots,
    read_dots,
)
from demesne_rules.systems.mandate.rounds.agendas import Plan, agenda_of
from demesne_rules.systems.mandate.tables import Entry, MandateTables, Mark

_NATIONHOOD = "Asks the DM for a nation's sheet, with which you queue secret actions each round."
_TRAITS = (*FOR_SALE, *ATTRIBUTES)
_SPECIALTIES = tuple(f"{ability} ({WORDS})" for ability in ABILITIES)
_MOVES = tuple(f"{up} +1, {down} -1" for up, down in pairwise((*ABILITIES, ABILITIES[0])))
_EXAMPLES = (*_SPECIALTIES, *_MOVES)
_DIPLOMACY = "Diplomacy"


def _nation(view: World, domain: Domain) -> Listed:
    if view.find(Nation, domain.id) is None:
        if domain.players:
            founding = CreateNation(name=domain.name)
            yield Candidate(Group.NATION, "Become a nation", founding, effect=_NATIONHOOD)
        return
    stage, agenda = after_queue(view, domain.id), agenda_of(view, domain.id)
    for entry in view.tables(MandateTables).actions:
        action = partial(_action, stage, domain, entry)
        yield Alike(entry.name, action, _page_of(entry), entry.summary)
    for place, plan in enumerate(agenda.plans, 1):
        title = plan.title(view)
        yield Candidate(Group.NATION, "Strike off an action", Unqueue(position=place), title)
        yield Candidate(Group.NATION, "Have a leader lead", LeadAction(position=place), title)
    for name in dict.fromkeys(drawn.event for drawn in agenda.events):
        for label, refuse in (("Accept an Event", False), ("Refuse an Event", True)):
            yield Candidate(Group.NATION, label, AnswerEvent(event=name, refuse=refuse), name)
    label = "Stand the guard down" if agenda.guard else "Guard with a sorcerer's Virtue"
    yield Candidate(Group.NATION, label, Guard(stand_down=bool(agenda.guard)))
    yield from _dealings(view, domain)


def _page_of(entry: Entry) -> str:
    if Mark.DIPLOMATIC in entry.keywords:
        return _DIPLOMACY
    return entry.attribute or "Other"


def _action(stage: Game, domain: Domain, entry: Entry) -> Iterator[Candidate]:
    """With the first target and trait that would do, or else any target, to be told why not."""
    order, plan = QueueAction(action=entry.name), Plan(action=entry.name)
    menus: dict[str, Iterable[str]] = {}
    targets = partial(open_targets, stage, domain.id, entry)
    if entry.aimed and (target := next(targets(), None)):
        order, plan = order.with_(target=target.name), plan.with_(targets=(target.id,))
        menus["target"] = LazyMenu(lambda: (each.name for each in targets()))
    elif entry.aimed and (others := _other_nations(stage, domain)):
        order = order.with_(target=others[0].name)
    rule, deed = RULES[entry.name], Deed(stage, domain.id, plan)
    if "name" in rule.takes:
        order, plan = order.with_(name=WORDS), plan.with_(name=WORDS)
        menus["name"] = []
    is_aimed = bool(plan.targets) == entry.aimed
    if "traits" in rule.takes and is_aimed and not objection(check_situation, deed):

        def fits(trait: str) -> bool:
            tried = plan.with_(traits=_dots(trait))
            return not objection(rule.terms, Deed(stage, domain.id, tried))

        if trait := next(filter(fits, _TRAITS), None):
            order = order.with_(traits=trait)
            menus["traits"] = LazyMenu(lambda: chain(filter(fits, _TRAITS), [WORDS]))
        elif example := next(filter(fits, _EXAMPLES), None):
            order, menus["traits"] = order.with_(traits=example), []
    yield Candidate(Group.NATION, entry.name, order, None, tuple(menus), menus, entry.summary)


@cache
def _dots(trait: str) -> tuple[Dots, ...]:
    return read_dots(trait, _TRAITS)


def _other_nations(view: World, domain: Domain) -> list[Domain]:
    return [other for other in nations(view) if other.id != domain.id]


def _dealings(view: World, domain: Domain) -> Listed:
    if not (others := _other_nations(view, domain)):
        return
    enemies = enemies_of(view, domain.id)
    at_war = [other for other in others if other.id in enemies] or others[:1]
    for entry in diplomatic_actions(view):
        label, doers = f"Agree to {entry.name}", at_war if ends_war(entry) else others
        yield Alike(label, partial(_agreements, label, entry, doers), _DIPLOMACY)
    menus = {"attribute": ATTRIBUTES, "ability": ABILITIES, "virtue": VIRTUES}
    for name in (other.name for other in others if spies_in(view, domain.id, other.id)):
        recall = RecallSpy(target=name, **{ask: menu[0] for ask, menu in menus.items()})
        yield Candidate(Group.NATION, "Recall a Spy", recall, name, tuple(menus), menus)


def _agreements(label: str, entry: Entry, doers: Sequence[Domain]) -> Iterator[Candidate]:
    for doer in doers:
        yield Candidate(Group.NATION, label, Agree(nation=doer.name, action=entry.name), doer.name)


candidates: Lists = {Group.NATION: _nation}
