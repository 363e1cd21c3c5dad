"""Troops hired, split, merged and dismissed."""

from demesne_rules.engine.ledger import net_lines
from demesne_rules.engine.money import gp
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import listed
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.military.forces import (
    Arm,
    Muster,
    heads,
    makeup_of,
    without_morale_of_the_lost,
)
from demesne_rules.realm.military.hiring import TroopsHired
from demesne_rules.realm.military.levies import HirelingsArrived
from demesne_rules.realm.military.regrouping import (
    Dismissal,
    DismissalAsked,
    ForcesMerged,
    ForceSplit,
)
from demesne_rules.realm.military.sieges.occupation import is_cut_off
from demesne_rules.realm.views.military.roster import force_line

words = Wording()


@words
def _troops_hired(fact: TroopsHired, reader: Reader) -> Report:
    unit, body = fact.unit, fact.body
    bought, price = unit.arm is Arm.WAGONS, -sum(change.amount for change in fact.changes)
    working = f"{unit.count:,} × {gp(price // unit.count)}"
    lines = [Line("Price", gp(price), working if bought else f"a month's wage: {working}")]
    lines += net_lines(without_morale_of_the_lost(fact.changes))
    if fact.wages:
        lines.append(Line("Wages", f"{gp(fact.wages)} a month", "from next month"))
    lines.append(Line(body.name, makeup_of(body.units), f"in hex {body.hex}"))
    if isinstance(body, Muster):
        lines.append(
            Line(
                "They arrive by",
                reader.view.calendar.date_name(body.due),
                f"to join {fact.joins}" if fact.joins else "",
            )
        )
        if is_cut_off(reader.view, body.hex):
            lines.append(Line(f"They cannot get in until the enemy has left hex {body.hex}."))
    if not bought:
        lines.append(Line("Still to be found this month", f"{fact.room:,}"))
    return Report(f"{name_of(reader.view, fact.domain)} hires {makeup_of([unit])}", lines=lines)


@words
def _hirelings_arrived(fact: HirelingsArrived, reader: Reader) -> Report:
    hired, force = makeup_of(fact.muster.units), fact.force
    title, lines = f"Hirelings arrive in hex {force.hex}", [force_line(reader.view, force)]
    return Report(title, f"You are joined by {hired}.", lines, tone="good", result=hired)


@words
def _force_split(fact: ForceSplit, reader: Reader) -> Report:
    old, new = fact.old, fact.new
    text = f"{new.name} takes its own banner, and waits for orders in hex {new.hex}."
    lines = [force_line(reader.view, part) for part in (old, new)]
    return Report(f"{old.name} divides", text, lines, result=f"{new.name}: {new.makeup}")


@words
def _forces_merged(fact: ForcesMerged, reader: Reader) -> Report:
    force = fact.force
    text = f"{listed(fact.joined)} will march under its banner, and follow its orders."
    lines = [force_line(reader.view, force)]
    return Report(f"{force.name} is reinforced", text, lines, result=force.makeup)


@words
def _dismissal_asked(fact: DismissalAsked, reader: Reader) -> Report:
    text = "They cannot be called back, and nothing paid for them is returned."
    title = f"Dismiss troops of {fact.dismissal.name}?"
    return Report(title, text, _dismissed(fact.dismissal), tone="bad")


@words
def _dismissal(fact: Dismissal, reader: Reader) -> Report:
    title = f"{fact.name} is {'reduced' if fact.staying else 'disbanded'}"
    lines = _dismissed(fact)
    return Report(
        title, reader.aside(["Names are struck from the roll."]), lines, result=lines[0].plain
    )


def _dismissed(fact: Dismissal) -> list[Line]:
    lines = [
        Line("Dismissed", makeup_of(fact.leaving)),
        Line(f"Left in {fact.name}", makeup_of(fact.staying) or "nobody"),
    ]
    if levies := heads(unit for unit in fact.leaving if unit.levy):
        lines.append(Line("Levies sent back to their fields", f"{levies:,}"))
    if fact.back_pay:
        lines.append(Line("Their wages for this month", gp(fact.back_pay), "still due at its end"))
    if fact.abandoned:
        lines.append(Line("Supplies abandoned", f"{fact.abandoned:,}"))
    return [*lines, *net_lines(without_morale_of_the_lost(fact.changes))]
