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
from demesne_rules.dominion.income import Assessment, Income, assess, income_of, scaled
from demesne_rules.dominion.lordship import Dues
from demesne_rules.dominion.settings import DominionSettings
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
    salt_tax_due: int
    salt_tax: Streams
    """What is handed over: less than is due where troops stand in for it or it is withheld."""
    tithe: Streams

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
        received = {vassal: done[vassal].salt_tax for vassal in vassals[domain]}
        done[domain] = _account(world, domain, received)
    return done


def _account(world: World, domain: DomainId, received: dict[DomainId, Streams]) -> Account:
    tables, month = world.tables(DominionTables), world.get(Assessment, domain)
    income = income_of(world, domain)
    gross = Streams(
        income.standard + sum(streams.services for streams in received.values()),
        income.cash + sum(streams.cash for streams in received.values()),
    )
    due = gross.share(tables.salt_tax) if month.liege else Streams()
    salt_tax = Streams() if month.dues is Dues.WITHHELD else due.less(month.troop_credit)
    tithe = gross.share(tables.tithe) if month.tithe else Streams()
    if not world.one(DominionSettings).dues_in_kind:
        salt_tax = salt_tax.from_services(gross.services)
        tithe = tithe.from_services(gross.services - salt_tax.services)
    return Account(income, received, gross, due.total, salt_tax, tithe)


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
