"""How relief reads."""

from demesne_rules.engine.ledger import net_lines
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import signed
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.systems.liege.unrest.relief import ReliefGiven, WouldGiveRelief

words = Wording()


def _lines(fact: ReliefGiven) -> list[Line]:
    lines = list(net_lines(fact.changes))
    if fact.bonus:
        lines.append(Line("This year's population roll", signed(fact.bonus)))
    return lines


@words
def _would_give(fact: WouldGiveRelief, reader: Reader) -> Report:
    text = "A region can have relief once a season."
    return Report(f"Give relief to {fact.relief.region.name}?", text, _lines(fact.relief))


@words
def _given(fact: ReliefGiven, reader: Reader) -> Report:
    text = "Your almoners go from door to door, and the talk in the lanes is a little kinder."
    if fact.bonus:
        text = "The stores are unbarred, and the sacks go out by the cartload."
    return Report(f"Relief for {fact.region.name}", text, _lines(fact), tone="good")
