"""What the bot's rulers did, and why."""

from collections.abc import Iterator

from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import listed
from demesne_rules.engine.words.wording import Reader, Wording, word
from demesne_rules.engine.world import World
from demesne_rules.realm.books.odds import percent
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.npc.defence import (
    HirelingsDismissed,
    OddsAreGood,
    OutOfReach,
    TooFewTroops,
)
from demesne_rules.realm.npc.moves import Reason
from demesne_rules.realm.npc.ruling import Deed, RulerActed
from demesne_rules.realm.npc.tables import RulerTables
from demesne_rules.realm.npc.temperaments import Temperament
from demesne_rules.realm.subjects import Subject
from demesne_rules.realm.views.rulebook import Page

words = Wording()

_DUTIES = {
    "replaces a steward": Subject.CONFIDENCE,
    "keeps holidays": Subject.CONFIDENCE,
    "quarantines plague": Subject.PLAGUE,
    "relieves unrest": Subject.UNREST,
    "mans forts": Subject.FORTS,
}


def caretaker_pages(world: World) -> Iterator[Page]:
    tables = world.tables(RulerTables)
    share = tables.purse_percent[Temperament.CARETAKER]
    duties = [duty for duty, subject in _DUTIES.items() if world.has_rules_for(subject)]
    yield Page(
        "Caretakers",
        "One looks after a domain without a player, or one left with /domain away. It only reacts: "
        f"it {listed(['meets threats at good odds', *duties])}. "
        "It never starts a war, raises a tax or makes a pact. "
        "Standing orders come first. The DM reads its intentions with /dm ruler.",
        [
            Line("Orders in a turn, at most", str(tables.orders_a_turn)),
            Line("Spending in a month, at most", f"its net income and {share}% of the treasury"),
        ],
    )


def why(reason: Reason, reader: Reader) -> str:
    """A reason's one line is the title of its report."""
    return word(reason, reader).title


def _line(deed: Deed, reader: Reader) -> Line:
    """A reason reads “Do this: why”, and the deed's own summary has said what was done."""
    cause = why(deed.reason, reader) if deed.reason else ""
    return Line(deed.summary.removesuffix("."), working=cause.partition(": ")[2] or cause)


@words
def _ruler_acted(fact: RulerActed, reader: Reader) -> Report:
    lines = [_line(deed, reader) for deed in fact.deeds]
    title = f"Done for {name_of(reader.view, fact.domain)} this turn"
    return Report(title, lines=lines, result=" · ".join(line.plain for line in lines))


@words
def _odds_are_good(reason: OddsAreGood, reader: Reader) -> Report:
    return Report(
        f"Send troops against {reason.foe}: the chance to win is {percent(reason.chance)}"
    )


@words
def _too_few_troops(reason: TooFewTroops, reader: Reader) -> Report:
    odds = f"without them, the chance against {reason.foe} is {percent(reason.chance)}"
    return Report(f"Hire {reason.count:,} light foot: {odds}")


@words
def _out_of_reach(reason: OutOfReach, reader: Reader) -> Report:
    return Report(f"March {reason.force} on {reason.foe}: too few troops are within reach")


@words
def _hirelings_dismissed(reason: HirelingsDismissed, reader: Reader) -> Report:
    cause = "their wages cannot be met" if reason.unpaid else "no foe is left"
    return Report(f"Dismiss {reason.force}: {cause}")
