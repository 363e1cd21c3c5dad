"""How threats, the rulings on them, and what is still at large read."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from textwrap import shorten
from typing import Any, NamedTuple

from demesne_rules.engine.audience import court
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.money import gp
from demesne_rules.engine.system import Slot
from demesne_rules.engine.words.reports import Line, Report, Section, Tone
from demesne_rules.engine.words.wording import Reader, Wording, word
from demesne_rules.engine.world import World
from demesne_rules.realm.incidents.at_large import (
    LairSettled,
)
from demesne_rules.realm.incidents.foes import Foe
from demesne_rules.realm.incidents.incidents import NotPublished
from demesne_rules.realm.incidents.lairs import LairFought, lair_heading
from demesne_rules.realm.incidents.rulings import Ruled, Ruling
from demesne_rules.realm.incidents.sorties import odds_against
from demesne_rules.realm.incidents.threats import (
    Ending,
    Response,
    Threat,
    ThreatClosed,
    ThreatIgnored,
    ThreatMet,
    ThreatReturned,
    ThreatRuled,
)
from demesne_rules.realm.subjects import Subject
from demesne_rules.realm.views.effects import outcome
from demesne_rules.realm.views.figures.at_large import way_to_clear
from demesne_rules.realm.views.military.sorties import odds_lines

words = Wording()

_BRIEF_ORDERS = 40


class ThreatWords(NamedTuple):
    """A system's own words for one kind of threat. Each function is given the threat first."""

    kind: type[Threat]
    stakes: Callable[[Any, World], Line]
    """What the DM reads of the cost of failure."""
    account: Callable[[Any, Ending, str, Reader], str]
    """The stock story of an ending, after that answer."""


THREAT_WORDS = Slot[ThreatWords]()


def _words_for(threat: Threat, view: World) -> ThreatWords:
    return next(each for each in view.provided(THREAT_WORDS) if isinstance(threat, each.kind))


def challenge(cr: float) -> str:
    return f"CR {Fraction(cr)}"


def against(foe: Foe, *remarks: str) -> Line:
    rating = [challenge(foe.cr)] if foe.count else []
    return Line("Against", str(foe), ", ".join([*rating, *remarks]))


def ruling_card(
    ruling: Ruling, view: World, title: str, aim: Sequence[Line], *advice: Line, story: str = ""
) -> Report:
    """As the DM reads it. The desk's summary quotes the first lines, so the aim leads."""
    brief = shorten(ruling.orders, _BRIEF_ORDERS, placeholder="…")
    in_full = "" if brief == ruling.orders else f"The orders: {ruling.orders}"
    forces = [Line(f.name, f.makeup, f"in hex {f.hex}") for f in ruling.engaged(view)]
    return Report(
        title,
        f"{story}\n\n{in_full}".strip(),
        [*aim, Line("Orders", brief), *_terms(ruling), *advice],
        [Section(f"The forces of {ruling.realm(view)}", forces or [Line("None")])],
    )


def _terms(ruling: Ruling) -> Iterator[Line]:
    if ruling.losses:
        yield Line("Troops lost", f"{ruling.losses:,}")
    if ruling.cost:
        yield Line("Coin paid", gp(ruling.cost))
    if ruling.loot:
        yield Line("Coin gained", gp(ruling.loot))
    if ruling.prize:
        yield Line("Gained if it works", ruling.prize)


def verdict(
    fact: Ruled, reader: Reader, title: str, account: str, *more: Line, further: Sequence[Fact] = ()
) -> Report:
    """What came of a ruling. The DM's own words take the place of the stock account."""
    lines = _effects(fact, further, reader)
    if fact.won and fact.ruling.prize:
        lines.append(_gained(fact.ruling.prize, reader.view))
    tone: Tone = "good" if fact.won else "bad"
    lines += more
    return Report(title, fact.ruling.note or account, lines, tone=tone, result=_in_brief(lines))


def _gained(prize: str, view: World) -> Line:
    use = "/domain use when you want it" if view.has_rules_for(Subject.VISITORS) else ""
    return Line("Gained", prize, use)


