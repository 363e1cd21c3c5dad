"""Rank and fealty."""

from demesne_rules.core.audience import DomainId
from demesne_rules.core.model import PublicEntity
from demesne_rules.core.world import World
from demesne_rules.dominion.tables import Title


class Lordship(PublicEntity, tag="dominion.lordship"):
    domain: DomainId
    title: Title = Title.BARON
    overlord: DomainId | None = None

    @property
    def key(self) -> str:
        return self.domain


def lieges_of(world: World, domain: DomainId) -> list[DomainId]:
    """The chain of overlords, nearest first. It stops where it would repeat."""
    chain: list[DomainId] = []
    liege = world.get(Lordship, domain).overlord
    while liege is not None and liege not in chain:
        chain.append(liege)
        liege = world.get(Lordship, liege).overlord
    return chain
