"""How standing orders and absences read."""

from collections.abc import Iterator

from demesne_rules.engine.audience import DM
from demesne_rules.engine.matters import Custom
from demesne_rules.engine.system import Slot
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.text import capital, listed
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import World
from demesne_rules.realm.desk.absence import CaretakerOffered, RulerLeft, RulerReturned
from demesne_rules.realm.desk.answers import StanceNotFollowed
from demesne_rules.realm.desk.stances import (
    USUAL,
    StanceSet,
    answers_to,
    customs_of,
    stance_in_words,
)
from demesne_rules.realm.desk.standing import NpcOrders, absence_of, orders_of, stances_of
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.military.forces import forces_of
from demesne_rules.realm.npc.tables import RulerTables
from demesne_rules.realm.npc.temperaments import Temperament
from demesne_rules.realm.subjects import Subject

SET_ELSEWHERE = Slot[Line]()
"""A standing order that a system takes by a command of its own."""

words = Wording()


@words
def _stance_set(fact: StanceSet, reader: Reader) -> Report:
    name = name_of(reader.view, fact.domain)
    text = f"{name} now has {stance_in_words(fact.custom, fact.stance)}."
    line = _line(fact.custom, fact.in_force, npc=fact.npc)
    return Report(f"Standing orders of {name}", text, [line])


@words
def _stance_not_followed(fact: StanceNotFollowed, reader: Reader) -> Report:
    answer = f"The answer given: {fact.answer.label}."
    text = f"The order is “{fact.stance.name}”. {capital(fact.hindrance)}. {answer}"
    return Report(f"{fact.matter}: a standing order was not followed", text, result=answer)


@words
def _caretaker_offered(fact: CaretakerOffered, reader: Reader) -> Report:
    share = reader.view.tables(RulerTables).purse_percent[Temperament.CARETAKER]
    text = (
        "Your standing orders come first. Beyond them it only reacts: to threats, unrest, plague, "
        "holidays and the like. It never starts a war, raises a tax or makes a pact. In a month it "
        f"spends at most that month's net income and {share}% of the treasury."
    )
    name = name_of(reader.view, fact.domain)
    return Report(f"Leave {name} to a caretaker {fact.absence.span}?", text)


@words
def _ruler_left(fact: RulerLeft, reader: Reader) -> Report:
    text = "Standing orders answer each decision at its deadline."
    if fact.absence.caretaker:
        text += " A caretaker sees to the rest."
    if reader.audience != DM:
        text += " /domain standing-orders shows them, and /domain away with back ends the absence."
        if fact.absence.caretaker:
            text += " With caretaker off, it dismisses the caretaker."
    return Report(f"{name_of(reader.view, fact.domain)}'s ruler is away {fact.absence.span}", text)


@words
def _ruler_returned(fact: RulerReturned, reader: Reader) -> Report:
    text = "" if reader.audience == DM else "/domain sheet shows what awaits your answer."
    return Report(f"{name_of(reader.view, fact.domain)}'s ruler is back", text)


def standing_report(view: World, domain: Domain) -> Report:
    absence = absence_of(view, domain.id)
    text = f"Away {absence.span}. /domain away with back ends it.\n\n" if absence else ""
    sections = _sections(view, stances_of(view, domain.id), npc=not domain.players)
    sections.append(Section("Set elsewhere", list(_elsewhere(view, domain))))
    return Report(f"Standing orders of {domain.name}", text + _how(view), sections=sections)


def npc_report(world: World) -> Report:
    own = [
        Line(domain.name, "; ".join(f"{kind}: {stance}" for kind, stance in stances.items()))
        for domain in world.all(Domain)
        if not domain.players and (stances := orders_of(world, domain.id).stances)
    ]
    sections = _sections(world, world.one(NpcOrders).stances, npc=True)
    sections.append(Section("With orders of their own", own))
    return Report("Standing orders of domains without a player", _how(world), sections=sections)


def _how(world: World) -> str:
    if not customs_of(world):
        return "No decision of the rules in play takes a standing order here."
    return "What is answered when time runs out. To change one, add decision and answer."


def _sections(world: World, stances: dict[str, str], *, npc: bool) -> list[Section]:
    lines = {
        custom.name: _line(custom, stances.get(custom.name), npc=npc)
        for custom in customs_of(world)
    }
    return [
        Section("As ordered", [line for name, line in lines.items() if name in stances]),
        Section("By default", [line for name, line in lines.items() if name not in stances]),
    ]


def _line(custom: Custom, chosen: str | None, *, npc: bool) -> Line:
    now = [chosen] if chosen else [USUAL, custom.usual]
    others = ", ".join(name for name in answers_to(custom, npc=npc) if name not in now)
    value = f"always {chosen}" if chosen else custom.usual
    return Line(capital(custom.name), value, f"or {others}" if others else "")


def _elsewhere(view: World, domain: Domain) -> Iterator[Line]:
    if view.has_rules_for(Subject.FORAGE):
        foraging = [force.name for force in forces_of(view, domain.id) if force.forages_when_low]
        who = listed(foraging) if foraging else "no force"
        yield Line("Foraging when food runs low", who, "/force standing-order")
    yield from view.provided(SET_ELSEWHERE)
