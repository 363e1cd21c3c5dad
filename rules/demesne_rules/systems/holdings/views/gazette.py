"""What the gazette makes of this system's facts."""

from demesne_rules.engine.facts import Fact
from demesne_rules.engine.world import World
from demesne_rules.realm.chronicle.correspondents import Correspondent, Story
from demesne_rules.systems.holdings.forts.entrusting import BannerRaised
from demesne_rules.systems.holdings.forts.retirement import DomainRetired


def _story(fact: Fact, view: World) -> Story | None:
    match fact:
        case DomainRetired():
            return Story(60)
        case BannerRaised(handover=handover):
            return Story(50, domains=(handover.giver, handover.heir))
    return None


CORRESPONDENT = Correspondent(_story)
