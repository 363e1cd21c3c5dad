"""How this system plugs into the engine."""

from demesne_rules.core.signals import LandChanged
from demesne_rules.core.system import SwitchedOff, System
from demesne_rules.encounters.belongings import UseBelonging
from demesne_rules.encounters.bestiary import AddCreature, RemoveCreature
from demesne_rules.encounters.building import Build, CancelProject
from demesne_rules.encounters.lairs import ClearLair
from demesne_rules.encounters.projects import pass_on_works
from demesne_rules.encounters.quests import ClaimQuest, FinishQuest
from demesne_rules.encounters.rulings import forget_requests
from demesne_rules.encounters.settings import EncounterSettings
from demesne_rules.encounters.sheet import sheet
from demesne_rules.encounters.summons import Summon

ENCOUNTERS = System(
    name="encounters",
    settings=EncounterSettings,
    orders=(
        Build,
        CancelProject,
        ClaimQuest,
        ClearLair,
        UseBelonging,
        FinishQuest,
        Summon,
        AddCreature,
        RemoveCreature,
    ),
    sheet=sheet,
    listeners={SwitchedOff: forget_requests, LandChanged: pass_on_works},
)
