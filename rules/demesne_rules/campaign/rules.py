"""All that a world is played by."""

from demesne_rules.campaign.kinds import ORDERS
from demesne_rules.campaign.systems import SYSTEMS
from demesne_rules.campaign.views import house_rules, map_import, running, warnings
from demesne_rules.engine.system import Rules, System
from demesne_rules.maps.system import MAPS
from demesne_rules.realm.system import REALM

CAMPAIGN = System(
    name="campaign",
    orders=ORDERS,
    wording=(house_rules.words, map_import.words, running.words, warnings.words),
)
RULES = Rules([REALM, MAPS, CAMPAIGN], SYSTEMS)
