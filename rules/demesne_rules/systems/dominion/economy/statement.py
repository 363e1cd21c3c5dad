"""The month's end for each domain, and the itemised statement that its ruler gets."""

from collections.abc import Callable, Iterator

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.calendar import month_name
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import moved
from demesne_rules.engine.money import GP, gp, signed_gp
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.text import signed
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, gain_xp
from demesne_rules.realm.land.hexes import hexes_of
from demesne_rules.realm.money.arrears import owed
from demesne_rules.realm.money.treasury import Treasury, move_services
from demesne_rules.realm.views.military.wages import wages_owed
from demesne_rules.systems.dominion.confidence.checks import check_if_troubled
from demesne_rules.systems.dominion.confidence.score import (
    Confidence,
    band_of,
    clear_items,
    itemised,
    shift,
)
from demesne_rules.systems.dominion.economy.arrears import arrears_lines
from demesne_rules.systems.dominion.economy.dues import Account, accounts, note_tribute
from demesne_rules.systems.dominion.economy.government import judge_the_month
from demesne_rules.systems.dominion.economy.growth import grow
from demesne_rules.systems.dominion.economy.income import Assessment
from demesne_rules.systems.dominion.economy.month_end import Settlement, dues_lines, per_family
from demesne_rules.systems.dominion.settings import DominionSettings
from demesne_rules.systems.dominion.tables import DominionTables
from demesne_rules.systems.dominion.vassals.lordship import address


def keep_the_books(game: Game) -> None:
    close_books(game, accounts(game))


def close_books(game: Game, months: dict[DomainId, Account]) -> None:
    before = {domain: game.get(Treasury, domain).cash for domain in months}
    settlement = Settlement(game, months)
    for domain in game.all(Domain):
        account = months[domain.id]
        idle = not any(account.gross) and game.get(Treasury, domain.id).cash == before[domain.id]
        if idle and not hexes_of(game, domain.id):
            continue
        note_tribute(game, domain.id, account)
        working = f"1 for each gp of {gp(account.income.cash)} in resources and tax"
        xp = gain_xp(game, domain.id, account.income.cash // GP, "The month's income", working)
        earned = [xp.line("resources and tax")] * bool(xp.amount)
        sections = [
            Section("Cash", _cash(game, domain.id, before[domain.id], settlement.lines[domain.id])),
            Section("Services", list(_settle_services(game, domain.id, account))),
            Section("Arrears", [*wages_owed(game, domain.id), *arrears_lines(game, domain.id)]),
            Section("Ruler and people", [*earned, *grow(game, domain.id)]),
            Section("Confidence", _settle_confidence(game, domain.id, account)),
        ]
        title = f"Statement of {domain.name} for {month_name(game.week)}"
        game.tell(court(domain.id), Report(title, _news(game, domain.id), sections=sections))
        check_if_troubled(game, domain.id)


def _news(world: World, domain: DomainId) -> str:
    """The month in a line, which is all that the inbox shows of it."""
    month, cash = world.get(Assessment, domain), world.get(Treasury, domain).cash
    score, wages = world.get(Confidence, domain).score, owed(world, domain, None)
    news = [
        f"the treasury {_course(month.opening_cash, cash, gp)}.",
        f"Wages of {gp(wages)} are unpaid." * bool(wages),
        f"Confidence {_course(month.opening_score, score, str)}.",
        "Nobody will pay unless you /collect by force." * (not band_of(world, domain).income),
    ]
    return f"{address(world, domain)}, {' '.join(filter(None, news))}"


def _course(before: int, after: int, shown: Callable[[int], str]) -> str:
    if before == after:
        return f"stays at {shown(after)}"
    way = "rose" if after > before else "fell"
    return f"{way} by {shown(abs(after - before))} to {shown(after)}"


def _cash(game: Game, domain: DomainId, before: int, lines: list[Line]) -> list[Line]:
    opening = game.get(Assessment, domain).opening_cash
    if before != opening:
        lines = [
            Line("During the month", signed_gp(before - opening), "see /domain ledger"),
            *lines,
        ]
    return [*lines, moved("treasury", opening, game.get(Treasury, domain).cash)]


def _settle_services(game: Game, domain: DomainId, account: Account) -> Iterator[Line]:
    month = game.get(Assessment, domain)
    if month.opening_services:
        yield Line("Carried over", signed_gp(month.opening_services))
    rate = game.tables(DominionTables).standard_income
    yield Line(
        "Standard", signed_gp(account.income.standard), per_family(month, rate, month.factor)
    )
    for label, streams, working in dues_lines(game, domain, account):
        yield Line(label, signed_gp(streams.services), working)
    unspent = game.get(Treasury, domain).services
    if month.overspent:
        yield Line("Made up in coin", signed_gp(month.overspent))
    if spent := month.opening_services + account.services_left + month.overspent - unspent:
        yield Line("Spent or lost", signed_gp(-spent))
    if game.one(DominionSettings).services_expire:
        move_services(game, domain, -unspent, "Unspent at the month's end")
        yield Line("Unspent", gp(unspent), "services cannot be saved")
    else:
        yield Line("Unspent", gp(unspent), "carried over")


def _settle_confidence(game: Game, domain: DomainId, account: Account) -> list[Line]:
    judge_the_month(game, domain, account)
    lines = itemised(game, domain)
    clear_items(game, domain)
    band = band_of(game, domain)
    if (
        band.monthly_loss
        and game.get(Confidence, domain).score < game.tables(DominionTables).trouble
    ):
        why = f"Another {band.name} month"
        shift(game, domain, -band.monthly_loss, why)
        lines.append(Line(why, signed(-band.monthly_loss)))
    return [*lines, Line("Score", str(game.get(Confidence, domain).score))] if lines else []
