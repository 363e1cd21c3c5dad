"""The DM's hand on the map, which is always in play."""

from demesne_rules.engine.system import System
from demesne_rules.maps.kinds import KINDS, ORDERS
from demesne_rules.maps.views import land

MAPS = System(name="maps", kinds=KINDS, orders=ORDERS, wording=(land.words,))
