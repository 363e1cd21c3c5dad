"""Savants and sorcerers: the characters who steer a nation."""

from enum import StrEnum

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.model import CourtEntity
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import folded, named
from demesne_rules.engine.world import World
from demesne_rules.systems.mandate import ways_out
from demesne_rules.systems.mandate.nations.traits import (
    ABILITIES,
    CULTURE,
    GOVERNMENT,
    MILITARY,
    VIRTUES,
)

SOCIALIZE, ARTIFACT, MDV, MOTES = "Socialize", "Artifact", "MDV", "Motes"
OWN_ATTRIBUTES = {
    MILITARY: ("Strength", "Dexterity", "Stamina"),
    GOVERNMENT: ("Perception", "Intelligence", "Wits"),
    CULTURE: ("Charisma", "Manipulation", "Appearance"),
}
"""A character's Attributes, under the nation's Attribute whose actions they can aid."""
OWN_ABILITIES = (*ABILITIES, SOCIALIZE, "Dodge")
EXCELLENCIES = (*OWN_ABILITIES, *(name for group in OWN_ATTRIBUTES.values() for name in group))
STANDING = ("Allies", "Backing", "Cult", "Followers", "Influence", "Resources")
OWN_TRAITS = (*EXCELLENCIES, *VIRTUES, *STANDING, ARTIFACT, MDV, MOTES)


class Right(StrEnum):
    """What legitimacy allows once a turn."""

    VIRTUE = "virtue"
    PAY = "pay"
    CALM = "calm"


class Leader(CourtEntity, tag="mandate.leader"):
    name: str
    sorcerer: bool
    traits: dict[str, int]
    excellencies: tuple[str, ...] = ()
    curse: str = ""
    """The primary Virtue of one who bears the Great Curse."""
    limit: int = 0
    glory: int = 0
    most_glory: int = 0
    """The size of an Immanent Solar Glory pool, which now holds `glory` motes."""

    legitimate: bool = False
    granted: bool = False
    """Legitimate by the DM's word, which needs no roll until it is withdrawn."""
    used: tuple[Right, ...] = ()
    led: int = 0
    committed: int = 0

    @property
    def key(self) -> str:
        return f"{self.domain}\n{folded(self.name)}"

    @property
    def rank(self) -> str:
        rank = "sorcerer" if self.sorcerer else "savant"
        return f"legitimate {rank}" if self.legitimate else rank

    @property
    def free_motes(self) -> int:
        return self.rating(MOTES) + self.glory - self.committed

    def rating(self, trait: str) -> int:
        """Every character has a dot in each Attribute and Virtue."""
        innate = trait in VIRTUES or any(trait in group for group in OWN_ATTRIBUTES.values())
        return self.traits.get(trait, int(innate))


def leaders_of(world: World, nation: DomainId) -> list[Leader]:
    return world.where(Leader, "domain", nation)


def leader_named(world: World, nation: DomainId, name: str | None) -> Leader:
    """By default the only one."""
    leaders = leaders_of(world, nation)
    if name is not None:
        return named(leaders, name, "leader")
    if not leaders:
        raise Refusal("The nation has no savant or sorcerer.", ways_out.ADD_LEADER)
    if len(leaders) > 1:
        raise Refusal("The nation has several leaders. Say which.")
    return leaders[0]


def legitimate_sorcerer(world: World, nation: DomainId) -> Leader | None:
    return next((leader for leader in leaders_of(world, nation) if leader.legitimate), None)


def holder_of(world: World, nation: DomainId, right: Right) -> Leader:
    """The legitimate sorcerer, provided that they have yet to use this right."""
    leader = legitimate_sorcerer(world, nation)
    if leader is None:
        raise Refusal("That needs a legitimate sorcerer, and the nation has none this round.")
    if right in leader.used:
        raise Refusal(f"{leader.name} can do that only once a turn.")
    return leader
