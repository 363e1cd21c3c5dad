"""Domains that retired characters rule."""

from demesne_rules.core.audience import DomainId, UserId
from demesne_rules.core.domains import Domain
from demesne_rules.core.game import Game
from demesne_rules.core.model import PublicEntity
from demesne_rules.core.world import World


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
