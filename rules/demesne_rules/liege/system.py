"""How this system plugs into the engine."""

from demesne_rules.core.system import System
from demesne_rules.liege.forage import Forage
from demesne_rules.liege.revolts import Suppress
from demesne_rules.liege.settings import LiegeSettings
from demesne_rules.liege.sheet import sheet

LIEGE = System(name="liege", settings=LiegeSettings, orders=(Forage, Suppress), sheet=sheet)
