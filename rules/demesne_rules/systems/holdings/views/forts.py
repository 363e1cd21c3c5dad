"""Maintenance, and forts that are given or ruled on."""

from collections.abc import Iterator

from demesne_rules.engine.money import gp
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.systems.holdings.dm.refereeing import FortRuledOn, Razing, Seizing
from demesne_rules.systems.holdings.forts.maintenance import (
    Maintained,
    MaintenanceDue,
    OverduePaid,
    Repairs,
)
from demesne_rules.systems.holdings.founding import FortGiven
from demesne_rules.systems.holdings.views.garrisons import defence_lines

words = Wording()


def _repair_lines(fact: Repairs) -> Iterator[Line]:
    for fort, paid, before, after in fact.repairs:
        if paid:
            yield paid.line(f"{gp(-paid.amount)} for {fort.spoken} in {fort.hex}")
        if before != after:
            note = "below 0 it defends nothing" if after < 0 else ""
            yield Line(f"Influence of {fort.name}", f"{before} → {after}".replace("-", "−"), note)


@words
def _maintenance_due(fact: MaintenanceDue, reader: Reader) -> Report:
    lines = list(_repair_lines(fact))
    if fact.owed:
        lines.insert(0, Line("Owed", gp(fact.owed), "/fort maintain"))
    title = f"{name_of(reader.view, fact.domain)}: maintenance falls due"
    return Report(title, lines=lines, rolls=fact.rolls)


@words
def _overdue_paid(fact: OverduePaid, reader: Reader) -> Report:
    title = f"{name_of(reader.view, fact.domain)}: overdue maintenance is paid"
    return Report(title, lines=list(_repair_lines(fact)))


@words
def _maintained(fact: Maintained, reader: Reader) -> Report:
    lines = []
    if fact.automatic is not None:
        lines.append(Line("Maintenance", "paid when due" if fact.automatic else "left to you"))
    lines += _repair_lines(fact)
    if fact.owed:
        lines.append(Line("Still owed", gp(fact.owed)))
    return Report("Maintenance", lines=lines)


@words
def _fort_given(fact: FortGiven, reader: Reader) -> Report:
    lines = [Line("Territory", counted(fact.territory, "hex"))]
    if fact.by_old_right:
        lines.append(Line("Yours by old right", counted(fact.by_old_right, "more hex")))
    lines += defence_lines(fact.defence)
    lines.append(Line("Maintenance", f"{gp(fact.maintenance)} for each Exhaustion"))
    text = (
        "Found a Hamlet with /build settlement. /domain deposit brings in the party's own coin, "
        "and /build list shows what else you could raise."
    )
    return Report(f"Your fort: {fact.fort.name}", text, lines, result=lines[0].plain)


@words
def _fort_ruled_on(fact: FortRuledOn, reader: Reader) -> Report:
    return Report(f"The DM has ruled on {fact.fort.name}", lines=defence_lines(fact.defence))


@words
def _razing(fact: Razing, reader: Reader) -> Report:
    return Report(f"Raze the fort in hex {fact.place}?", "Its land will lie undefended.")


@words
def _seizing(fact: Seizing, reader: Reader) -> Report:
    return Report(
        f"Take hex {fact.place} from its holder, for {name_of(reader.view, fact.domain)}?"
    )
