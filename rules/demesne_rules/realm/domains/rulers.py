"""Who sits on a domain's throne, and who is to follow."""

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.model import PublicEntity
from demesne_rules.engine.words.text import Name
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import name_of


class Ruler(PublicEntity, tag="ruler"):
    """The character, and not the player. A domain has none until somebody is named."""

    domain: DomainId
    name: Name | None = None
    heir: Name | None = None

    @property
    def key(self) -> str:
        return self.domain


def ruler_name(world: World, domain: DomainId) -> str:
    """As a post names them: “Maud the Elder of Ashford”, or else “the ruler of Ashford”."""
    ruler = world.find(Ruler, domain)
    return f"{(ruler and ruler.name) or 'the ruler'} of {name_of(world, domain)}"
