"""Wages, which fall due at each month's end under any rules."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from math import prod
from typing import NamedTuple

from demesne_rules.engine.audience import DM, DomainId, court
from demesne_rules.engine.calendar import MONTH
from demesne_rules.engine.facts import DomainFact, Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.money import gp
from demesne_rules.engine.system import Slot
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.country import Country
from demesne_rules.realm.land.hexes import share_out
from demesne_rules.realm.military.combat.reckoning import DICE
from demesne_rules.realm.military.combat.tables import WarTables
from demesne_rules.realm.military.forces import Arm, Force, Unit, forces_of, heads, in_order, reform
from demesne_rules.realm.military.morale import Check, desertion, move_morale
from demesne_rules.realm.military.tables import monthly_wage
from demesne_rules.realm.money.arrears import move_arrears, owed
from demesne_rules.realm.money.treasury import Treasury, move_cash

TROOPS_WAGES = "Troops' wages"


WAGE_RATE = Slot[Callable[[World, DomainId], int]]()
"""What a system multiplies a domain's wages by."""


class Bill(NamedTuple):
    label: str
    amount: int
    working: str = ""
    basis: str = ""
    """What the ledger adds to the working."""


class PaidBill(NamedTuple):
    change: Change
    """Its `why` is the bill's label."""
    note: str
    """The bill's working, or what was due if it could not be met."""


class WagesPaid(DomainFact):
    bills: Sequence[PaidBill]
    owed: int


class WagesMissed(DomainFact):
    """For the DM."""


class WentUnpaid(Fact):
    force: Force
    check: Check
    deserters: int


def _in_pay(world: World, units: Iterable[Unit]) -> list[Unit]:
    """Those whose wages start by the current month's last week."""
    next_month = (world.week // MONTH + 1) * MONTH
    return [unit for unit in units if unit.wages_from is not None and unit.wages_from < next_month]


def _serving(world: World, domain: DomainId) -> list[Unit]:
    return _in_pay(world, [unit for force in forces_of(world, domain) for unit in force.units])


def payroll(world: World, domain: DomainId) -> str:
    wages, paid = world.tables(Country).wages, Counter[Arm]()
    for unit in _serving(world, domain):
        paid[unit.arm] += unit.count
    terms = [f"{n:,} {arm} × {gp(wages[arm])}" for arm, n in paid.items()]
    if back_pay := world.get(Treasury, domain).back_pay:
        terms.append(f"{gp(back_pay)} for troops dismissed this month")
    return " + ".join(terms)


def peacetime_wages(world: World, domain: DomainId) -> int:
    return monthly_wage(world, _serving(world, domain)) + world.get(Treasury, domain).back_pay


def wage_rate(world: World, domain: DomainId) -> int:
    return prod(rate(world, domain) for rate in world.provided(WAGE_RATE))


def wages_of(world: World, domain: DomainId, units: Iterable[Unit]) -> int:
    """What they draw each month once they are in pay, at today's rate."""
    paid = (unit for unit in units if unit.wages_from is not None)
    return monthly_wage(world, paid) * wage_rate(world, domain)


def owe_back_pay(game: Game, domain: DomainId, dismissed: Iterable[Unit]) -> int:
    """Troops who served any week of a month are owed all of it. Returns that, at today's rate."""
    wages = monthly_wage(game, _in_pay(game, dismissed)) if game.week % MONTH else 0
    treasury = game.get(Treasury, domain)
    game.put(treasury.with_(back_pay=treasury.back_pay + wages))
    return wages * wage_rate(game, domain)


def pay_wages(game: Game, domain: DomainId, bills: Iterable[Bill]) -> list[PaidBill]:
    """Pay these and then old wages, as far as the cash goes. The rest becomes arrears."""
    old_debt, unpaid, settled, troops_short = owed(game, domain, None), 0, [], False
    for label, amount, working, basis in (*bills, Bill("Wages in arrears", old_debt)):
        if amount:
            paid = min(amount, game.get(Treasury, domain).cash)
            unpaid += amount - paid
            troops_short |= label == TROOPS_WAGES and paid < amount
            note = f"of {gp(amount)} due" if paid < amount else working
            change = move_cash(game, domain, -paid, label, "; ".join(filter(None, (note, basis))))
            settled.append(PaidBill(change, note))
    for force in forces_of(game, domain):
        if force.unpaid != (short := troops_short and bool(_in_pay(game, force.units))):
            game.put(force.with_(unpaid=short))
    if (treasury := game.get(Treasury, domain)).back_pay:
        game.put(treasury.with_(back_pay=0))
    debt = move_arrears(game, domain, None, unpaid - old_debt, "The month's wages")
    if debt.amount > 0 and game.get(Domain, domain).players:
        game.tell(DM, WagesMissed(domain, changes=[debt]))
    return settled


def pay_troops(game: Game, domain: DomainId) -> None:
    """The month's end of a domain that gets no statement to carry its wages."""
    due = peacetime_wages(game, domain) * wage_rate(game, domain)
    bills = pay_wages(game, domain, [Bill(TROOPS_WAGES, due, basis=payroll(game, domain))])
    changes = [bill.change for bill in bills]
    if due or any(change.amount for change in changes):
        game.tell(
            court(domain), WagesPaid(domain, bills, owed(game, domain, None), changes=changes)
        )


def try_the_unpaid(game: Game) -> None:
    """Once a month's wages are settled. Only those who draw wages desert for want of them."""
    cost = game.tables(WarTables).morale.unpaid_month
    for force in in_order(force for force in game.all(Force) if force.unpaid):
        start = len(game.trail.ledger)
        move_morale(game, force, -cost, "An unpaid month")
        force = game.get(Force, force.id)
        roll = game.roll(DICE, "war.unpaid_check", f"{force.domain} {force.name}")
        check, waged = desertion(game, roll, force.morale), _in_pay(game, force.units)
        if deserters := check.deserters(heads(waged)):
            gone = share_out(deserters, [u.count if u in waged else 0 for u in force.units])
            left = (u.with_(count=u.count - n) for u, n in zip(force.units, gone, strict=True))
            units = tuple(unit for unit in left if unit.count)
            working = f"{check.percent}% of {heads(waged):,}"
            reform(game, force.with_(units=units), "Deserted for want of pay", working)
        changes = game.trail.ledger[start:]
        fact = WentUnpaid(force, check, deserters, place=force.hex, changes=changes, rolls=[roll])
        game.tell(court(force.domain), fact)
