"""What this system stores. Nothing is read back by a tag that is not listed."""

from demesne_rules.systems.dominion.confidence.bands import Clan, Spies
from demesne_rules.systems.dominion.confidence.checks import ConfidenceCheck
from demesne_rules.systems.dominion.confidence.militia import Militia
from demesne_rules.systems.dominion.confidence.score import Confidence
from demesne_rules.systems.dominion.court.holidays import ExpectedHoliday
from demesne_rules.systems.dominion.court.visits import Guests
from demesne_rules.systems.dominion.economy.balances import LastStatement
from demesne_rules.systems.dominion.economy.collection import Collection
from demesne_rules.systems.dominion.economy.dues import Tribute
from demesne_rules.systems.dominion.economy.income import Assessment, Trends
from demesne_rules.systems.dominion.events.effects import (
    Boom,
    ConfidenceItem,
    Guest,
    Market,
    ResourceLost,
    Routes,
    SpyRing,
    Uprising,
    Vacancy,
)
from demesne_rules.systems.dominion.events.events import DominionEvent, Response, ResponseRuling
from demesne_rules.systems.dominion.events.plans import Plan
from demesne_rules.systems.dominion.vassals.dignities import Dignity
from demesne_rules.systems.dominion.vassals.fealty import Oath, TroopDues
from demesne_rules.systems.dominion.vassals.gaining import Homage, Investiture
from demesne_rules.systems.dominion.vassals.grants import NewBarony
from demesne_rules.systems.dominion.vassals.lordship import Government, Lordship
from demesne_rules.systems.dominion.vassals.titles import Claim
from demesne_rules.systems.dominion.vassals.war import Summons

KINDS = (
    # Entities
    Assessment,
    Clan,
    Confidence,
    Dignity,
    Government,
    Lordship,
    Plan,
    Spies,
    Trends,
    Tribute,
    LastStatement,
    # Questions
    Claim,
    Collection,
    ConfidenceCheck,
    DominionEvent,
    ExpectedHoliday,
    Guests,
    Homage,
    Investiture,
    NewBarony,
    Oath,
    Response,
    ResponseRuling,
    Summons,
    TroopDues,
    # Parts of those
    Boom,
    ConfidenceItem,
    Guest,
    Market,
    ResourceLost,
    Routes,
    SpyRing,
    Uprising,
    Vacancy,
    Militia,
)
