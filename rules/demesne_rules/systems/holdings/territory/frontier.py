"""A map that nobody drew grows ahead of the forts on it."""

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.realm.land.grid import HEX_LIMIT
from demesne_rules.realm.land.hexes import Hex, Region
from demesne_rules.systems.holdings.forts.forts import forts_of


def widen_map(game: Game, domain: DomainId) -> None:
    """To one hex beyond each fort's full Influence, so that there is always a site for another."""
    for fort in forts_of(game, domain):
        site = game.get(Hex, fort.hex)
        region = game.get(Region, site.region)
        # New hexes are public, and would betray a hidden fort.
        if not region.grows or site.hidden:
            continue
        near = site.place.within(fort.plan(game).influence + 1)
        missing = [place.id for place in near if game.find(Hex, place.id) is None]
        if missing and len(game.all(Hex)) + len(missing) <= HEX_LIMIT:
            for key in missing:
                game.put(Hex(id=key, terrain=site.terrain, region=region.id, swapped=site.swapped))