def _in_brief(lines: Sequence[Line]) -> str:
    return " · ".join(line._replace(working="").plain for line in lines) or "Nothing was lost"


@words
def _response(ruling: Response, reader: Reader) -> Report:
    threat, view = ruling.incident, reader.view
    foe, lost = threat.foe, threat.overtaken(view)
    counted = foe is not None and foe.count > 0
    return ruling_card(
        ruling,
        view,
        f"Ruling: {threat.title(view)}",
        [against(foe, f"in hex {threat.place}")] if foe and counted else [],
        Line(lost) if lost else _words_for(threat, view).stakes(threat, view),
        *threat_odds(threat, view),
        Line("Approve if it works, and refuse if it fails. Edit first to set losses or loot."),
        story="" if counted else threat.told(view),
    )


def threat_odds(threat: Threat, view: World) -> list[Line]:
    """As its own court would reckon them."""
    if threat.foe is None or threat.overtaken(view):
        return []
    return odds_lines(view, odds_against(view.seen_by(court(threat.domain)), threat.quarry()))


def _effects(fact: Fact, further: Sequence[Fact], reader: Reader) -> list[Line]:
    """What else it brought about words its own ledger lines."""
    theirs = [change for each in further for change in each.changes]
    own = outcome(reader, [change for change in fact.changes if change not in theirs])
    return [*own, *(line for each in further for line in word(each, reader).lines)]


@words
def _ruled(fact: ThreatRuled, reader: Reader) -> Report:
    threat, ending = fact.ruling.incident, Ending.BEATEN if fact.won else Ending.FAILED
    account = _words_for(threat, reader.view).account(threat, ending, fact.ruling.answer, reader)
    title = threat.heading_for(reader.view, ending)
    return verdict(fact, reader, title, account, further=fact.further)


@words
def _met(fact: ThreatMet, reader: Reader) -> Report:
    threat, view = fact.threat, reader.view
    ending = Ending.BEATEN if fact.won else Ending.FAILED
    lines = _effects(fact, fact.further, reader)
    if fact.won and (prize := threat.prize(fact.answer)):
        lines.append(_gained(prize, view))
    return Report(
        threat.heading_for(view, ending),
        _words_for(threat, view).account(threat, ending, fact.answer, reader),
        lines,
        rolls=fact.rolls,
        tone="good" if fact.won else "bad",
        result=_in_brief(lines) if lines else "It does no more harm",
    )


@words
def _ignored(fact: ThreatIgnored, reader: Reader) -> Report:
    threat, view = fact.threat, reader.view
    account = _words_for(threat, view).account(threat, Ending.IGNORED, "", reader)
    lines = _effects(fact, fact.further, reader)
    return Report(
        threat.heading_for(view, Ending.IGNORED),
        account,
        lines,
        tone="bad" if lines else "plain",
        result=_in_brief(lines),
    )


@words
def _closed(fact: ThreatClosed, reader: Reader) -> Report:
    title = fact.threat.heading_for(reader.view, Ending.OVERTAKEN)
    return Report(title, f"{fact.cause} The trouble there is no longer yours.")


@words
def _returned(fact: ThreatReturned, reader: Reader) -> Report:
    title = fact.threat.heading_for(reader.view, Ending.UNRULED)
    return Report(title, "The DM gave no ruling in two turns, so it is back with you.")


@words
def _not_published(fact: NotPublished, reader: Reader) -> Report:
    return Report(fact.incident.title(reader.view), f"{fact.cause} Nothing was published.")


@words
def _lair_settled(fact: LairSettled, reader: Reader) -> Report:
    way = f"{way_to_clear(reader.view)} to take it back"
    return Report("A lair", lines=[Line(f"Hex {fact.place}", "no longer cleared", way)])


@words
def _lair_fought(fact: LairFought, _: Reader) -> Report:
    title = lair_heading(fact.hex, won=fact.won)
    if fact.won:
        text = "Your troops have searched the den to its end, and nothing is left in it."
        return Report(title, text, tone="good", result="The lair is empty")
    text = "Your troops were thrown back from the den. They can be sent again."
    return Report(title, text, tone="bad", result="The hex is still uncleared")
