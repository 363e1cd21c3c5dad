"""The orders that a nation might give."""

from collections.abc import Iterator
from itertools import pairwise

from demesne_rules.engine.game import Game
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.candidates import (
    WORDS,
    Candidate,
    Group,
    Lists,
)
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.systems.mandate.actions.agreeing import Agree, diplomatic_actions
from demesne_rules.systems.mandate.actions.deeds import Deed
from demesne_rules.systems.mandate.actions.intrigue import RecallSpy
from demesne_rules.systems.mandate.actions.legality import RULES, check_deed, objection
from demesne_rules.systems.mandate.actions.queueing import QueueAction, Unqueue
from demesne_rules.systems.mandate.actions.rehearsal import after_queue, open_targets
from demesne_rules.systems.mandate.events.events import AnswerEvent
from demesne_rules.systems.mandate.leaders.leading import LeadAction
from demesne_rules.systems.mandate.leaders.legitimacy import Guard
from demesne_rules.systems.mandate.nations.creation import CreateNation
from demesne_rules.systems.mandate.nations.nations import Nation, nations
from demesne_rules.systems.mandate.nations.points import FOR_SALE
from demesne_rules.systems.mandate.nations.relations import spies_in
from demesne_rules.systems.mandate.nations.traits import ABILITIES, ATTRIBUTES, VIRTUES, read_dots
from demesne_rules.systems.mandate.rounds.agendas import Plan, agenda_of
from demesne_rules.systems.mandate.tables import Entry, MandateTables

_NATIONHOOD = "Asks the DM for a nation's sheet, with which you queue secret actions each round."
_TRAITS = (*FOR_SALE, *ATTRIBUTES)
_SPECIALTIES = tuple(f"{ability} ({WORDS})" for ability in ABILITIES)
_MOVES = tuple(f"{up} +1, {down} -1" for up, down in pairwise((*ABILITIES, ABILITIES[0])))


def _nation(view: World, domain: Domain) -> Iterator[Candidate]:
    if view.find(Nation, domain.id) is None:
        if domain.players:
            founding = CreateNation(name=domain.name)
            yield Candidate(Group.NATION, "Become a nation", founding, effect=_NATIONHOOD)
        return
    stage, agenda = after_queue(view, domain.id), agenda_of(view, domain.id)
    for entry in view.tables(MandateTables).actions:
        yield _action(stage, domain, entry)
    for place, plan in enumerate(agenda.plans, 1):
        title = plan.title(view)
        yield Candidate(Group.NATION, "Strike off an action", Unqueue(position=place), title)
        yield Candidate(Group.NATION, "Have a leader lead", LeadAction(position=place), title)
    for name in dict.fromkeys(drawn.event for drawn in agenda.events):
        for label, refuse in (("Accept an Event", False), ("Refuse an Event", True)):
            yield Candidate(Group.NATION, label, AnswerEvent(event=name, refuse=refuse), name)
    label = "Stand the guard down" if agenda.guard else "Guard with a sorcerer's Virtue"
    yield Candidate(Group.NATION, label, Guard(stand_down=bool(agenda.guard)))
    for other in nations(view):
        if other.id != domain.id:
            yield from _dealings(view, domain, other)


def _action(stage: Game, domain: Domain, entry: Entry) -> Candidate:
    """With the first target and trait that would do, or else with none, to be told why not."""
    order, plan = QueueAction(action=entry.name), Plan(action=entry.name)
    menus: dict[str, list[str]] = {}
    if entry.aimed and (targets := list(open_targets(stage, domain.id, entry))):
        order, plan = order.with_(target=targets[0].name), plan.with_(targets=(targets[0].id,))
        menus["target"] = [target.name for target in targets]
    if "name" in RULES[entry.name].takes:
        order, plan = order.with_(name=WORDS), plan.with_(name=WORDS)
        menus["name"] = []
    if "traits" in RULES[entry.name].takes and bool(plan.targets) == entry.aimed:

        def fits(trait: str) -> bool:
            deed = Deed(stage, domain.id, plan.with_(traits=read_dots(trait, _TRAITS)))
            return not objection(check_deed, deed)

        if traits := list(filter(fits, _TRAITS)):
            order, menus["traits"] = order.with_(traits=traits[0]), [*traits, WORDS]
        elif example := next(filter(fits, (*_SPECIALTIES, *_MOVES)), None):
            order, menus["traits"] = order.with_(traits=example), []
    return Candidate(Group.NATION, entry.name, order, None, tuple(menus), menus, entry.summary)


def _dealings(view: World, domain: Domain, other: Domain) -> Iterator[Candidate]:
    name = other.name
    for entry in diplomatic_actions(view):
        agreement = Agree(nation=name, action=entry.name)
        yield Candidate(Group.NATION, f"Agree to {entry.name}", agreement, name)
    if spies_in(view, domain.id, other.id):
        menus = {"attribute": ATTRIBUTES, "ability": ABILITIES, "virtue": VIRTUES}
        recall = RecallSpy(target=name, **{ask: menu[0] for ask, menu in menus.items()})
        yield Candidate(Group.NATION, "Recall a Spy", recall, name, tuple(menus), menus)


candidates: Lists = {Group.NATION: _nation}
