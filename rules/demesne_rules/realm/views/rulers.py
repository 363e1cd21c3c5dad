"""What the bot's rulers did, and why."""

from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.wording import Reader, Wording, word
from demesne_rules.realm.books.odds import percent
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.npc.defence import HirelingsDismissed, OddsAreGood, TooFewTroops
from demesne_rules.realm.npc.moves import Reason
from demesne_rules.realm.npc.ruling import Deed, RulerActed

words = Wording()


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
    return Report(f"Send troops against {reason.foe}: a {percent(reason.chance)} chance to win")


@words
def _too_few_troops(reason: TooFewTroops, reader: Reader) -> Report:
    odds = f"the chance against {reason.foe} is only {percent(reason.chance)}"
    return Report(f"Hire {reason.count:,} light foot: {odds}")


@words
def _hirelings_dismissed(reason: HirelingsDismissed, reader: Reader) -> Report:
    cause = "their wages cannot be met" if reason.unpaid else "no foe is left"
    return Report(f"Dismiss {reason.force}: {cause}")
