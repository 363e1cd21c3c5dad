"""How this system plugs into the engine."""

from demesne_rules.core.system import System
from demesne_rules.encounters.quests import FinishQuest
from demesne_rules.encounters.settings import EncounterSettings
from demesne_rules.encounters.sheet import sheet

ENCOUNTERS = System(
    name="encounters", settings=EncounterSettings, orders=(FinishQuest,), sheet=sheet
)
