"""How a dilemma reads, with what each way out would do, and what came of it."""

from collections.abc import Iterator

from demesne_rules.engine.ledger import net_lines
from demesne_rules.engine.money import gp
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import capital, counted, signed
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import World
from demesne_rules.realm.dilemmas.dealing import has_dilemmas
from demesne_rules.realm.dilemmas.dilemma import (
    Course,
    Dilemma,
    DilemmaOvertaken,
    DilemmaSettled,
    Sequel,
)
from demesne_rules.realm.dilemmas.effects import Cession, Regard, Taken, Unrest
from demesne_rules.realm.dilemmas.tables import DilemmaTables
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.land.hexes import Region, resources_in_words
from demesne_rules.realm.land.tenure import LandPassed
from demesne_rules.realm.views.effects import describe, in_one_line, proposal
from demesne_rules.realm.views.npc.rivals import attitude
from demesne_rules.realm.views.rulebook import Page

words = Wording()


def dilemma_pages(world: World) -> Iterator[Page]:
    if has_dilemmas(world):
        tables = world.tables(DilemmaTables)
        yield Page(
            "Dilemmas",
            "A month may open with a hard choice, at home or with a neighbour. Each "
            "answer says what it does, in proportion to your families. Silence costs only regard, "
            "unless a foe has brought it on you.",
            [
                Line("A month opens with one", f"{tables.in_six} in 6"),
                Line("It is a reprisal, if you have a foe", f"{tables.reprisals_in_six} in 6"),
            ],
        )


def _in_short(reader: Reader, sequel: Sequel | None) -> list[str]:
    lines = describe(reader, *sequel.effects) if sequel else []
    return [f"{line.label} {line.value}".strip() for line in lines]


def _course(reader: Reader, course: Course) -> Line:
    price = [f"Costs {gp(course.price)}"] if course.price else []
    sentences = [" · ".join([*price, *_in_short(reader, course.sure)])]
    for chance, sequel in ((course.in_six, course.won), (6 - course.in_six, course.lost)):
        if effects := _in_short(reader, sequel):
            sentences.append(f"On {chance} in 6: {' · '.join(effects)}")
    return Line(course.name, ". ".join(filter(None, sentences)) or "Nothing changes")


@words
def _dilemma(dilemma: Dilemma, reader: Reader) -> Report:
    lines = [_course(reader, each) for each in dilemma.courses]
    if dilemma.parties:
        lines.append(Line("Regard is reckoned as it stood when this came."))
    return Report(dilemma.title, dilemma.story, lines)


@words
def _settled(fact: DilemmaSettled, reader: Reader) -> Report:
    unbooked = (effect for effect in fact.effects if not effect.in_ledger)
    lines = [*net_lines(fact.changes), *describe(reader, *unbooked)]
    title, result = f"{fact.title}: {fact.course}", in_one_line(lines) or fact.words
    for source in dict.fromkeys(each.source for each in fact.shortfalls):
        lines.append(
            Line(f"{name_of(reader.view, source)} could not spare all that you hoped for.")
        )
    return Report(title, fact.words, lines, rolls=fact.rolls, result=result)


@words
def _overtaken(fact: DilemmaOvertaken, reader: Reader) -> Report:
    return Report(fact.title, f"Nothing comes of it, since {fact.cause}.")


@words
def _regard(effect: Regard, reader: Reader) -> Report:
    view = reader.view
    change = f"{signed(effect.points)}, to {attitude(view, effect.after)}"
    return proposal(Line(f"Regard of {name_of(view, effect.of)}", change))


@words
def _unrest(effect: Unrest, reader: Reader) -> Report:
    cost = f", which costs {-effect.confidence} confidence" if effect.confidence else ""
    return proposal(Line("Unrest", f"{signed(effect.points)}{cost}"))


@words
def _taken(effect: Taken, reader: Reader) -> Report:
    source = f"(from {name_of(reader.view, effect.source)}; less, if it has little to spare)"
    *lines, last = describe(reader, *effect.gains)
    return proposal(*lines, last._replace(value=f"{last.value} {source}"))


@words
def _cession(effect: Cession, reader: Reader) -> Report:
    region = reader.view.get(Region, effect.region)
    worth = [counted(effect.people, "person", "people"), resources_in_words(region.resources)]
    passing = f"passes to {name_of(reader.view, effect.taker)} ({'; '.join(filter(None, worth))})"
    return proposal(Line(region.name, passing))


@words
def _land_passed(fact: LandPassed, reader: Reader) -> Report:
    giver, taker = (name_of(reader.view, each) for each in (fact.giver, fact.taker))
    title = capital(f"{fact.region.name} passes from {giver} to {taker}")
    return Report(title, "Not a blow is struck.")
