"""Domains that retired characters rule."""

from demesne_rules.core.audience import DomainId, UserId
from demesne_rules.core.domains import Domain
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
    """A player whom the DM lets take it over brings it back into play."""
    return world.find(Retreat, domain) is not None and not world.get(Domain, domain).players
