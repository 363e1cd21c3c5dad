"""What passes with land when it changes hands."""

from demesne_rules.core.game import Game
from demesne_rules.core.land import Hex, Region
from demesne_rules.core.signals import LandChanged, SeatMoved
from demesne_rules.liege.marks import scar_on, show_scar
from demesne_rules.liege.plague import Plague
from demesne_rules.liege.recruit import scatter_musters
from demesne_rules.liege.unrest import Countryside, pass_on_unrest


def hand_over(game: Game, change: LandChanged) -> None:
    for hex_ in (game.get(Hex, key) for key in change.hexes):
        scatter_musters(game, hex_)
        if (scar := scar_on(game, hex_)).forages or scar.torched:
            show_scar(game, scar, [hex_.holder])
        if game.get(Region, hex_.region).seat == hex_.id:
            pass_on_unrest(game, hex_)
            if plague := game.find(Plague, hex_.region):
                game.put(plague.with_(quarantined=False))


def follow_seat(game: Game, moved: SeatMoved) -> None:
    seat = game.get(Hex, moved.seat)
    if (land := game.find(Countryside, seat.region)) and land.holder != seat.holder:
        pass_on_unrest(game, seat)
