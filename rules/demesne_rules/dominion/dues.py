"""Salt tax up the chain of overlords, and the tithe beside it."""

from dataclasses import dataclass
from fractions import Fraction
from graphlib import TopologicalSorter
from typing import NamedTuple

from demesne_rules.core.audience import DomainId
from demesne_rules.core.domains import Domain
from demesne_rules.core.game import Game
from demesne_rules.core.treasury import move_services
from demesne_rules.core.world import World
from demesne_rules.dominion.arrears import owed
from demesne_rules.dominion.income import Assessment, Income, assess, income_of, scaled
from demesne_rules.dominion.lordship import Dues
from demesne_rules.dominion.tables import DominionTables


class Streams(NamedTuple):
    """An amount in each of the two kinds."""

    services: int = 0
    cash: int = 0

    @property
    def total(self) -> int:
        return self.services + self.cash

    def share(self, part: Fraction) -> "Streams":
        return Streams(scaled(self.services, part), scaled(self.cash, part))

    def less(self, credit: int) -> "Streams":
        """With the credit taken from its cash first."""
        cash = max(0, self.cash - credit)
        return Streams(max(0, self.total - credit) - cash, cash)

    def from_services(self, most: int) -> "Streams":
        """The same total, with as much of it in services as there are."""
        services = min(self.total, most)
        return Streams(services, self.total - services)


@dataclass(frozen=True)
class Account:
    income: Income
    received: dict[DomainId, Streams]
    gross: Streams
    withheld: int
    salt_tax: Streams
    """What is handed over: less than is due where troops stand in for it or it is withheld."""
    tithe: Streams
    recovered: dict[DomainId, int]
    """Arrears that vassals pay off. They bear dues like any other salt tax."""
    repaid: int

    @property
    def services_left(self) -> int:
        return self.gross.services - self.salt_tax.services - self.tithe.services


def accounts(world: World) -> dict[DomainId, Account]:
    """Every domain's month, from the lowest vassal up."""
    vassals = {
        domain.id: [month.domain for month in world.where(Assessment, "liege", domain.id)]
        for domain in world.all(Domain)
    }
    done: dict[DomainId, Account] = {}
    for domain in TopologicalSorter(vassals).static_order():
        done[domain] = _account(world, domain, {vassal: done[vassal] for vassal in vassals[domain]})
    return done


def _account(world: World, domain: DomainId, vassals: dict[DomainId, Account]) -> Account:
    tables, month = world.tables(DominionTables), world.get(Assessment, domain)
    income = income_of(world, domain)
    received = {vassal: account.salt_tax for vassal, account in vassals.items()}
    recovered = {vassal: account.repaid for vassal, account in vassals.items() if account.repaid}
    gross = Streams(
        income.standard + sum(streams.services for streams in received.values()),
        income.cash + sum(streams.cash for streams in received.values()),
    )
    salt_rate = tables.salt_tax if month.liege else Fraction(0)
    tithe_rate = tables.tithe if month.tithe else Fraction(0)
    salt_tax, tithe = gross.share(salt_rate).less(month.troop_credit), gross.share(tithe_rate)
    extra = sum(recovered.values())
    withheld = 0
    if month.dues is Dues.WITHHELD:
        withheld, salt_tax, salt_rate = (
            salt_tax.total + scaled(extra, salt_rate),
            Streams(),
            Fraction(0),
        )
    if not month.dues_in_kind:
        salt_tax = salt_tax.from_services(gross.services)
        tithe = tithe.from_services(gross.services - salt_tax.services)
    # Arrears can change within the month, so their dues must leave its services as they were.
    salt_tax = salt_tax._replace(cash=salt_tax.cash + scaled(extra, salt_rate))
    tithe = tithe._replace(cash=tithe.cash + scaled(extra, tithe_rate))
    owing = owed(world, domain, month.liege) if salt_rate else 0
    repaid = min(owing, gross.cash + extra - salt_tax.cash - tithe.cash)
    return Account(income, received, gross, withheld, salt_tax, tithe, recovered, repaid)


def grant_services(game: Game) -> None:
    """Top each purse up to the month's services after dues, which may be spent from its start."""
    for domain, account in accounts(game).items():
        month = game.get(Assessment, domain)
        if (more := account.services_left - month.granted) > 0:
            move_services(game, domain, more, "The month's services, after dues")
            game.put(month.with_(granted=account.services_left))


def open_month(game: Game) -> None:
    for domain in game.all(Domain):
        assess(game, domain.id)
    grant_services(game)
