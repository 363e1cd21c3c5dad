"""Who looks after a domain that no player is ruling."""

from enum import StrEnum

from pydantic import Field

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.model import Entity, PublicEntity
from demesne_rules.engine.world import World
from demesne_rules.realm.desk.standing import absence_of
from demesne_rules.realm.domains.domains import Domain


class Temperament(StrEnum):
    NONE = "none"
    """The DM runs the domain by hand."""
    CARETAKER = "caretaker"
    BUILDER = "builder"
    WARLORD = "warlord"
    SCHEMER = "schemer"


class RulerSettings(PublicEntity, tag="npc.settings"):
    temperament: Temperament = Field(
        Temperament.CARETAKER,
        description="Of a domain without a player that has been given none of its own.",
    )


class Character(Entity, tag="npc.character"):
    """It counts only while the domain has no player."""

    domain: DomainId
    temperament: Temperament = Temperament.CARETAKER

    @property
    def key(self) -> str:
        return self.domain


def temperament_of(world: World, domain: DomainId) -> Temperament:
    return (world.find(Character, domain) or world.one(RulerSettings)).temperament


def is_bot_ruled(world: World, domain: DomainId) -> bool:
    """It has no player, and the DM does not run it by hand."""
    played = world.get(Domain, domain).players
    return not played and temperament_of(world, domain) is not Temperament.NONE


def has_ambitions(world: World, domain: DomainId) -> bool:
    """The bot rules it as a rival, and not just as a caretaker."""
    return is_bot_ruled(world, domain) and temperament_of(world, domain) != Temperament.CARETAKER


def in_charge_of(world: World, domain: Domain) -> Temperament:
    """`NONE` unless the bot is ruling it now."""
    if domain.ended:
        return Temperament.NONE
    if not domain.players:
        return temperament_of(world, domain.id)
    absence = absence_of(world, domain.id)
    return Temperament.CARETAKER if absence and absence.caretaker else Temperament.NONE
