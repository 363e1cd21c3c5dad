"""How relief reads."""

from collections.abc import Iterator

from demesne_rules.engine.ledger import net_lines
from demesne_rules.engine.money import gp
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import signed
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import World
from demesne_rules.realm.views.rulebook import Page
from demesne_rules.systems.liege.tables import LiegeTables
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
    text = reader.aside([text])
    return Report(f"Relief for {fact.region.name}", text, _lines(fact), tone="good")


def relief_pages(world: World) -> Iterator[Page]:
    rules = world.tables(LiegeTables).relief
    bonus = f"{signed(rules.bonus)} on the population roll after a bad harvest"
    granary = f"{signed(rules.bonus_with_granary)} with a granary"
    lines = [
        Line(f"{gp(rules.price)} a person", f"{signed(-rules.unrest)} unrest"),
        Line(f"{rules.supplies:,} supplies a person", bonus, granary),
    ]
    yield Page("Relief", "A region can have /relief once a season, in coin or in supplies.", lines)
