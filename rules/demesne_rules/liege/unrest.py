"""Unrest, which belongs to a region, and the year's record of what the region has borne."""

from pydantic import NonNegativeInt

from demesne_rules.core.audience import Audience, DomainId, court
from demesne_rules.core.game import Game
from demesne_rules.core.land import Region, RegionId, holder_of
from demesne_rules.core.ledger import moved
from demesne_rules.core.model import Entity
from demesne_rules.core.reports import Line
from demesne_rules.core.signals import UnrestRose
from demesne_rules.core.world import World


class Countryside(Entity, tag="liege.countryside"):
    """One region's year. Its holder's court may read it."""

    region: RegionId
    holder: DomainId | None
    unrest: NonNegativeInt = 0
    harvest: str = "average"
    forages: NonNegativeInt = 0
    free_forage: bool = True
    quiet: bool = True
    """No unrest has been gained since last fall."""

    @property
    def key(self) -> str:
        return self.region

    def known_to(self, viewer: Audience) -> bool:
        return self.holder is not None and viewer == court(self.holder)


def countryside(world: World, region: Region) -> Countryside:
    holder = holder_of(world, region)
    stored = world.find(Countryside, region.id) or Countryside(region=region.id, holder=holder)
    return stored.with_(holder=holder)


def held_securely(world: World, region: Region, domain: DomainId) -> bool:
    return holder_of(world, region) == domain and not region.rebels


def move_unrest(game: Game, region: Region, points: int, why: str) -> list[Line]:
    """The change, and its effect in other systems, as the region's holder should read them."""
    land = countryside(game, region)
    unrest = max(0, land.unrest + points)
    game.put(land.with_(unrest=unrest, quiet=land.quiet and points <= 0))
    figure = f"unrest in {region.name}"
    lines = [moved(figure, land.unrest, unrest, why)]
    if land.holder is not None:
        game.record(land.holder, figure, land.unrest, unrest, why.capitalize())
        if points > 0 and (felt := game.signal(UnrestRose(land.holder, points, region.name))):
            lines.append(moved(felt[0].figure, felt[0].before, felt[-1].after, "from the unrest"))
    return lines
