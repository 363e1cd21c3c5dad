"""Land that is gained, left undefended, lost or claimed."""

from demesne_rules.engine.ledger import moved, net_lines
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.systems.holdings.forts.forts import some_hexes
from demesne_rules.systems.holdings.territory.lapsing import Deadline, LandLapsed, LapseWarned
from demesne_rules.systems.holdings.territory.territory import TerritoryChanged

words = Wording()

_SEE_FORTS = Line("/fort list shows what each fort lacks.")


def when_lost(deadline: Deadline) -> str:
    lost = "the first is lost" if deadline.first_of_several else "lost"
    if deadline.weeks == 1:
        return f"{lost} when turn {deadline.turn} ends"
    soonest = f"{lost} in {counted(deadline.weeks, 'week')}"
    if deadline.turn > deadline.open_turn:
        return f"{soonest}, but not before turn {deadline.turn} ends"
    return soonest


@words
def _territory_changed(fact: TerritoryChanged, reader: Reader) -> Report:
    lines = [moved("hexes of territory", fact.before, fact.after), *net_lines(fact.changes)]
    if fact.gained:
        lines.append(Line("Gained", some_hexes(fact.gained)))
    if not (fact.kept or fact.slipping):
        return Report("Your territory grows", lines=lines, tone="good")
    if fact.kept:
        lines.append(Line("No longer defended, but still yours", some_hexes(fact.kept)))
    if fact.slipping:
        grace = counted(fact.grace, "week")
        when = f"lost after {grace} of this, but not before turn {fact.last_turn} ends"
        lines.append(Line("No longer defended", some_hexes(fact.slipping), when))
    return Report("Land lies undefended", lines=[*lines, _SEE_FORTS], tone="bad")


@words
def _lapse_warned(fact: LapseWarned, reader: Reader) -> Report:
    lines = [
        Line("Undefended", some_hexes(fact.hexes), when_lost(fact.deadline)),
        *(Line("At stake", project.name) for project in fact.at_stake),
        _SEE_FORTS,
    ]
    return Report("Land will be lost", lines=lines, tone="bad")


@words
def _land_lapsed(fact: LandLapsed, reader: Reader) -> Report:
    text = "No patrol has been seen there for too long, and it answers to you no more."
    lines = [Line("Lost", some_hexes(fact.hexes)), *net_lines(fact.changes)]
    result = " · ".join(line.plain for line in lines)
    return Report("Land is lost", text, lines, tone="bad", result=result)
