"""A lair as something to be fought."""

from collections.abc import Sequence
from typing import Self

from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.world import World
from demesne_rules.realm.incidents.at_large import AtLarge, clear_lair, dwellers, uncleared
from demesne_rules.realm.incidents.foes import side_of_foes
from demesne_rules.realm.incidents.incidents import announce
from demesne_rules.realm.incidents.sorties import Quarry
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.military.combat.sides import Fight, Side


def lair_heading(hex_id: HexId, *, won: bool) -> str:
    return f"Hex {hex_id} is cleared" if won else f"The lair in hex {hex_id} holds out"


class Lair(Quarry, tag="lair-at-bay"):
    def enemy(self, world: World) -> Side:
        return side_of_foes(world, [band.foe for band in dwellers(world, self.hex) if band.foe])

    def stands(self, world: World) -> bool:
        return any(hex_.id == self.hex for hex_ in uncleared(world, self.domain))

    def thinned(self, game: Game, losses: Sequence[int]) -> Self:
        for band, lost in zip(dwellers(game, self.hex), losses, strict=False):
            if band.foe and band.foe.count:
                left = band.foe.with_(count=band.foe.count - lost)
                game.set(AtLarge, band.id, band.with_(foe=left) if left.count > 0 else None)
        return self

    def decided(self, game: Game, fight: Fight, *, attacker_won: bool) -> None:
        if attacker_won:
            clear_lair(game, self.hex)
        fact = LairFought(self.domain, self.hex, attacker_won, place=self.hex)
        announce(game, fact, lair_heading(self.hex, won=attacker_won))


class LairFought(DomainFact):
    hex: HexId
    won: bool
