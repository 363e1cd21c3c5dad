"""What passes with a fort, or with land, when it is taken in war."""

from demesne_rules.engine.game import Game
from demesne_rules.engine.world import World
from demesne_rules.realm.land.hexes import Hex, hexes_of
from demesne_rules.realm.signals import LandChanged, Subjugated
from demesne_rules.systems.holdings.forts.forts import Fort, Holding, guarded_land
from demesne_rules.systems.holdings.settlements.development import inherit_level


def ward_of(world: World, hex_: Hex) -> list[Hex]:
    fort = world.find(Fort, hex_.id)
    return guarded_land(world, fort) if fort and fort.domain == hex_.holder else []


def inherit_rights(game: Game, change: LandChanged) -> None:
    """Land that needed no fort needs none under its conqueror, and its towns draw no migrants."""
    holding = game.find(Holding, change.gainer) if change.gainer else None
    if holding is None or not change.conquest:
        return
    old = {key for loser in change.losers for key in game.get(Holding, loser).old_rights}
    rights = {*holding.old_rights, *old.intersection(change.hexes)}
    game.put(holding.with_(old_rights=tuple(sorted(rights))))
    inherit_level(game, holding.domain)


def restore_rights(game: Game, oath: Subjugated) -> None:
    """With the land that a conqueror gives back, which would otherwise pay its vassal nothing."""
    holding, seized = game.get(Holding, oath.vassal), game.get(Holding, oath.liege).old_rights
    returned = {hex_.id for hex_ in hexes_of(game, oath.vassal)}.intersection(seized)
    game.put(holding.with_(old_rights=tuple(sorted({*holding.old_rights, *returned}))))
