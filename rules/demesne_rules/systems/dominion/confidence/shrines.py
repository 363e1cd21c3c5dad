"""What shrines do for confidence."""

from math import ceil

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.projects.tables import Benefit, WorksTables
from demesne_rules.realm.projects.works import sites_with
from demesne_rules.realm.signals import FirstShrine
from demesne_rules.systems.dominion.confidence.score import adjust
from demesne_rules.systems.dominion.tables import DominionTables


class ShrinesBlessed(DomainFact):
    new_year: bool


def dedicate_shrine(game: Game, shrine: FirstShrine) -> None:
    _bless(game, shrine.domain, [shrine.hex], new_year=False)


def keep_shrines(game: Game) -> None:
    for domain in game.all(Domain):
        if sites := sites_with(game, domain.id, Benefit.CONFIDENCE):
            _bless(game, domain.id, [site.id for site in sites], new_year=True)


def _bless(game: Game, domain: DomainId, sites: list[HexId], *, new_year: bool) -> None:
    points = game.tables(WorksTables).confidence
    # Any that the month's cap would stop are left out, or they would soak up its losses unseen.
    counted = sites[: ceil(game.tables(DominionTables).monthly_cap / max(1, points))]
    changes = [adjust(game, domain, points, f"The shrine in hex {site}") for site in counted]
    game.tell(court(domain), ShrinesBlessed(domain, new_year, place=sites[0], changes=changes))
