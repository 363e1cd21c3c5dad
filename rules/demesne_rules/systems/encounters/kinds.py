"""What this system stores. Nothing is read back by a tag that is not listed."""

from demesne_rules.systems.encounters.checks import Fork
from demesne_rules.systems.encounters.quests.quests import Claim, Quest
from demesne_rules.systems.encounters.visitors.acquaintances import GuestBook
from demesne_rules.systems.encounters.visitors.belongings import Expedition
from demesne_rules.systems.encounters.visitors.favours import Favour, Favours
from demesne_rules.systems.encounters.visitors.gifts import Recruits
from demesne_rules.systems.encounters.visitors.leases import Access, Lease
from demesne_rules.systems.encounters.visitors.visitors import QuestOffer, Service, Visit
from demesne_rules.systems.encounters.wilderness.bestiary import Bestiary
from demesne_rules.systems.encounters.wilderness.lairs import Clearing
from demesne_rules.systems.encounters.wilderness.reports import WildReport

KINDS = (
    # Entities
    Bestiary,
    Favours,
    GuestBook,
    Lease,
    Quest,
    # Questions
    Claim,
    Clearing,
    Expedition,
    Fork,
    QuestOffer,
    Service,
    Visit,
    WildReport,
    # Parts of those
    Access,
    Favour,
    Recruits,
)
