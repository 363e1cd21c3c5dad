"""The rule systems that a campaign can switch on."""

from demesne_rules.systems.dominion.system import DOMINION
from demesne_rules.systems.encounters.system import ENCOUNTERS
from demesne_rules.systems.holdings.system import HOLDINGS
from demesne_rules.systems.liege.system import LIEGE
from demesne_rules.systems.mandate.system import MANDATE

# Holdings hears each signal first, since the others reckon with the territory that it settles.
SYSTEMS = (HOLDINGS, DOMINION, ENCOUNTERS, LIEGE, MANDATE)
DEFAULT_SYSTEMS = ("dominion", "encounters", "liege")
