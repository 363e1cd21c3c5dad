"""Domains that retired characters rule."""

from demesne_rules.engine.audience import DomainId, UserId
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import PublicEntity
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain


class Retreat(PublicEntity, tag="holdings.retreat"):
    domain: DomainId
    retirees: tuple[str, ...]
    party: tuple[UserId, ...]
    """The players who may still ask it for favours."""

    @property
    def key(self) -> str:
        return self.domain


def is_retired(world: World, domain: DomainId) -> bool:
    return world.find(Retreat, domain) is not None


def end_retirements(game: Game) -> None:
    """A player whom the DM lets take one over brings it back into play."""
    for retreat in game.all(Retreat):
        if game.get(Domain, retreat.domain).players:
            game.remove(retreat)
