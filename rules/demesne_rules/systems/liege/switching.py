"""Switching these rules off, and catching up when they return."""

from demesne_rules.engine.calendar import SEASON, YEAR, year_of
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import Entity
from demesne_rules.engine.system import SwitchedOff
from demesne_rules.realm.land.hexes import Region, RegionId, hexes_in, people_in
from demesne_rules.realm.signals import DomainsFounded
from demesne_rules.systems.liege.foraging.scars import clear_scars
from demesne_rules.systems.liege.seasons.population import forget_the_year
from demesne_rules.systems.liege.unrest.conquest import follow_holder
from demesne_rules.systems.liege.unrest.unrest import Countryside

_SPRING = 2 * SEASON


class Suspension(Entity, tag="liege.suspension"):
    """When the rules were switched off, and the revolts that wait for their return."""

    week: int
    rebels: dict[RegionId, int]


def suspend(game: Game, _: SwitchedOff) -> None:
    """Revolts bind the other systems, none of which could end them."""
    risen = [region for region in game.all(Region) if region.rebels]
    game.put(Suspension(week=game.week, rebels={region.id: region.rebels for region in risen}))
    for region in risen:
        game.put(region.with_(rebels=0))


def catch_up(game: Game, _: DomainsFounded) -> None:
    """Land changes hands unannounced while the rules are off, and when a map brings a domain."""
    for land in game.all(Countryside):
        follow_holder(game, game.get(Region, land.region))
    if (suspension := game.find(Suspension)) is None:
        return
    game.remove(suspension)
    for key, rebels in suspension.rebels.items():
        region = game.get(Region, key)
        game.put(region.with_(rebels=min(rebels, people_in(hexes_in(game, region)))))
    if (game.week - _SPRING) // YEAR > (suspension.week - _SPRING) // YEAR:
        clear_scars(game)
    if year_of(game.week) > year_of(suspension.week):
        forget_the_year(game)
