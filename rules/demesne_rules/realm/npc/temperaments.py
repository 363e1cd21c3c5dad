"""Who looks after a domain that no player is ruling."""

from enum import StrEnum

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.model import Entity
from demesne_rules.engine.world import World


class Temperament(StrEnum):
    NONE = "none"
    """The DM runs the domain by hand."""
    CARETAKER = "caretaker"
    BUILDER = "builder"
    WARLORD = "warlord"
    SCHEMER = "schemer"


class Character(Entity, tag="npc.character"):
    """It counts only while the domain has no player."""

    domain: DomainId
    temperament: Temperament = Temperament.CARETAKER

    @property
    def key(self) -> str:
        return self.domain


def temperament_of(world: World, domain: DomainId) -> Temperament:
    return (world.find(Character, domain) or Character(domain=domain)).temperament
