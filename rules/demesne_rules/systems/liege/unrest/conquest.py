"""What passes with land when it changes hands."""

from demesne_rules.engine.game import Game
from demesne_rules.realm.land.hexes import Hex, Region, holder_of
from demesne_rules.realm.signals import LandChanged, SeatMoved
from demesne_rules.systems.liege.foraging.scars import scar_on, show_scar
from demesne_rules.systems.liege.seasons.plague import Plague
from demesne_rules.systems.liege.unrest.unrest import Countryside, pass_on_unrest


def hand_over(game: Game, change: LandChanged) -> None:
    for hex_ in (game.get(Hex, key) for key in change.hexes):
        if (scar := scar_on(game, hex_)).forages or scar.torched:
            show_scar(game, scar, [hex_.holder])
        follow_holder(game, game.get(Region, hex_.region))


def follow_seat(game: Game, moved: SeatMoved) -> None:
    follow_holder(game, game.get(Region, game.get(Hex, moved.seat).region))


def follow_holder(game: Game, region: Region) -> None:
    """If the region has a new holder, it gets the unrest, and the old one's quarantine ends."""
    land = game.find(Countryside, region.id)
    if land and land.holder != holder_of(game, region):
        pass_on_unrest(game, region, land)
        if plague := game.find(Plague, region.id):
            game.put(plague.with_(quarantined=False))
