"""The marches that would go on under a new ruler."""

from collections.abc import Iterator
from functools import partial

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.unfinished import Unfinished
from demesne_rules.realm.military.forces import Force, forces_of


def marches(world: World, domain: DomainId) -> Iterator[Unfinished]:
    for force in forces_of(world, domain):
        if force.route:
            yield Unfinished(
                force.name, f"marching to hex {force.route[-1]}", partial(_stop, force.id)
            )


def _stop(force: str, game: Game) -> None:
    game.put(game.get(Force, force).stopped())
