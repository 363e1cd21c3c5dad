"""What this system stores. Nothing is read back by a tag that is not listed."""

from demesne_rules.systems.holdings.building.projects import Clock
from demesne_rules.systems.holdings.forts.entrusting import NewVassal
from demesne_rules.systems.holdings.forts.forts import Fort, Holding
from demesne_rules.systems.holdings.forts.retirees import Retreat
from demesne_rules.systems.holdings.forts.retirement import Abdication, Retirement
from demesne_rules.systems.holdings.hazards.crises import Crisis
from demesne_rules.systems.holdings.hazards.threats import FortThreat
from demesne_rules.systems.holdings.settlements.labor import Attempts
from demesne_rules.systems.holdings.settlements.requisition import Favour
from demesne_rules.systems.holdings.settlements.support import Support
from demesne_rules.systems.holdings.settlements.trading import EndTrade, TradeOffer
from demesne_rules.systems.holdings.territory.claims import Claim
from demesne_rules.systems.holdings.territory.zones import Passage, Wardship

KINDS = (
    # Entities
    Attempts,
    Fort,
    Holding,
    Passage,
    Retreat,
    Support,
    Wardship,
    # Questions
    Abdication,
    Claim,
    Crisis,
    Favour,
    FortThreat,
    NewVassal,
    Retirement,
    TradeOffer,
    # Parts of those
    Clock,
    # Orders that work while these rules are off
    EndTrade,
)
