"""Troops posted to a fort, or levied in one."""

from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.systems.holdings.forts.manning import FortLeft, FortManned, GarrisonPosted
from demesne_rules.systems.holdings.views.garrisons import defence_lines

words = Wording()


@words
def _fort_manned(fact: FortManned, reader: Reader) -> Report:
    return Report(fact.name, f"They muster at {fact.name}.", defence_lines(fact.defence))


@words
def _fort_left(fact: FortLeft, reader: Reader) -> Report:
    line = Line(f"Left in {fact.name}", f"{fact.staying:,}", f"it needs {fact.least:,}")
    return Report(f"Leave {fact.name} short of troops?", lines=[line], tone="bad")


@words
def _garrison_posted(fact: GarrisonPosted, reader: Reader) -> Report:
    if route := fact.force.route:
        lines = [Line("March", counted(len(route), "hex"), "it counts once it arrives")]
    else:
        lines = defence_lines(fact.fort.defence)
    if fact.left:
        lines += _fort_left(fact.left, reader).lines
    title = f"{fact.force.name} is posted to {fact.fort.name}"
    return Report(title, lines=lines, result=lines[0].plain)
