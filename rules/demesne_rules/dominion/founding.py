"""What a new domain gets from this system."""

from demesne_rules.core.country import roll_resource
from demesne_rules.core.game import Game
from demesne_rules.core.land import Hex, Region, regions_of
from demesne_rules.core.signals import DomainsFounded
from demesne_rules.dominion.confidence import Confidence, begin_confidence, roll_base
from demesne_rules.dominion.income import assess, grant_services
from demesne_rules.dominion.tables import DominionTables
from demesne_rules.dominion.titles import Lordship


def set_up(game: Game, signal: DomainsFounded) -> None:
    """Fill in whatever a scenario has not already given, and open the month's books."""
    for domain in signal.domains:
        if game.find(Lordship, domain) is None:
            game.put(Lordship(domain=domain))
        if game.find(Confidence, domain) is None:
            begin_confidence(game, domain, roll_base(game, domain))
        for region in regions_of(game, domain):
            if signal.in_play and not region.resources:
                _roll_resources(game, region)
        assess(game, domain)
    grant_services(game)


def _roll_resources(game: Game, region: Region) -> None:
    row, _ = game.roll_on(game.tables(DominionTables).resource_count, region.id)
    terrain = game.get(Hex, region.seat).terrain
    found = [roll_resource(game, terrain, region.id)[0] for _ in range(row.count)]
    game.put(region.with_(resources=tuple(found)))
