"""Finished works that the map itself has no place for, such as shrines and mills."""

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import CourtEntity
from demesne_rules.engine.world import World
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.signals import LandChanged


class Works(CourtEntity, tag="works"):
    """What has been built in a hex. It passes with the land."""

    hex: HexId
    built: tuple[str, ...]

    @property
    def key(self) -> str:
        return self.hex


def built_in(world: World, hex_id: HexId) -> tuple[str, ...]:
    works = world.find(Works, hex_id)
    return works.built if works else ()


def add_work(game: Game, domain: DomainId, hex_id: HexId, kind: str) -> None:
    game.put(Works(domain=domain, hex=hex_id, built=(*built_in(game, hex_id), kind)))


def pass_on_works(game: Game, signal: LandChanged) -> None:
    for hex_id in signal.hexes:
        if signal.gainer and (works := game.find(Works, hex_id)):
            game.put(works.with_(domain=signal.gainer))
