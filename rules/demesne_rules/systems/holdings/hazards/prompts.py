"""What threats and crises share: a prompt from the tables, set at a fort."""

from pydantic import Field

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Option
from demesne_rules.engine.world import World
from demesne_rules.realm.incidents.threats import Threat
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.military.forces import Force
from demesne_rules.systems.holdings.forts.forts import Fort, guarded_land, own_fort, place_of
from demesne_rules.systems.holdings.forts.garrisons import forces_in

ORDERS = Option("orders", "Give orders…", needs_words=True)


class Prompted(Threat):
    fort: HexId
    heading: str = Field(min_length=1, max_length=100, title="Title")
    text: str

    def title(self, world: World) -> str:
        return f"{self.heading} ({self.realm(world)})"

    def story(self, world: World) -> str:
        return self.text

    def own_fort(self, world: World) -> Fort | None:
        return own_fort(world, self.domain, self.fort)

    def defenders(self, world: World) -> list[Force]:
        return forces_in(world, fort) if (fort := self.own_fort(world)) else []


def draw_scene(game: Game, domain: DomainId, at: HexId) -> tuple[Hex, dict[str, str]]:
    """A hex that the fort or building site guards, and the slots {fort} and {place}."""
    fort = own_fort(game, domain, at)
    hexes = guarded_land(game, fort) if fort else [game.get(Hex, at)]
    hex_ = game.pick(hexes, "holdings.place", at)
    return hex_, {"fort": fort.spoken if fort else "the builders' camp", "place": place_of(hex_)}
