"""The lists from which the panel offers orders."""

from collections.abc import Iterable, Iterator, Sequence
from threading import Lock
from weakref import ref

from cachetools import LRUCache, cached

from demesne_bot.service.home.visits import Visit, key_of
from demesne_rules.campaign.advice import best_moves
from demesne_rules.campaign.configuration import (
    Configure,
    Setting,
    SwitchSystem,
    choices_of,
    settings_of,
)
from demesne_rules.campaign.possible import Possibility, gathered, orders_in
from demesne_rules.campaign.systems import SYSTEMS
from demesne_rules.engine.audience import court
from demesne_rules.engine.matters import Matter
from demesne_rules.engine.words.text import capital
from demesne_rules.engine.words.wording import Reader
from demesne_rules.realm.desk.answers import Answer, options_of
from demesne_rules.realm.domains.candidates import WORDS, Alike, Candidate, Group
from demesne_rules.realm.views.npc.rulers import why

ADVICE = "advice"
ANSWERS = "answers"
RULE_SYSTEMS = "systems"
_REMEMBERED = 32
_OF_THE_LABEL = 4


def listed_in(visit: Visit, listing: str) -> list[Alike]:
    """`listing` is one of the three above, a group of orders or a group of settings."""
    if not visit.place:
        visit.actor.must_be_dm()
        if listing == RULE_SYSTEMS:
            return gathered(_switches(visit))
        return gathered(_change(s) for s in settings_of(visit.world) if s.group == listing)
    if listing == ADVICE:
        return gathered(candidate for candidate, _ in advice(visit))
    if listing == ANSWERS:
        return gathered(each for matter in decisions(visit) for each in answers(visit, matter))
    return orders_in(visit.world, visit.domain, Group(listing))


def candidates_in(listed: Iterable[Alike]) -> Iterator[Candidate]:
    for alike in listed:
        yield from alike.candidates()


def candidate_key(candidate: Candidate) -> str:
    """It starts as its label's does, so that no other label's candidates are made to find it."""
    own = key_of(candidate.label, candidate.subject, candidate.order.packed())
    return key_of(candidate.label)[:_OF_THE_LABEL] + own


def by_key(visit: Visit, listing: str, key: str) -> Candidate | None:
    start = key[:_OF_THE_LABEL]
    alike = (each for each in listed_in(visit, listing) if key_of(each.label).startswith(start))
    return next((each for each in candidates_in(alike) if candidate_key(each) == key), None)


def decisions(visit: Visit) -> list[Matter]:
    return visit.view.where(Matter, "audience", court(visit.domain.id))


def answers(visit: Visit, matter: Matter) -> Iterator[Candidate]:
    title = matter.title(visit.world)
    for option in options_of(visit.world, matter):
        answer = Answer(matter=matter.id, option=option.id)
        if option.needs_words:
            yield Candidate(None, option.label, answer.with_(words=WORDS), title, ("words",))
        else:
            yield Candidate(None, option.label, answer, title)


def _asker(visit: Visit) -> tuple[object, ...]:
    return ref(visit.world), visit.domain.id, visit.actor


@cached(LRUCache(_REMEMBERED), _asker, Lock())
def advice(visit: Visit) -> Sequence[Possibility]:
    """The first screen is drawn again at each Back."""
    reader, found = Reader(visit.view, visit.world.week), []
    for move, quote in best_moves(visit.world, visit.domain, actor=visit.actor):
        deed, _, reason = why(move.reason, reader).partition(": ")
        found.append(Possibility(Candidate(None, deed, move.order, effect=reason), quote))
    return found


def _switches(visit: Visit) -> Iterator[Candidate]:
    for system in SYSTEMS:
        is_on = system in visit.world.in_play.systems
        switch = SwitchSystem(system=system.name, on=not is_on)
        yield Candidate(None, f"Switch {system.name} {'off' if is_on else 'on'}", switch)


def setting_label(setting: Setting) -> str:
    return capital(setting.field.replace("_", " ").replace("npc", "NPC"))


def _change(setting: Setting) -> Candidate:
    order = Configure(setting=setting.name, value=setting.value)
    menus = {"value": choices_of(setting)}
    meaning = f"Now {setting.value}. {setting.meaning}"
    return Candidate(None, setting_label(setting), order, None, ("value",), menus, meaning)
