"""A month's income, which is fixed on its first day."""

from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

from pydantic import Field

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import CourtEntity
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.relations import are_enemies, is_at_war
from demesne_rules.realm.domains.domains import overlord_of
from demesne_rules.realm.land.country import Country
from demesne_rules.realm.land.hexes import (
    FAMILY,
    PAID_IN_REVOLT,
    RegionId,
    ResourceKind,
    families_in,
    families_of,
    hexes_of,
    regions_of,
)
from demesne_rules.realm.military.forces import levied
from demesne_rules.realm.money.treasury import Treasury
from demesne_rules.realm.projects.works import added_percents
from demesne_rules.systems.dominion.confidence.bands import militia_afield
from demesne_rules.systems.dominion.confidence.score import band_of
from demesne_rules.systems.dominion.economy.wages import troop_wages
from demesne_rules.systems.dominion.settings import DominionSettings
from demesne_rules.systems.dominion.tables import DominionTables
from demesne_rules.systems.dominion.vassals.lordship import Dues, Government, tax_rate

_NONE, _ALL = Fraction(0), Fraction(1)


class Swing(NamedTuple):
    """A glut or shortage of one resource."""

    region: RegionId
    resource: str
    kind: ResourceKind
    percent: int


class Trends(CourtEntity, tag="dominion.trends"):
    """What events have set going for the months ahead."""

    swings: tuple[Swing, ...] = ()
    boom_months: int = 0


class Assessment(CourtEntity, tag="dominion.assessment"):
    """The month's opening figures. Any later change but a levy or siege counts from next month."""

    families: dict[RegionId, int] = Field(default_factory=dict)
    paying: int = 0
    """The families outside regions in revolt."""
    by_yield: dict[int, int] = Field(default_factory=dict)
    """Those families, by the copper that their regions' resources yield each."""
    risen: dict[int, int] = Field(default_factory=dict)
    """The families in regions in revolt, by yield likewise. They pay half."""
    besieged: Fraction = Fraction(0)
    """How many families' worth has gone unpaid in weeks under siege."""
    yield_lost_to_sieges: int = 0
    swing: int = 0
    """What gluts and shortages add to the yield."""
    milled: int = 0
    """What mills add to it."""
    lost_to_lairs: Fraction = Fraction(0)
    """How many families' worth goes unpaid in hexes with a lair."""
    yield_lost_to_lairs: int = 0
    tax_rate: int = 0
    factor: Fraction = Fraction(1)
    tax_factor: Fraction = Fraction(1)
    forced: bool = False
    at_work: Fraction = Fraction(1)
    """The share of the people who were not under arms, when the most were."""
    liege: DomainId | None = None
    dues: Dues = Dues.COIN
    troop_credit: int = 0
    tithe: bool = True
    dues_in_kind: bool = True
    at_war: bool = False
    opening_cash: int = 0
    granted: int = 0
    """The services, after dues, that have been put into the purse."""
    overspent: int = 0
    """Services that were spent before a levy or siege cut them, and are owed in coin."""

    @property
    def in_revolt(self) -> int:
        return sum(self.risen.values())

    @property
    def shares(self) -> Fraction | int:
        """How many families' worth is paid."""
        if not (self.risen or self.lost_to_lairs or self.besieged):
            return self.paying
        return self.paying + self.in_revolt * PAID_IN_REVOLT - self.lost_to_lairs - self.besieged

    @property
    def resource_yield(self) -> Fraction | int:
        calm = sum(rate * families for rate, families in self.by_yield.items())
        risen = sum(rate * families for rate, families in self.risen.items())
        lost = self.yield_lost_to_lairs + self.yield_lost_to_sieges
        return calm + (risen and risen * PAID_IN_REVOLT) - lost + self.milled


class Income(NamedTuple):
    standard: int
    resource: int
    tax: int

    @property
    def cash(self) -> int:
        return self.resource + self.tax


