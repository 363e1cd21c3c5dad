"""The month's end for each domain, and the itemised statement that its ruler gets."""

from collections.abc import Sequence

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.money import GP, gp
from demesne_rules.realm.domains.domains import Domain, gain_xp
from demesne_rules.realm.land.hexes import hexes_of
from demesne_rules.realm.military.wages import pay_troops
from demesne_rules.realm.money.arrears import Arrears
from demesne_rules.realm.money.treasury import Treasury, move_services
from demesne_rules.systems.dominion.confidence.checks import check_if_troubled
from demesne_rules.systems.dominion.confidence.score import (
    Confidence,
    band_of,
    shift,
    since_the_statement,
)
from demesne_rules.systems.dominion.economy.arrears import debts_of
from demesne_rules.systems.dominion.economy.balances import Balance, Entry, LastStatement
from demesne_rules.systems.dominion.economy.dues import Account, accounts, note_tribute
from demesne_rules.systems.dominion.economy.government import judge_the_month
from demesne_rules.systems.dominion.economy.growth import grow
from demesne_rules.systems.dominion.economy.income import Assessment
from demesne_rules.systems.dominion.economy.month_end import dues_of, per_family, settle_cash
from demesne_rules.systems.dominion.settings import DominionSettings
from demesne_rules.systems.dominion.tables import Band, DominionTables


class Statement(DomainFact):
    """Each balance opens where the last statement closed, whatever has happened in between.

    Its `changes` are only the month's end's own, among them the XP and the growth.
    """

    cash: Balance
    services: Balance
    confidence: Balance
    growth: Sequence[Entry]
    """In people, by region."""
    debts: Sequence[Arrears]
    band: Band


def keep_the_books(game: Game) -> None:
    """All coin moves first, so that a liege's statement shows what the vassals still owe.

    A domain with neither land nor income has no statement, and no steward to pay.
    """
    ledger, months, settled = game.trail.ledger, accounts(game), {}
    for each, account in months.items():
        start = len(ledger)
        if account.all_income or hexes_of(game, each):
            settled[each] = settle_cash(game, each, account), ledger[start:]
        else:
            pay_troops(game, each)
    for domain in (each.id for each in game.all(Domain)):
        note_tribute(game, domain, months[domain])
        if domain not in settled:
            continue
        account, (entries, paid), start = months[domain], settled[domain], len(ledger)
        working = f"1 for each gp of {gp(account.income.cash)} in resources and tax"
        gain_xp(game, domain, account.income.cash // GP, "The month's income", working)
        statement = Statement(
            domain,
            cash=_cash(game, domain, entries),
            services=_settle_services(game, domain, account),
            growth=grow(game, domain),
            confidence=_settle_confidence(game, domain, account),
            debts=debts_of(game, domain),
            band=band_of(game, domain),
            changes=[*paid, *ledger[start:]],
        )
        note_closing(game, domain)
        game.tell(court(domain), statement)
        check_if_troubled(game, domain)


def note_closing(game: Game, domain: DomainId) -> None:
    treasury = game.get(Treasury, domain)
    game.put(LastStatement(domain=domain, cash=treasury.cash, services=treasury.services))


def _cash(game: Game, domain: DomainId, entries: list[Entry]) -> Balance:
    opening, closing = game.get(LastStatement, domain).cash, game.get(Treasury, domain).cash
    if earlier := closing - opening - sum(entry.amount for entry in entries):
        entries = [Entry("During the month", earlier, "itemised in the ledger"), *entries]
    return Balance(opening, entries, closing)


def _settle_services(game: Game, domain: DomainId, account: Account) -> Balance:
    month, rate = game.get(Assessment, domain), game.tables(DominionTables).standard_income
    entries = [Entry("Standard", account.income.standard, per_family(month, rate, month.factor))]
    for why, streams, working in dues_of(game, domain, account):
        entries.append(Entry(why, streams.services, working))
    if month.overspent:
        entries.append(Entry("Made up in coin", month.overspent))
    opening, unspent = game.get(LastStatement, domain).services, game.get(Treasury, domain).services
    if other := unspent - opening - sum(entry.amount for entry in entries):
        entries.append(Entry("Spent or lost" if other < 0 else "Other gains", other))
    if game.one(DominionSettings).services_expire:
        lapsed = move_services(game, domain, -unspent, "Unspent at the month's end")
        entries.append(Entry("Unspent", lapsed.amount, "services cannot be saved"))
    return Balance(opening, entries, game.get(Treasury, domain).services)


def _settle_confidence(game: Game, domain: DomainId, account: Account) -> Balance:
    judge_the_month(game, domain, account)
    band = band_of(game, domain)
    troubled = game.get(Confidence, domain).score < game.tables(DominionTables).trouble
    if band.monthly_loss and troubled:
        shift(game, domain, -band.monthly_loss, f"Another {band.name} month")
    balance = since_the_statement(game, domain)
    game.put(game.get(Confidence, domain).with_(items=()))
    return balance
