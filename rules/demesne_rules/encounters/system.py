"""How this system plugs into the engine."""

from demesne_rules.core.books.figures import FIGURES, PROSPECTS, Chapter
from demesne_rules.core.rulers.unfinished import UNFINISHED
from demesne_rules.core.sheet import SHEET
from demesne_rules.core.signals import DomainsFounded, FortThreatened, LandChanged, WayBuilt
from demesne_rules.core.subjects import Subject
from demesne_rules.core.system import SwitchedOff, System
from demesne_rules.encounters.belongings import UseBelonging
from demesne_rules.encounters.bestiary import AddCreature, RemoveCreature
from demesne_rules.encounters.building import Build, CancelProject
from demesne_rules.encounters.checks import report_threat
from demesne_rules.encounters.figures import figures
from demesne_rules.encounters.lairs import ClearLair
from demesne_rules.encounters.projects import catch_up_works, count_way, pass_on_works, unfinished
from demesne_rules.encounters.prospects import prospects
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
    owns=(Subject.WILDERNESS, Subject.VISITORS),
    provides=(
        SHEET(sheet),
        FIGURES(Chapter("Encounters", figures)),
        PROSPECTS(prospects),
        UNFINISHED(unfinished),
    ),
    listeners={
        SwitchedOff: forget_requests,
        DomainsFounded: catch_up_works,
        LandChanged: pass_on_works,
        FortThreatened: report_threat,
        WayBuilt: count_way,
    },
)