def scaled(copper: int | Fraction, *parts: int | Fraction) -> int:
    """Their product, rounded down. It is worked in whole numbers, since fractions are slow."""
    above, below = copper.as_integer_ratio()
    for part in parts:
        numerator, denominator = part.as_integer_ratio()
        above, below = above * numerator, below * denominator
    return above // below


def income_of(world: World, domain: DomainId) -> Income:
    month = world.get(Assessment, domain)
    shares, factor, at_work = month.shares, month.factor, month.at_work
    return Income(
        scaled(shares, world.tables(DominionTables).standard_income, factor, at_work),
        scaled(max(0, month.resource_yield + month.swing), factor, at_work),
        scaled(shares, month.tax_rate, month.tax_factor, at_work),
    )


def trends_of(world: World, domain: DomainId) -> Trends:
    return world.of(Trends, domain)


def share_at_work(world: World, domain: DomainId) -> Fraction:
    away = levied(world, domain)
    people = away and families_of(world, domain) * FAMILY
    return Fraction(max(0, people - away), people) if people else _ALL


def assess(game: Game, domain: DomainId) -> None:
    """Fix the month's figures, and how much of the treasury it may spend."""
    regions = regions_of(game, domain)
    families = {region.id: families_in(game, region, domain) for region in regions}
    yields = game.tables(Country).resource_yield
    by_yield: dict[int, int] = defaultdict(int)
    risen: dict[int, int] = defaultdict(int)
    shares: dict[RegionId, Fraction | int] = {}
    lairs = [hex_ for hex_ in hexes_of(game, domain) if not hex_.cleared]
    mills = added_percents(game, domain)
    lost = yield_lost = milled = _NONE
    for region in regions:
        rate = sum(yields[resource.kind] for resource in region.resources)
        free = families[region.id]
        (risen if region.rebels else by_yield)[rate] += free
        paid = PAID_IN_REVOLT if region.rebels else 1
        shares[region.id] = free * paid
        if dens := {hex_.id for hex_ in lairs if hex_.region == region.id}:
            harried = free - families_in(game, region, domain, but=dens)
            loss = harried * paid * game.tables(Country).lair_loss
            lost, yield_lost = lost + loss, yield_lost + loss * rate
            shares[region.id] -= loss
        if region.id in mills:
            milled += Fraction(shares[region.id] * rate * mills[region.id], 100)
    band, trends = band_of(game, domain), trends_of(game, domain)
    government = game.get(Government, domain)
    treasury = game.get(Treasury, domain)
    at_war = is_at_war(game, domain)
    liege = overlord_of(game, domain)
    dues = Dues.WITHHELD if liege and are_enemies(game, domain, liege) else government.dues
    afield = band.afield if militia_afield(game, domain) else None
    game.put(
        Assessment(
            domain=domain,
            families=families,
            paying=sum(by_yield.values()),
            by_yield=dict(sorted(by_yield.items())),
            risen=dict(sorted(risen.items())),
            swing=sum(
                shares.get(swing.region, 0) * yields[swing.kind] * swing.percent // 100
                for swing in trends.swings
            ),
            milled=int(milled),
            lost_to_lairs=lost,
            yield_lost_to_lairs=int(yield_lost),
            tax_rate=tax_rate(game, domain),
            factor=band.income if afield is None else afield,
            tax_factor=band.tax,
            at_work=share_at_work(game, domain),
            liege=liege,
            dues=dues,
            troop_credit=troop_wages(game, domain, at_war) if dues is Dues.TROOPS else 0,
            tithe=government.tithe,
            dues_in_kind=game.one(DominionSettings).dues_in_kind,
            at_war=at_war,
            opening_cash=treasury.cash,
        )
    )
    if trends.swings:
        game.put(trends.with_(swings=()))
    spendable = treasury.cash * game.one(DominionSettings).spendable_percent // 100
    if (reserved := treasury.cash - spendable) != treasury.reserved:
        game.put(treasury.with_(reserved=reserved))
