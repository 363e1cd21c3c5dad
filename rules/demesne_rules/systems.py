"""The rule systems that a campaign can switch on."""

from demesne_rules.dominion.system import DOMINION
from demesne_rules.encounters.system import ENCOUNTERS
from demesne_rules.liege.system import LIEGE

SYSTEMS = (DOMINION, ENCOUNTERS, LIEGE)
DEFAULT_SYSTEMS = ("dominion", "encounters", "liege")
