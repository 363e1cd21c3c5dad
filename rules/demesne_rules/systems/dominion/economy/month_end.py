"""The month's end, as coin changes hands: income, dues, old dues, and then wages."""

from collections.abc import Iterator
from fractions import Fraction

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.money import gp, signed_gp
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.relations import is_at_war
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.military.wages import TROOPS_WAGES, Bill, pay_wages, payroll
from demesne_rules.realm.money.arrears import move_arrears
from demesne_rules.realm.money.treasury import Treasury, move_cash
from demesne_rules.systems.dominion.confidence.bands import percent
from demesne_rules.systems.dominion.economy.balances import Entry
from demesne_rules.systems.dominion.economy.dues import Account, Streams
from demesne_rules.systems.dominion.economy.income import Assessment
from demesne_rules.systems.dominion.economy.levies import war_rate
from demesne_rules.systems.dominion.economy.wages import steward_wage, troop_wages
from demesne_rules.systems.dominion.tables import DominionTables
from demesne_rules.systems.dominion.vassals.lordship import Dues

_LEAST_SHOWN = 0.0005
"""A smaller share would read as 0.0%."""


def settle_cash(game: Game, domain: DomainId, account: Account) -> list[Entry]:
    month, entries = game.get(Assessment, domain), []

    def book(why: str, amount: int, working: str = "", basis: str = "") -> None:
        """The ledger adds the `basis`, which on a statement is plain from the lines above."""
        move_cash(game, domain, amount, why, "; ".join(filter(None, (working, basis))))
        entries.append(Entry(why, amount, working))

    book("Resources", account.income.resource, resource_working(month))
    book("Tax", account.income.tax, per_family(month, month.tax_rate, month.tax_factor))
    for vassal, amount in account.recovered.items():
        book(f"Arrears from {name_of(game, vassal)}", amount)
    for why, streams, working in dues_of(game, domain, account):
        basis = f"on {gp(account.gross.cash)} of cash income" if streams.cash < 0 else ""
        book(why, streams.cash, working, basis)
    if month.liege is not None and account.repaid:
        book(f"Arrears to {name_of(game, month.liege)}", -account.repaid)
        move_arrears(game, domain, month.liege, -account.repaid, "Paid at the month's end")
    if account.withheld:
        move_arrears(game, domain, month.liege, account.withheld, "Salt tax withheld")
    if month.overspent:
        paid = min(month.overspent, game.get(Treasury, domain).cash)
        book("Services overspent", -paid, "spent before levies or a siege cut them")
    return [*entries, *_pay_wages(game, domain)]


def _pay_wages(game: Game, domain: DomainId) -> list[Entry]:
    troops, at_war = wage_bill(game, domain)
    basis, rate = payroll(game, domain), war_rate(game, domain)
    if basis and rate != 1:
        basis += f", all × {rate}"
    bills = (
        Bill("Steward's wage", steward_wage(game, domain)),
        Bill(TROOPS_WAGES, troops, "at war rates" if at_war else "", basis),
    )
    return [Entry(paid.why, paid.amount, note) for paid, note in pay_wages(game, domain, bills)]


def wage_bill(world: World, domain: DomainId) -> tuple[int, bool]:
    """What the troops are due at the month's end, and whether that is at war rates."""
    month = world.get(Assessment, domain)
    at_war = month.at_war or is_at_war(world, domain)
    # Troops that stood in for salt tax are paid for the whole month, even if since dismissed.
    return max(troop_wages(world, domain, at_war), month.troop_credit), at_war


def dues_of(world: World, domain: DomainId, account: Account) -> Iterator[tuple[str, Streams, str]]:
    """Each due received or paid, with its working."""
    tables, month = world.tables(DominionTables), world.get(Assessment, domain)
    for vassal, streams in account.received.items():
        theirs = world.find(Assessment, vassal)
        note = _DUES_NOTES[theirs.dues] if theirs else "as last month"
        yield f"Salt tax from {name_of(world, vassal)}", streams, note
    if month.liege is not None:
        paid = Streams(-account.salt_tax.services, -account.salt_tax.cash)
        yield (
            "Salt tax",
            paid,
            ", ".join(filter(None, (percent(tables.salt_tax), _DUES_NOTES[month.dues]))),
        )
    paid = Streams(-account.tithe.services, -account.tithe.cash)
    yield "Tithe", paid, percent(tables.tithe) if month.tithe else "withheld"


_DUES_NOTES = {Dues.COIN: "", Dues.TROOPS: "less troops' wages", Dues.WITHHELD: "withheld"}


def _families(share: Fraction) -> str:
    """The books keep the exact share."""
    return f"{share.numerator:,}" if share.denominator == 1 else f"about {max(1, round(share)):,}"


def per_family(month: Assessment, rate: int, factor: Fraction) -> str:
    note = f"; {month.in_revolt:,} in revolt pay half" if month.in_revolt else ""
    if month.besieged:
        note += f"; less {_families(month.besieged)} families' worth for weeks under siege"
    if month.lost_to_lairs:
        note += f"; lairs take what {_families(month.lost_to_lairs)} would pay"
    return (
        f"{month.paying + month.in_revolt:,} families × {gp(rate)}{_factors(month, factor)}{note}"
    )


def resource_working(month: Assessment) -> str:
    terms = [f"{n:,} families × {gp(rate)}" for rate, n in month.by_yield.items() if rate and n]
    terms += [
        f"{n:,} families in revolt × half of {gp(rate)}"
        for rate, n in month.risen.items()
        if rate and n
    ]
    working = " + ".join(terms) or "none"
    if month.yield_lost_to_lairs:
        working += f", {signed_gp(-month.yield_lost_to_lairs)} for lairs"
    if month.yield_lost_to_sieges:
        working += f", {signed_gp(-month.yield_lost_to_sieges)} for weeks under siege"
    if month.milled:
        working += f", {signed_gp(month.milled)} from mills and other works"
    if month.swing:
        working += f", {signed_gp(month.swing)} from the market"
    factors = _factors(month, month.factor)
    return working + (f", all{factors}" if factors.startswith(" ×") and len(terms) > 1 else factors)


def _factors(month: Assessment, factor: Fraction) -> str:
    cause = "by force" if month.forced else "for confidence"
    band = "" if factor == 1 else f" × {percent(factor)} {cause}"
    if month.at_work == 1 or not month.shares:
        return band
    away = float(1 - month.at_work)
    share = f"{away:.1%}" if away >= _LEAST_SHOWN else "the few who are"
    return f"{band}, less {share} under arms"
