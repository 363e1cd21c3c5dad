"""How plague and quarantine read."""

from collections.abc import Sequence

from demesne_rules.engine.audience import EVERYONE
from demesne_rules.engine.words.reports import Line, Report, Tone
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.systems.liege.seasons.plague import (
    OUTBREAK,
    Infection,
    PlagueContained,
    PlagueReported,
    PlagueStruck,
    deadliness,
)
from demesne_rules.systems.liege.seasons.quarantine import (
    QuarantineAsked,
    QuarantineImposed,
    QuarantineLifted,
    QuarantinesKept,
)
from demesne_rules.systems.liege.tables import LiegeTables
from demesne_rules.systems.liege.views.regions import abridged, phrase, where
from demesne_rules.systems.liege.views.unrest import unrest_lines

words = Wording()

_SPENT = "This outbreak has already spread as far as it will. Only a new one is held in."


def _title_and_topic(is_outbreak: bool) -> tuple[str, str]:
    return ("Plague breaks out", OUTBREAK) if is_outbreak else ("The plague worsens", "spread")


def _markers(infection: Infection) -> str:
    now = counted(infection.plague.markers, "marker")
    return f"{infection.before} → {now}" if infection.before else now


def _result(infections: Sequence[Infection]) -> str:
    return where(
        (counted(each.plague.markers, "plague marker"), each.region) for each in infections
    )


@words
def _plague_struck(fact: PlagueStruck, reader: Reader) -> Report:
    (title, topic), lines = _title_and_topic(fact.is_outbreak), []
    for each in fact.infections:
        name, whose = each.region.name, name_of(reader.view, each.holder) if each.holder else ""
        lines.append(Line(name, _markers(each), "" if whose == name else whose))
    if fact.hidden:
        title, text = f"{title} in hidden land", ""
    else:
        text = fact.story or phrase(reader, topic)
    return Report(title, text, abridged(lines), tone="bad", result=_result(fact.infections))


@words
def _plague_reported(fact: PlagueReported, reader: Reader) -> Report:
    (title, topic), lines = _title_and_topic(fact.is_outbreak), []
    for each in fact.infections:
        toll = f"{deadliness(reader.view, each.plague.markers)}% of its people will die in fall"
        lines.append(Line(each.region.name, _markers(each), toll))
    text = fact.words or phrase(reader, topic)
    own = (each.plague for each in fact.infections if each.holder == fact.domain)
    if any(plague.fresh and not plague.quarantined for plague in own):
        text += "\n\nIt may spread when this turn ends, unless you /quarantine it first."
    title += f" in {name_of(reader.view, fact.domain)}"
    return Report(title, text, lines, (), fact.rolls, "bad", result=_result(fact.infections))


@words
def _plague_contained(_: PlagueContained, reader: Reader) -> Report:
    return Report("The plague goes no further", phrase(reader, "contained"))


def _each_winter(view: World) -> Line:
    unrest = view.tables(LiegeTables).sickness.quarantine_unrest
    until = "until the plague abates, or you use /quarantine with lift"
    return Line("Each winter", f"+{unrest} unrest", until)


@words
def _quarantine_asked(fact: QuarantineAsked, reader: Reader) -> Report:
    text = "It keeps the plague from the regions next door, and saves no lives inside."
    if fact.isolated:
        text = "It would gain you nothing, as far as you know: nobody lives next door to catch it."
    elif fact.spent:
        text = f"It would gain you nothing now. {_SPENT}"
    lines = [Line(fact.region, f"+{fact.unrest} unrest", "at once"), _each_winter(reader.view)]
    tone: Tone = "bad" if fact.isolated or fact.spent else "plain"
    return Report(f"Quarantine {fact.region}?", text, lines, tone=tone)


@words
def _quarantine_imposed(fact: QuarantineImposed, reader: Reader) -> Report:
    title, text = f"Quarantine in {fact.region}", "Guards turn back all who try to leave."
    if reader.audience == EVERYONE:
        return Report(title, text)
    lines = [*unrest_lines(fact.changes), _each_winter(reader.view)]
    if fact.spent:
        lines.append(Line(_SPENT))
    text += " The plague cannot spread from here, though it can still worsen."
    return Report(title, text, lines)


@words
def _quarantine_lifted(fact: QuarantineLifted, _: Reader) -> Report:
    text = "The roads are open again. The plague remains."
    return Report(f"Quarantine lifted in {fact.region}", text)


@words
def _quarantines_kept(fact: QuarantinesKept, reader: Reader) -> Report:
    title = f"Another winter of quarantine in {name_of(reader.view, fact.domain)}"
    text = reader.aside(["The cordon holds, and those inside it do not forgive you."])
    return Report(title, text, unrest_lines(fact.changes), tone="bad")
