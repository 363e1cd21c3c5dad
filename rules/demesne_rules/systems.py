"""The rule systems that a campaign can switch on."""

from demesne_rules.core.realm import REALM
from demesne_rules.core.system import Rules
from demesne_rules.dominion.system import DOMINION
from demesne_rules.encounters.system import ENCOUNTERS
from demesne_rules.holdings.system import HOLDINGS
from demesne_rules.liege.system import LIEGE
from demesne_rules.mandate.system import MANDATE

# Holdings hears each signal first, since the others reckon with the territory that it settles.
SYSTEMS = (HOLDINGS, DOMINION, ENCOUNTERS, LIEGE, MANDATE)
RULES = Rules([REALM], SYSTEMS)
DEFAULT_SYSTEMS = ("dominion", "encounters", "liege")
