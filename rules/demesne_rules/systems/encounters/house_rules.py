"""New house rules must leave a creature for every terrain."""

from demesne_rules.engine.game import Game
from demesne_rules.engine.world import World
from demesne_rules.realm.settings import Consequence
from demesne_rules.systems.encounters.wilderness.bestiary import check_bestiary


def keep_terrains_stocked(game: Game, before: World) -> list[Consequence]:
    check_bestiary(game)
    return []
