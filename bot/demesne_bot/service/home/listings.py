"""The lists from which the panel offers orders. Each is drawn up afresh once the world changes."""

from collections.abc import Iterator, Mapping
from threading import Lock
from weakref import ref

from cachetools import LRUCache, cached

from demesne_bot.service.home.visits import Visit, key_of
from demesne_rules.campaign.advice import best_moves
from demesne_rules.campaign.check import Quote, check
from demesne_rules.campaign.configuration import (
    Configure,
    Setting,
    SwitchSystem,
    choices_of,
    settings_of,
)
from demesne_rules.campaign.possible import candidates_of
from demesne_rules.campaign.systems import SYSTEMS
from demesne_rules.engine.audience import Audience, court
from demesne_rules.engine.matters import Matter
from demesne_rules.engine.orders import Order
from demesne_rules.engine.words.text import capital
from demesne_rules.engine.words.wording import Reader
from demesne_rules.realm.desk.answers import Answer, options_of
from demesne_rules.realm.domains.candidates import WORDS, Candidate, Group
from demesne_rules.realm.views.rulers import why

ADVICE = "advice"
ANSWERS = "answers"
RULE_SYSTEMS = "systems"
_REMEMBERED = 32
_QUOTES_REMEMBERED = 1024


def listed_in(visit: Visit, listing: str) -> list[Candidate]:
    """`listing` is one of the three above, a group of orders or a group of settings."""
    return list(by_key(visit, listing).values())


def _question(visit: Visit, listing: str) -> tuple[object, ...]:
    """Authority is checked here, so a remembered list goes only to those who may ask for it."""
    if not visit.place:
        visit.actor.must_be_dm()
    return ref(visit.world), visit.domain.id if visit.place else None, listing


@cached(LRUCache(_REMEMBERED), _question, Lock())
def by_key(visit: Visit, listing: str) -> Mapping[str, Candidate]:
    return {candidate_key(each): each for each in _drawn_up(visit, listing)}


def _drawn_up(visit: Visit, listing: str) -> list[Candidate]:
    if not visit.place:
        if listing == RULE_SYSTEMS:
            return list(_switches(visit))
        return [_change(each) for each in settings_of(visit.world) if each.group == listing]
    if listing == ADVICE:
        return list(_advice(visit))
    if listing == ANSWERS:
        return [each for matter in decisions(visit) for each in answers(visit, matter)]
    return list(candidates_of(visit.world, visit.domain, Group(listing)))


def _quote_asked(visit: Visit, order: Order, reader: Audience | None) -> tuple[object, ...]:
    return ref(visit.world), visit.actor, reader, order.tag, order.model_dump_json()


@cached(LRUCache(_QUOTES_REMEMBERED), _quote_asked, Lock())
def quote_of(visit: Visit, order: Order, reader: Audience | None) -> Quote:
    """A group's screen asks about the same orders as the screens that it leads to."""
    quote = check(visit.world, order, visit.actor, reader)
    if refusal := quote.refusal:
        # Their frames would keep the whole world alive.
        refusal.__traceback__ = refusal.__context__ = refusal.__cause__ = None
    return quote


def candidate_key(candidate: Candidate) -> str:
    return key_of(candidate.label, candidate.subject, candidate.order.packed())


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


def _advice(visit: Visit) -> Iterator[Candidate]:
    reader = Reader(visit.view, visit.world.week)
    for move, _ in best_moves(visit.world, visit.domain):
        deed, _, reason = why(move.reason, reader).partition(": ")
        yield Candidate(None, deed, move.order, effect=reason)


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
