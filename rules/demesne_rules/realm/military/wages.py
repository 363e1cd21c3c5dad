"""Wages, which fall due at each month's end under any rules."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from demesne_rules.engine.audience import DM, DomainId, court
from demesne_rules.engine.calendar import MONTH, month_name
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import moved
from demesne_rules.engine.money import gp, signed_gp
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.world import World
from demesne_rules.realm.books.figures import Figure
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.land.country import Country
from demesne_rules.realm.military.forces import Arm, forces_of
from demesne_rules.realm.money.arrears import arrears_figure, debt_figure, move_arrears, owed
from demesne_rules.realm.money.treasury import Treasury, move_cash
from demesne_rules.realm.views.rulebook import notes

TROOPS_WAGES = "Troops' wages"
WAGES_OWED = "Wages owed"


class Bill(NamedTuple):
    label: str
    amount: int
    working: str = ""
    basis: str = ""
    """What the ledger adds to the working."""


def _in_pay(world: World, domain: DomainId) -> Counter[Arm]:
    """Every unit whose wages start by the current month's last week."""
    next_month = world.week - world.week % MONTH + MONTH
    paid: Counter[Arm] = Counter()
    for unit in (unit for force in forces_of(world, domain) for unit in force.units):
        if unit.wages_from is not None and unit.wages_from < next_month:
            paid[unit.arm] += unit.count
    return paid


def payroll(world: World, domain: DomainId) -> str:
    wages = world.tables(Country).wages
    return " + ".join(
        f"{n:,} {arm} × {gp(wages[arm])}" for arm, n in _in_pay(world, domain).items()
    )


def peacetime_wages(world: World, domain: DomainId) -> int:
    wages = world.tables(Country).wages
    return sum(count * wages[arm] for arm, count in _in_pay(world, domain).items())


def pay_wages(game: Game, domain: DomainId, bills: Iterable[Bill]) -> list[Line]:
    """Pay these and then old wages, as far as the cash goes. The rest becomes arrears."""
    old_debt, unpaid, lines = owed(game, domain, None), 0, []
    for label, amount, working, basis in (*bills, Bill("Wages in arrears", old_debt)):
        if amount:
            paid = min(amount, game.get(Treasury, domain).cash)
            unpaid += amount - paid
            note = f"of {gp(amount)} due" if paid < amount else working
            move_cash(game, domain, -paid, label, notes(note, basis))
            lines.append(Line(label, signed_gp(-paid), note))
    change = move_arrears(game, domain, None, unpaid - old_debt, "The month's wages")
    if change.amount > 0 and game.get(Domain, domain).players:
        title = f"{name_of(game, domain)} cannot pay its wages"
        game.tell(DM, Report(title, lines=[change.line()], tone="bad"))
    return lines


def pay_troops(game: Game, domain: DomainId) -> None:
    """The month's end of a domain that gets no statement to carry its wages."""
    before = game.get(Treasury, domain).cash
    bill = Bill(TROOPS_WAGES, peacetime_wages(game, domain), basis=payroll(game, domain))
    if not (lines := pay_wages(game, domain, [bill])):
        return
    lines.append(moved("treasury", before, game.get(Treasury, domain).cash))
    title = f"Wages of {name_of(game, domain)} for {month_name(game.week)}"
    if debt := list(wages_owed(game, domain)):
        text = "The troops go short. /domain deposit brings in coin, and /force disband ends wages."
        game.tell(court(domain), Report(title, text, [*lines, *debt], tone="bad"))
    else:
        game.tell(court(domain), Report(title, lines=lines))


def wages_owed(view: World, domain: DomainId) -> Iterator[Line]:
    if amount := owed(view, domain, None):
        yield Line(WAGES_OWED, gp(amount))


def wages_figure(world: World, domain: DomainId, amount: int, *rates: Line) -> Figure:
    return Figure(
        TROOPS_WAGES,
        amount,
        "Paid at the month's end for each unit that is in pay by then. A household draws none.",
        [Line("In pay", payroll(world, domain) or "nobody"), *rates],
        money=True,
    )


def wages_owed_figure(world: World, domain: DomainId) -> Figure:
    rule = "Wages that the treasury could not meet. They are paid after each month's own wages."
    return debt_figure(world, WAGES_OWED, rule, domain, None, arrears_figure(world, None))
