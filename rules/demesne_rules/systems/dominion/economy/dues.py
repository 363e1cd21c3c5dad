"""Salt tax up the chain of overlords, and the tithe beside it."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from graphlib import TopologicalSorter
from typing import NamedTuple

from pydantic import Field

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.model import CourtEntity
from demesne_rules.engine.money import gp
from demesne_rules.engine.world import HouseRules, World
from demesne_rules.realm.diplomacy.relations import are_enemies
from demesne_rules.realm.domains.domains import Domain, vassals_of
from demesne_rules.realm.money.arrears import Arrears, owed
from demesne_rules.realm.money.treasury import Treasury, move_services
from demesne_rules.systems.dominion.economy.income import (
    Assessment,
    Income,
    assess,
    income_of,
    scaled,
)
from demesne_rules.systems.dominion.tables import DominionTables
from demesne_rules.systems.dominion.vassals.lordship import Dues


class Streams(NamedTuple):
    """An amount in each of the two kinds."""

    services: int = 0
    cash: int = 0

    @property
    def total(self) -> int:
        return self.services + self.cash

    def share(self, part: Fraction | int) -> "Streams":
        above, below = part.as_integer_ratio()
        return Streams(self.services * above // below, self.cash * above // below)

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
    def all_income(self) -> int:
        return self.gross.total + sum(self.recovered.values())

    @property
    def services_left(self) -> int:
        return self.gross.services - self.salt_tax.services - self.tithe.services


class Tribute(CourtEntity, tag="dominion.tribute"):
    """All that a liege knows of the vassals' books."""

    received: dict[DomainId, Streams] = Field(default_factory=dict)
    """The salt tax that each last handed over."""
    withheld: tuple[DomainId, ...] = ()
    """Those who keep back this month's."""
    refusing: tuple[DomainId, ...] = ()
    """Those who have said that they will keep back the next."""

    @property
    def expected(self) -> dict[DomainId, Streams]:
        return {each: paid for each, paid in self.received.items() if each not in self.withheld}


def tribute_of(world: World, liege: DomainId) -> Tribute:
    return world.of(Tribute, liege)


def _keep(game: Game, tribute: Tribute) -> None:
    known = tribute.received or tribute.withheld or tribute.refusing
    game.set(Tribute, tribute.domain, tribute if known else None)


def note_dues(game: Game, vassal: DomainId, liege: DomainId, how: Dues) -> None:
    tribute = tribute_of(game, liege)
    refusing = set(tribute.refusing) - {vassal}
    if how is Dues.WITHHELD:
        refusing.add(vassal)
    _keep(game, tribute.with_(refusing=tuple(sorted(refusing))))


def note_tribute(game: Game, domain: DomainId, account: Account) -> None:
    """At the month's end. A vassal who withheld is remembered by what it paid before."""
    old, vassals = tribute_of(game, domain), vassals_of(game, domain)
    if not (vassals or game.find(Tribute, domain)):
        return
    paid = {each: sum_ for each, sum_ in account.received.items() if each not in old.withheld}
    received = {each: sum_ for each, sum_ in (old.received | paid).items() if each in vassals}
    refusing = tuple(each for each in old.refusing if each in vassals)
    withheld = tuple(v for v in vassals if v in refusing or are_enemies(game, domain, v))
    _keep(game, old.with_(received=received, withheld=withheld, refusing=refusing))


def expected_account(view: World, domain: DomainId) -> Account:
    """The month as the domain's own court can reckon it, with vassals paying as they last did."""
    known = view.seen_by(court(domain))
    return known.recall(_own_account, Assessment, Tribute, Arrears, HouseRules)


def _own_account(view: World) -> Account:
    domain = DomainId(view.viewer.key)
    return _account(view, domain, tribute_of(view, domain).expected, {})


def coin_after_dues(view: World, domain: DomainId) -> int:
    account = expected_account(view, domain)
    return account.gross.cash - account.salt_tax.cash - account.tithe.cash - account.repaid


def accounts(world: World, among: Iterable[DomainId] | None = None) -> dict[DomainId, Account]:
    """Every domain's month, from the lowest vassal up, or those of the realms of some.

    Where a vassal's books cannot be seen, as in a forecast, it pays what its liege expects.
    """
    domains = [d.id for d in world.all(Domain)] if among is None else _sharing_dues(world, among)
    vassals = {domain: _paying(world, domain) for domain in domains}
    done: dict[DomainId, Account] = {}
    for domain in TopologicalSorter(vassals).static_order():
        expected = tribute_of(world, domain).expected
        received = {v: paid for v, paid in expected.items() if world.find(Assessment, v) is None}
        received |= {vassal: done[vassal].salt_tax for vassal in vassals[domain]}
        recovered = {each: done[each].repaid for each in vassals[domain] if done[each].repaid}
        done[domain] = _account(world, domain, received, recovered)
    return done


def _paying(world: World, liege: DomainId) -> list[DomainId]:
    return [month.domain for month in world.where(Assessment, "liege", liege)]


def _sharing_dues(world: World, domains: Iterable[DomainId]) -> list[DomainId]:
    """They, and all to or from whom this month's salt tax passes, however indirectly."""
    found: set[DomainId] = set()
    unread = [*domains]
    while unread:
        if (month := world.find(Assessment, unread.pop())) and month.domain not in found:
            found.add(month.domain)
            unread += filter(None, (month.liege, *_paying(world, month.domain)))
    return sorted(found)


def _account(
    world: World,
    domain: DomainId,
    received: dict[DomainId, Streams],
    recovered: dict[DomainId, int],
) -> Account:
    tables, month = world.tables(DominionTables), world.get(Assessment, domain)
    income = income_of(world, domain)
    services, cash = income.standard, income.cash
    for streams in received.values():
        services, cash = services + streams.services, cash + streams.cash
    gross = Streams(services, cash)
    salt_rate = tables.salt_tax if month.liege else 0
    tithe_rate = tables.tithe if month.tithe else 0
    salt_tax, tithe = gross.share(salt_rate).less(month.troop_credit), gross.share(tithe_rate)
    extra = sum(recovered.values())
    withheld = 0
    if month.dues is Dues.WITHHELD:
        withheld, salt_tax, salt_rate = (
            salt_tax.total + scaled(extra, salt_rate),
            Streams(),
            0,
        )
    if not month.dues_in_kind:
        salt_tax = salt_tax.from_services(gross.services)
        tithe = tithe.from_services(gross.services - salt_tax.services)
    if extra:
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
            gross, dues = account.gross.services, account.gross.services - account.services_left
            working = f"{gp(gross)} in services − {gp(dues)} in dues"
            if month.granted:
                working += f" − {gp(month.granted)} already given"
            move_services(game, domain, more, "The month's services, after dues", working)
            game.put(month.with_(granted=account.services_left))


def take_back_services(game: Game, poorer: Iterable[DomainId], why: str) -> dict[DomainId, Change]:
    """Once a month's income has fallen. What a purse no longer holds is owed in coin."""
    changes = {}
    for domain, account in accounts(game, poorer).items():
        month = game.get(Assessment, domain)
        if (less := month.granted - account.services_left) > 0:
            taken = min(less, game.get(Treasury, domain).services)
            working = (
                f"the month's services fall from {gp(month.granted)} to {gp(account.services_left)}"
            )
            changes[domain] = move_services(game, domain, -taken, why, working)
            overspent = month.overspent + less - taken
            game.put(month.with_(granted=account.services_left, overspent=overspent))
    return changes


def open_month(game: Game) -> None:
    for domain in game.all(Domain):
        assess(game, domain.id)
    grant_services(game)
