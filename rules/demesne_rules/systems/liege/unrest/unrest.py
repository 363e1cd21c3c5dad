"""Unrest, which belongs to a region, and the year's record of what the region has borne."""

from pydantic import NonNegativeInt

from demesne_rules.engine.audience import Audience, DomainId, court
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.model import Entity, Frozen
from demesne_rules.engine.words.text import capital, counted, listed, signed
from demesne_rules.engine.world import World
from demesne_rules.realm.land.hexes import Region, RegionId, holder_of
from demesne_rules.realm.signals import RegionRenamed, Stirred, UnrestRose
from demesne_rules.systems.liege.tables import Deed, LiegeTables

_FIGURE = "unrest in "


class Year(Frozen):
    """What is forgotten after the fall roll. A region new since winter has had an average year."""

    weather: str | None = None
    """Its own, where each region rolls."""
    harvest: str = "average"
    forages: NonNegativeInt = 0
    levies: NonNegativeInt = 0
    torched: bool = False
    free: tuple[Deed, ...] = ("forage", "recruit")
    quiet: bool = True
    """No unrest has been gained."""
    relief: NonNegativeInt = 0
    """What the stores that were handed out add to the population roll."""

    def after(self, deed: Deed) -> "Year":
        if deed == "forage":
            return self.with_(forages=self.forages + 1)
        if deed == "recruit":
            return self.with_(levies=self.levies + 1)
        return self.with_(torched=True)

    def penalty(self, world: World) -> int:
        burdens = world.tables(LiegeTables).burdens
        return (
            self.forages * burdens["forage"].penalty
            + self.levies * burdens["recruit"].penalty
            + (burdens["torch"].penalty if self.torched else 0)
        )

    def modifier(self, world: World) -> int:
        """On the population roll."""
        return self.relief - self.penalty(world)

    @property
    def burdens(self) -> list[str]:
        borne = []
        if self.forages:
            borne.append(counted(self.forages, "forage"))
        if self.levies:
            borne.append(counted(self.levies, "levy"))
        if self.torched:
            borne.append("torching")
        return borne

    def drag(self, world: World) -> str:
        """“−3 for 2 forages and 1 levy”, or nothing where the roll stands as it falls."""
        terms = (-self.penalty(world), self.burdens), (self.relief, ["relief"])
        return ", ".join(f"{signed(points)} for {listed(why)}" for points, why in terms if points)


class Countryside(Entity, tag="liege.countryside"):
    """One region's temper. Its holder's court may read it."""

    region: RegionId
    holder: DomainId | None
    unrest: NonNegativeInt = 0
    secure: bool | None = None
    """The DM's word on whether it is held securely."""
    year: Year = Year()
    relief_season: int | None = None
    """The last in which it had relief, counted from the campaign's first."""

    @property
    def key(self) -> str:
        return self.region

    def known_to(self, viewer: Audience) -> bool:
        return self.holder is not None and viewer == court(self.holder)


def countryside(world: World, region: Region) -> Countryside:
    holder = holder_of(world, region)
    land = world.find(Countryside, region.id) or Countryside(region=region.id, holder=holder)
    return land if land.holder == holder else land.with_(holder=holder)


def set_year(game: Game, region: Region, year: Year) -> None:
    game.put(countryside(game, region).with_(year=year))


def move_unrest(game: Game, region: Region, points: int, why: str) -> list[Change]:
    """Returns the holder's lines: the unrest, moved or not, then its effect in other systems."""
    land = countryside(game, region)
    unrest = max(0, land.unrest + points)
    if points:
        game.put(
            land.with_(unrest=unrest, year=land.year.with_(quiet=land.year.quiet and points < 0))
        )
    if land.holder is None:
        return []
    change = game.record(land.holder, unrest_figure(region), land.unrest, unrest, capital(why))
    felt = game.signal(UnrestRose(land.holder, points, region.name)) if points > 0 else []
    return [change, *felt]


def resent(game: Game, stirred: Stirred) -> None:
    move_unrest(game, stirred.region, stirred.unrest, stirred.why)


def pass_on_unrest(game: Game, region: Region, land: Countryside) -> None:
    """A region's unrest and its year go with its seat. The DM's word on the old holder does not."""
    figure, heir = unrest_figure(region), holder_of(game, region)
    if land.holder is not None:
        game.record(land.holder, figure, land.unrest, 0, "The region changed hands")
    if heir is not None:
        game.record(heir, figure, 0, land.unrest, "The region changed hands")
    game.put(land.with_(holder=heir, secure=None))


def follow_name(game: Game, renamed: RegionRenamed) -> None:
    """The ledger knows a region's unrest by the region's name."""
    land, why = game.find(Countryside, renamed.new.id), "The region was renamed"
    if land and land.holder is not None:
        game.record(land.holder, unrest_figure(renamed.old), land.unrest, 0, why)
        game.record(land.holder, unrest_figure(renamed.new), 0, land.unrest, why)


def unrest_figure(region: Region) -> str:
    return f"{_FIGURE}{region.name}"


def is_unrest(change: Change) -> bool:
    return change.figure.startswith(_FIGURE)


def raises_unrest(change: Change) -> bool:
    return is_unrest(change) and change.amount > 0
