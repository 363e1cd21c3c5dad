"""How this system plugs into the engine."""

from demesne_rules.engine.system import SwitchedOff, System
from demesne_rules.realm.chronicle.correspondents import CORRESPONDENTS
from demesne_rules.realm.desk.approvals import APPROVALS
from demesne_rules.realm.desk.calls import CALLS
from demesne_rules.realm.domains.candidates import CANDIDATES
from demesne_rules.realm.incidents.rulings import forget_requests
from demesne_rules.realm.npc.moves import ANSWERS, MOVES
from demesne_rules.realm.projects.building import ASKED_FOR
from demesne_rules.realm.settings import ON_NEW_TABLES
from demesne_rules.realm.signals import Built, FortThreatened, Hosted
from demesne_rules.realm.subjects import Subject
from demesne_rules.realm.views.figures.figure import FIGURES, Chapter
from demesne_rules.realm.views.figures.meanings import MEANINGS
from demesne_rules.realm.views.incidents import THREAT_WORDS
from demesne_rules.realm.views.prospects import PROSPECTS
from demesne_rules.realm.views.rulebook import PAGES
from demesne_rules.systems.encounters.checks import report_threat
from demesne_rules.systems.encounters.dm.calls import callable_events
from demesne_rules.systems.encounters.dm.encounters import Summon
from demesne_rules.systems.encounters.house_rules import keep_terrains_stocked
from demesne_rules.systems.encounters.kinds import KINDS
from demesne_rules.systems.encounters.npc.caretaking import (
    clear_lairs,
    hire_against_watched_foes,
    pay_off_raiders,
    play_for_time,
)
from demesne_rules.systems.encounters.possible import candidates
from demesne_rules.systems.encounters.quests.quests import (
    ClaimQuest,
    FinishQuest,
    complete_by_building,
    complete_by_hosting,
    projects_asked_for,
)
from demesne_rules.systems.encounters.settings import EncounterSettings
from demesne_rules.systems.encounters.tables import EncounterTables
from demesne_rules.systems.encounters.views import (
    caretaking,
    encounters,
    quests,
    visitors,
    wilderness,
)
from demesne_rules.systems.encounters.views.gazette import CORRESPONDENT
from demesne_rules.systems.encounters.views.meanings import meanings
from demesne_rules.systems.encounters.views.prospects import prospects
from demesne_rules.systems.encounters.views.rulebook import pages
from demesne_rules.systems.encounters.views.sheet import sheet
from demesne_rules.systems.encounters.visitors.belongings import UseBelonging
from demesne_rules.systems.encounters.ways_out import FIRST_STEP
from demesne_rules.systems.encounters.wilderness.bestiary import AddCreature, RemoveCreature
from demesne_rules.systems.encounters.wilderness.lairs import ClearLair

ENCOUNTERS = System(
    name="encounters",
    settings=EncounterSettings,
    kinds=KINDS,
    tables=(EncounterTables,),
    orders=(
        ClaimQuest,
        ClearLair,
        UseBelonging,
        FinishQuest,
        Summon,
        AddCreature,
        RemoveCreature,
    ),
    owns=(Subject.LAND, Subject.LABOUR, Subject.WILDERNESS, Subject.VISITORS),
    provides=(
        CORRESPONDENTS(CORRESPONDENT),
        CANDIDATES(candidates),
        ANSWERS(play_for_time),
        ANSWERS(pay_off_raiders),
        MOVES(hire_against_watched_foes),
        MOVES(clear_lairs),
        ON_NEW_TABLES(keep_terrains_stocked),
        PAGES(pages),
        CALLS(callable_events),
        APPROVALS(("encounters",)),
        THREAT_WORDS(wilderness.REPORTS),
        MEANINGS(meanings),
        FIGURES(Chapter("Encounters", sheet)),
        PROSPECTS(prospects),
        ASKED_FOR(projects_asked_for),
    ),
    arrival="No domain needs setting up. Encounters are rolled from the next turn.",
    novelty=(
        "Creatures and visitors now come to your land, with threats, offers and quests. Each "
        "arrives here as a decision."
    ),
    first_step=FIRST_STEP,
    wording=(
        caretaking.words,
        encounters.words,
        quests.words,
        visitors.words,
        wilderness.words,
    ),
    listeners={
        SwitchedOff: forget_requests,
        FortThreatened: report_threat,
        Built: complete_by_building,
        Hosted: complete_by_hosting,
    },
)
