"""A month's income, fixed on its first day, and the dues that are taken from it."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from demesne_rules.core.audience import DomainId
from demesne_rules.core.country import Country
from demesne_rules.core.domains import Domain
from demesne_rules.core.game import Game
from demesne_rules.core.land import RegionId, families_in, regions_of
from demesne_rules.core.model import CourtEntity
from demesne_rules.core.treasury import Treasury, move_services
from demesne_rules.core.world import World
from demesne_rules.dominion.confidence import band_of
from demesne_rules.dominion.settings import DominionSettings
from demesne_rules.dominion.tables import DominionTables
from demesne_rules.dominion.titles import Lordship, lieges_of


class Assessment(CourtEntity, tag="dominion.assessment"):
    """The month's opening figures. Whatever changes later counts from next month."""

    families: dict[RegionId, int]
    paying: int
    """The families outside regions in revolt."""
    resource_yield: int
    tax_rate: int
    factor: Fraction
    tax_factor: Fraction
    granted: int = 0
    """The services, after dues, that have been put into the purse."""


class Streams(NamedTuple):
    """An amount in each of the two kinds."""

    services: int = 0
    cash: int = 0

    def plus(self, other: "Streams") -> "Streams":
        return Streams(self.services + other.services, self.cash + other.cash)

    def share(self, part: Fraction) -> "Streams":
        return Streams(scaled(self.services, part), scaled(self.cash, part))


@dataclass(frozen=True)
class Account:
    standard: int
    resource: int
    tax: int
    received: dict[DomainId, Streams]
    salt_tax: Streams
    tithe: Streams

    @property
    def services_left(self) -> int:
        received = sum(streams.services for streams in self.received.values())
        return self.standard + received - self.salt_tax.services - self.tithe.services

    @property
    def cash_left(self) -> int:
        received = sum(streams.cash for streams in self.received.values())
        return self.resource + self.tax + received - self.salt_tax.cash - self.tithe.cash


def scaled(copper: int, part: Fraction) -> int:
    return copper * part.numerator // part.denominator


def percent(part: Fraction) -> str:
    return f"{part * 100}%" if (part * 100).denominator == 1 else str(part)


def assess(game: Game, domain: DomainId) -> None:
    """Fix the month's figures, and how much of the treasury it may spend."""
    regions = regions_of(game, domain)
    families = {region.id: families_in(game, region, domain) for region in regions}
    calm = [region for region in regions if not region.rebels]
    yields = game.tables(Country).resource_yield
    band = band_of(game, domain)
    afield = band.afield if len(calm) < len(regions) else None
    game.put(
        Assessment(
            domain=domain,
            families=families,
            paying=sum(families[region.id] for region in calm),
            resource_yield=sum(
                families[region.id] * yields[resource.kind]
                for region in calm
                for resource in region.resources
            ),
            tax_rate=game.tables(DominionTables).normal_tax,
            factor=band.income if afield is None else afield,
            tax_factor=band.tax,
        )
    )
    treasury = game.get(Treasury, domain)
    spendable = treasury.cash * game.one(DominionSettings).spendable_percent // 100
    game.put(treasury.with_(reserved=treasury.cash - spendable))


def accounts(world: World) -> dict[DomainId, Account]:
    """Every domain's month. Salt tax is worked from the lowest vassal up."""
    tables = world.tables(DominionTables)
    done: dict[DomainId, Account] = {}
    for domain in sorted(world.all(Domain), key=lambda d: -len(lieges_of(world, d.id))):
        month = world.get(Assessment, domain.id)
        standard = scaled(month.paying * tables.standard_income, month.factor)
        resource = scaled(month.resource_yield, month.factor)
        tax = scaled(month.paying * month.tax_rate, month.tax_factor)
        vassals = world.where(Lordship, "overlord", domain.id)
        received = {vassal.domain: done[vassal.domain].salt_tax for vassal in vassals}
        gross = Streams(standard, resource + tax)
        for streams in received.values():
            gross = gross.plus(streams)
        sworn = world.get(Lordship, domain.id).overlord is not None
        salt_tax = gross.share(tables.salt_tax) if sworn else Streams()
        done[domain.id] = Account(
            standard, resource, tax, received, salt_tax, gross.share(tables.tithe)
        )
    return done


def grant_services(game: Game) -> None:
    """Top each purse up to the month's services after dues, which may be spent from its start."""
    for domain, account in accounts(game).items():
        month = game.get(Assessment, domain)
        if more := account.services_left - month.granted:
            move_services(game, domain, more, "The month's services, after dues")
            game.put(month.with_(granted=account.services_left))


def open_month(game: Game) -> None:
    for domain in game.all(Domain):
        assess(game, domain.id)
    grant_services(game)
