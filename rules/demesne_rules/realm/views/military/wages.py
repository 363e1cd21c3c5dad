"""Wages paid and owed."""

from collections.abc import Iterable

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.ledger import net_lines
from demesne_rules.engine.money import gp, signed_gp
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.military.forces import without_morale_of_the_lost
from demesne_rules.realm.military.wages import (
    TROOPS_WAGES,
    PaidBill,
    WagesMissed,
    WagesPaid,
    WentUnpaid,
    payroll,
)
from demesne_rules.realm.money.arrears import arrears_figure
from demesne_rules.realm.views.figures.figure import Figure
from demesne_rules.realm.views.military.morale import check_line
from demesne_rules.realm.views.money.arrears import debt_figure

WAGES_OWED = "Wages owed"

words = Wording()


def bill_lines(bills: Iterable[PaidBill]) -> list[Line]:
    return [Line(change.why, signed_gp(change.amount), note) for change, note in bills]


@words
def _wages_paid(fact: WagesPaid, reader: Reader) -> Report:
    month = reader.view.calendar.month_name(reader.week)
    title = f"Wages of {name_of(reader.view, fact.domain)} for {month}"
    lines = [*bill_lines(fact.bills), *net_lines(without_morale_of_the_lost(fact.changes))]
    if not fact.owed:
        return Report(title, lines=lines)
    text = "The troops go short. /domain deposit brings in coin, and /force disband ends wages."
    debt = Line(WAGES_OWED, gp(fact.owed))
    return Report(title, text, [*lines, debt], tone="bad", result=debt.plain)


@words
def _wages_missed(fact: WagesMissed, reader: Reader) -> Report:
    title = f"{name_of(reader.view, fact.domain)} cannot pay its wages"
    return Report(title, lines=net_lines(without_morale_of_the_lost(fact.changes)), tone="bad")


@words
def _went_unpaid(fact: WentUnpaid, reader: Reader) -> Report:
    mood = (
        "Some have gone to find a master who pays." if fact.deserters else "They grumble, and stay."
    )
    text = reader.aside([mood])
    lines = [check_line(fact.check), *net_lines(without_morale_of_the_lost(fact.changes))]
    return Report(f"{fact.force.name} goes unpaid", text, lines, rolls=fact.rolls, tone="bad")


def wages_figure(world: World, domain: DomainId, amount: int, *rates: Line) -> Figure:
    return Figure(
        TROOPS_WAGES,
        amount,
        "Paid at the month's end for each unit that is in pay by then, or was dismissed after "
        "serving part of the month. A household draws none.",
        [Line("In pay", payroll(world, domain) or "nobody"), *rates],
        money=True,
    )


def wages_owed_figure(world: World, domain: DomainId) -> Figure:
    rule = "Wages that the treasury could not meet. They are paid after each month's own wages."
    return debt_figure(world, WAGES_OWED, rule, domain, None, arrears_figure(world, None))
