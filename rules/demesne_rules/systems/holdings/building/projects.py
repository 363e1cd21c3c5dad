"""This system's terms for a project, and whose Hazard Die drives its clock."""

from typing import Self

from pydantic import NonNegativeInt, PositiveInt

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.dice import read_dice
from demesne_rules.engine.money import gp
from demesne_rules.engine.world import World
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import HAMLET_LIMIT, FortKind, Hex, Settlement, Terrain
from demesne_rules.realm.projects.projects import (
    Cause,
    Progress,
    Project,
    Refund,
    Setback,
    Terms,
    projects_on,
)
from demesne_rules.systems.holdings.forts.forts import Fort, forts_of, known_hex
from demesne_rules.systems.holdings.settings import HoldingsSettings
from demesne_rules.systems.holdings.settlements.development import market_class
from demesne_rules.systems.holdings.tables import HoldingsTables, RoadKind

Work = FortKind | Settlement | RoadKind


class Clock(Terms, tag="holdings.clock"):
    """Paid in coin, with fees for outside labor, and ticked by Locality."""

    limit = 60

    work: Work
    given_name: str = ""
    price: int
    """In d, as is `labor`."""
    labor: int
    """The part of the domain's own labor that it takes up."""
    fees: NonNegativeInt = 0
    """In d: what its outside laborers were paid."""
    on_free_land: bool = False
    """Nobody held its site when it was last the domain's to build on."""
    clock: PositiveInt
    ticks: NonNegativeInt = 0
    support: tuple[HexId, ...] = ()
    """The smaller settlements that it has reserved."""
    lacking: NonNegativeInt = 0
    """How many more it needs, since a neighbour finished first with some of them."""

    @property
    def enlarges(self) -> bool:
        return isinstance(self.work, Settlement) and self.work is not Settlement.HAMLET

    @property
    def xp(self) -> int:
        return self.price + self.fees

    def progress(self, world: World) -> Progress:
        return Progress(self.ticks, self.clock, "tick")

    def refund(self, world: World) -> Refund:
        if self.lacking:
            return Refund(self.paid, working="all of it, since a neighbour took its support")
        return Refund(self.paid // 2, working=f"half of {gp(self.paid)}")

    def setback(self, world: World, project: Project[Self]) -> Setback | None:
        hex_ = world.get(Hex, project.hex)
        # Forts and roads may be built on unclaimed land.
        if hex_.holder != project.domain and (hex_.holder or isinstance(self.work, Settlement)):
            seen = known_hex(world, project.domain, hex_.id)
            return Setback(Cause.LAND_LOST, seen.holder if seen else None, self.on_free_land)
        if hex_.terrain is Terrain.WATER and not isinstance(self.work, RoadKind):
            return Setback(Cause.UNDER_WATER, refunded=self.on_free_land)
        if self._needless(world, hex_):
            return Setback(Cause.NEEDLESS, refunded=self.on_free_land)
        return None

    def _needless(self, world: World, hex_: Hex) -> bool:
        if isinstance(self.work, FortKind):
            forts = world.tables(HoldingsTables).forts
            return hex_.fort is not None and forts[hex_.fort].price >= forts[self.work].price
        if self.work is Settlement.HAMLET:
            return hex_.hamlets >= HAMLET_LIMIT
        if isinstance(self.work, Settlement):
            return market_class(hex_.settlement) >= market_class(self.work)
        return hex_.road


def clocks_of(world: World, domain: DomainId) -> list[Project[Clock]]:
    return projects_on(world, Clock, domain)


def raising_a_fort(world: World, domain: DomainId) -> bool:
    return any(isinstance(project.terms.work, FortKind) for project in clocks_of(world, domain))


def drivers_of(world: World, domain: DomainId, hex_id: HexId) -> list[Fort]:
    """The forts whose Locality ticks work in a hex. Water goes with a shore in Influence."""
    shores = _shores(world, hex_id)
    return [fort for fort in forts_of(world, domain) if not shores.isdisjoint(fort.influence)]


def keeper_of(world: World, project: Project[Terms]) -> Fort | None:
    """The one fort that it goes with, if that is given away."""
    shores = _shores(world, project.hex) if isinstance(project.terms, Clock) else {project.hex}
    forts = forts_of(world, project.domain)
    return next((fort for fort in forts if not shores.isdisjoint(fort.ward)), None)


def _shores(world: World, hex_id: HexId) -> set[HexId]:
    """The hexes from which work in this one is done."""
    hex_ = world.find(Hex, hex_id)
    if hex_ is None or hex_.terrain is not Terrain.WATER:
        return {hex_id}
    return {place.id for place in hex_.place.neighbours()}


def expected_weeks(world: World, ticks: int, forts: int = 1) -> int:
    """Each of the `forts` that reach a site rolls for it, and a site that none reaches rolls."""
    settings, hazard = world.one(HoldingsSettings), world.tables(HoldingsTables).hazard
    if settings.steady_spans:
        return ticks * settings.steady_spans * settings.span_weeks
    low, high = hazard["locality"].span
    chances = (high - low + 1) * max(1, forts)
    return max(1, ticks * settings.span_weeks * read_dice(hazard.dice).sides // chances)
