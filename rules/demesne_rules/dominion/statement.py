"""The month's end: money changes hands, people arrive, and the ruler gets an itemised statement."""

from collections.abc import Iterator
from fractions import Fraction

from demesne_rules.core.audience import court
from demesne_rules.core.calendar import month_name
from demesne_rules.core.domains import Domain, gain_xp
from demesne_rules.core.game import Game
from demesne_rules.core.ledger import moved
from demesne_rules.core.money import gp, signed_gp
from demesne_rules.core.reports import Line, Report, Section
from demesne_rules.core.treasury import Treasury, move_cash, move_services
from demesne_rules.core.world import World
from demesne_rules.dominion.checks import check_if_troubled, close_month
from demesne_rules.dominion.growth import grow
from demesne_rules.dominion.income import Account, Assessment, Streams, accounts, percent
from demesne_rules.dominion.tables import DominionTables


def keep_the_books(game: Game) -> None:
    months = accounts(game)
    for domain in game.all(Domain):
        account = months[domain.id]
        cash = Section("Cash", list(_settle_cash(game, domain, account)))
        services = Section("Services", list(_settle_services(game, domain, account)))
        xp = gain_xp(game, domain.id, (account.resource + account.tax) // 100, "The month's income")
        people = [
            xp.line("1 for each gp of resources and tax"),
            *grow(game, domain.id),
            *close_month(game, domain.id),
        ]
        title = f"Statement of {domain.name} for {month_name(game.week)}"
        sections = [cash, services, Section("Ruler and people", people)]
        game.tell(court(domain.id), Report(title, sections=sections))
        check_if_troubled(game, domain)


def _settle_cash(game: Game, domain: Domain, account: Account) -> Iterator[Line]:
    month = game.get(Assessment, domain.id)
    opening = game.get(Treasury, domain.id).cash
    items = [
        ("Resources", account.resource, _resource_working(month)),
        ("Tax", account.tax, _per_family(month, month.tax_rate, month.tax_factor)),
        *((label, streams.cash, working) for label, streams, working in _dues(game, account)),
    ]
    for label, amount, working in items:
        move_cash(game, domain.id, amount, label)
        yield Line(label, signed_gp(amount), working)
    yield moved("treasury", opening, game.get(Treasury, domain.id).cash)


def _settle_services(game: Game, domain: Domain, account: Account) -> Iterator[Line]:
    month = game.get(Assessment, domain.id)
    rate = game.tables(DominionTables).standard_income
    yield Line("Standard", signed_gp(account.standard), _per_family(month, rate, month.factor))
    for label, streams, working in _dues(game, account):
        yield Line(label, signed_gp(streams.services), working)
    unspent = game.get(Treasury, domain.id).services
    move_services(game, domain.id, -unspent, "Unspent at the month's end")
    if spent := month.granted - unspent:
        yield Line("Spent", gp(-spent))
    yield Line("Unspent", gp(unspent), "services cannot be saved")


def _dues(world: World, account: Account) -> Iterator[tuple[str, Streams, str]]:
    tables = world.tables(DominionTables)
    for vassal, streams in account.received.items():
        yield f"Salt tax from {world.get(Domain, vassal).name}", streams, ""
    for label, paid, rate in (
        ("Salt tax", account.salt_tax, tables.salt_tax),
        ("Tithe", account.tithe, tables.tithe),
    ):
        if any(paid):
            yield label, Streams(-paid.services, -paid.cash), percent(rate)


def _per_family(month: Assessment, rate: int, factor: Fraction) -> str:
    rebels = sum(month.families.values()) - month.paying
    note = f"; {rebels:,} in revolt pay nothing" if rebels else ""
    return f"{month.paying:,} families × {gp(rate)}{_times(factor)}{note}"


def _resource_working(month: Assessment) -> str:
    if month.paying and month.resource_yield % month.paying == 0:
        return _per_family(month, month.resource_yield // month.paying, month.factor)
    return f"{gp(month.resource_yield)} from all regions{_times(month.factor)}"


def _times(factor: Fraction) -> str:
    return "" if factor == 1 else f" × {percent(factor)} for confidence"
