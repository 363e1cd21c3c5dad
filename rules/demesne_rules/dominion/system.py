"""How this system plugs into the engine."""

from demesne_rules.core.signals import DeedDone, DomainsFounded, UnrestRose
from demesne_rules.core.system import System
from demesne_rules.dominion.confidence import hear_of_deed, hear_of_unrest
from demesne_rules.dominion.founding import set_up
from demesne_rules.dominion.holidays import DeclareHoliday
from demesne_rules.dominion.settings import DominionSettings
from demesne_rules.dominion.sheet import sheet

DOMINION = System(
    name="dominion",
    settings=DominionSettings,
    orders=(DeclareHoliday,),
    sheet=sheet,
    listeners={DomainsFounded: set_up, UnrestRose: hear_of_unrest, DeedDone: hear_of_deed},
)
