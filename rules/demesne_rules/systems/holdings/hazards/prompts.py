"""Where a prompt from the tables takes place."""

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.systems.holdings.forts.forts import guarded_land, own_fort, place_of


def draw_scene(game: Game, domain: DomainId, at: HexId) -> tuple[Hex, dict[str, str]]:
    """A hex that the fort or building site guards, and the slots {fort} and {place}."""
    fort = own_fort(game, domain, at)
    hexes = guarded_land(game, fort) if fort else [game.get(Hex, at)]
    hex_ = game.pick(hexes, "holdings.place", at)
    return hex_, {"fort": fort.spoken if fort else "the builders' camp", "place": place_of(hex_)}
