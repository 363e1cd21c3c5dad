"""Projects under way: what each will leave, and whose Hazard Die drives its clock."""

from pydantic import NonNegativeInt, PositiveInt

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.dice import read_dice
from demesne_rules.engine.model import CourtEntity
from demesne_rules.engine.words.reports import Line
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.unfinished import Unfinished
from demesne_rules.realm.land.grid import HexId, read_place
from demesne_rules.realm.land.hexes import FortKind, Hex, Settlement, Terrain, in_revolt
from demesne_rules.systems.holdings.forts.forts import Fort, crisis_over, forts_of
from demesne_rules.systems.holdings.settings import HoldingsSettings
from demesne_rules.systems.holdings.settlements.development import class_below, so_many
from demesne_rules.systems.holdings.tables import HoldingsTables, RoadKind

Work = FortKind | Settlement | RoadKind


class Project(CourtEntity, tag="holdings.project"):
    id: str
    work: Work
    hex: HexId
    number: PositiveInt = 1
    """Tells apart the Hamlets that are begun in one hex."""
    given_name: str = ""
    price: int
    """In d, as is `labor`."""
    labor: int
    """The part of the domain's own labor that it takes up."""
    fees: NonNegativeInt = 0
    """In d: what its outside laborers were paid."""
    paid: int
    on_free_land: bool = False
    """Nobody held its site when it was last the domain's to build on."""
    clock: PositiveInt
    ticks: NonNegativeInt = 0
    support: tuple[HexId, ...] = ()
    """The smaller settlements that it has reserved."""
    lacking: NonNegativeInt = 0
    """How many more it needs, since a neighbour finished first with some of them."""

    @property
    def key(self) -> str:
        return self.id

    @property
    def name(self) -> str:
        return f"{self.work.title()} in hex {self.hex}" + f" (no. {self.number})" * (
            self.number > 1
        )

    @property
    def enlarges(self) -> bool:
        return isinstance(self.work, Settlement) and self.work is not Settlement.HAMLET

    @property
    def xp(self) -> int:
        return self.price + self.fees

    @property
    def progress(self) -> str:
        return f"{self.ticks} of {self.clock}"

    def stalled(self, world: World) -> bool:
        # A site on unclaimed land may have been hidden from its builders since.
        site = world.find(Hex, self.hex)
        return site is not None and in_revolt(world, site)

    def line(self, world: World) -> Line:
        forts = drivers_of(world, self.domain, self.hex)
        stricken = crisis_over(world, self.domain, self.hex)
        if self.stalled(world):
            outlook = "halted: its region is in revolt"
        elif isinstance(self.work, Settlement) and self.lacking:
            needed = so_many(self.lacking, class_below(self.work))
            outlook = f"cannot finish until it finds {needed} more in range"
        elif isinstance(self.work, Settlement) and stricken:
            outlook = f"cannot finish during the crisis at {stricken.name}"
        elif forts or isinstance(self.work, FortKind):
            outlook = expected_time(world, self.clock - self.ticks, len(forts))
        else:
            outlook = "halted: outside every fort's Influence"
        return Line(self.name, f"clock {self.progress}", outlook)


def projects_of(world: World, domain: DomainId) -> list[Project]:
    return world.where(Project, "domain", domain)


def raising_a_fort(world: World, domain: DomainId) -> bool:
    return any(isinstance(project.work, FortKind) for project in projects_of(world, domain))


def drivers_of(world: World, domain: DomainId, hex_id: HexId) -> list[Fort]:
    """The forts whose Locality ticks work in a hex. Water goes with a shore in Influence."""
    shores = _shores(world, hex_id)
    return [fort for fort in forts_of(world, domain) if not shores.isdisjoint(fort.influence)]


def keeper_of(world: World, project: Project) -> Fort | None:
    """The one fort that it goes with, if that is given away."""
    shores = _shores(world, project.hex)
    forts = forts_of(world, project.domain)
    return next((fort for fort in forts if not shores.isdisjoint(fort.ward)), None)


def _shores(world: World, hex_id: HexId) -> set[HexId]:
    """The hexes from which work in this one is done."""
    hex_ = world.find(Hex, hex_id)
    if hex_ is None or hex_.terrain is not Terrain.WATER:
        return {hex_id}
    return {place.id for place in read_place(hex_id).neighbours()}


def expected_time(world: World, ticks: int, forts: int = 1) -> str:
    """Each of the `forts` that reach a site rolls for it, and a site that none reaches rolls."""
    settings, hazard = world.one(HoldingsSettings), world.tables(HoldingsTables).hazard
    if settings.steady_spans:
        return f"within {counted(ticks * settings.steady_spans * settings.span_weeks, 'week')}"
    low, high = hazard["locality"].span
    chances = (high - low + 1) * max(1, forts)
    weeks = max(1, ticks * settings.span_weeks * read_dice(hazard.dice).sides // chances)
    return f"about {counted(weeks, 'week')}, as the dice fall"


def unfinished(world: World, domain: DomainId) -> list[Unfinished]:
    projects = world.where(Project, "domain", domain)
    return [Unfinished("Being built", project.name) for project in projects]
