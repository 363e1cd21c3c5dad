"""How this system plugs into the engine."""

from demesne_rules.engine.system import SwitchedOff, System
from demesne_rules.realm.chronicle.correspondents import CORRESPONDENTS
from demesne_rules.realm.desk.approvals import APPROVALS
from demesne_rules.realm.desk.calls import CALLS
from demesne_rules.realm.diplomacy.entries import RELATING
from demesne_rules.realm.domains.candidates import CANDIDATES
from demesne_rules.realm.domains.entries import OPENING, SEATING, Opening, Seating
from demesne_rules.realm.domains.orders import HARMS
from demesne_rules.realm.domains.unfinished import UNFINISHED
from demesne_rules.realm.incidents.uprisings import UPRISINGS
from demesne_rules.realm.land.marks import MARKS
from demesne_rules.realm.military.supplies import FED_BY_THE_LAND, FORAGING
from demesne_rules.realm.npc.moves import MOVES
from demesne_rules.realm.signals import (
    DomainsFounded,
    LandChanged,
    RegionRenamed,
    SeatMoved,
    Stirred,
)
from demesne_rules.realm.subjects import Subject
from demesne_rules.realm.views.figures.figure import BRIEFINGS, FIGURES, Chapter
from demesne_rules.realm.views.figures.meanings import MEANINGS
from demesne_rules.realm.views.prospects import PROSPECTS
from demesne_rules.realm.views.rulebook import PAGES
from demesne_rules.systems.liege import scenario
from demesne_rules.systems.liege.dm.calls import callable_events
from demesne_rules.systems.liege.dm.refereeing import RuleOnRegion
from demesne_rules.systems.liege.foraging.forage import Forage
from demesne_rules.systems.liege.foraging.recruit import Recruit
from demesne_rules.systems.liege.foraging.scars import map_marks
from demesne_rules.systems.liege.foraging.standing_orders import (
    StandingOrder,
    forage_if_low,
    standing_orders,
    would_find_forage,
)
from demesne_rules.systems.liege.foraging.torch import Torch
from demesne_rules.systems.liege.kinds import KINDS
from demesne_rules.systems.liege.npc.caretaking import contain_plague, give_relief, suppress_revolts
from demesne_rules.systems.liege.npc.rivals import RIVALRY
from demesne_rules.systems.liege.pacts.offers import EndPact, ProposePact
from demesne_rules.systems.liege.policy import SetPolicy
from demesne_rules.systems.liege.possible import candidates
from demesne_rules.systems.liege.seasons.quarantine import Quarantine
from demesne_rules.systems.liege.settings import LiegeSettings
from demesne_rules.systems.liege.switching import catch_up, suspend
from demesne_rules.systems.liege.tables import LiegeTables
from demesne_rules.systems.liege.unrest.conquest import follow_seat, hand_over
from demesne_rules.systems.liege.unrest.relief import GiveRelief
from demesne_rules.systems.liege.unrest.suppression import revolt_meant
from demesne_rules.systems.liege.unrest.unrest import follow_name, raises_unrest, resent
from demesne_rules.systems.liege.views import (
    caretaking,
    foraging,
    forces,
    pacts,
    plague,
    policy,
    population,
    regions,
    relief,
    rivals,
    unrest,
    weather,
)
from demesne_rules.systems.liege.views.gazette import CORRESPONDENT
from demesne_rules.systems.liege.views.meanings import meanings
from demesne_rules.systems.liege.views.prospects import prospects
from demesne_rules.systems.liege.views.rulebook import pages
from demesne_rules.systems.liege.views.sheet import briefing, sheet
from demesne_rules.systems.liege.ways_out import FIRST_STEP

LIEGE = System(
    name="liege",
    settings=LiegeSettings,
    kinds=KINDS,
    tables=(LiegeTables,),
    orders=(
        Forage,
        Recruit,
        Torch,
        Quarantine,
        GiveRelief,
        SetPolicy,
        ProposePact,
        EndPact,
        StandingOrder,
        RuleOnRegion,
    ),
    owns=(
        Subject.LAND,
        Subject.LABOUR,
        Subject.BIRTHS,
        Subject.PLAGUE,
        Subject.UNREST,
        Subject.FORAGE,
        Subject.RECRUITING,
        Subject.PACTS,
    ),
    provides=(
        CORRESPONDENTS(CORRESPONDENT),
        SEATING(Seating(scenario.UnrestEntry, scenario.stir)),
        OPENING(Opening(scenario.SeasonsEntry, scenario.catch_up_the_year)),
        RELATING(scenario.seal_of_old),
        UPRISINGS(revolt_meant),
        CANDIDATES(candidates),
        *RIVALRY,
        MOVES(suppress_revolts),
        MOVES(contain_plague),
        MOVES(give_relief),
        HARMS(raises_unrest),
        MARKS(map_marks),
        PAGES(pages),
        PAGES(relief.relief_pages),
        CALLS(callable_events),
        APPROVALS(("hunger", "weather", "plague", "harvest", "revolts")),
        MEANINGS(meanings),
        FIGURES(Chapter("Liege", sheet)),
        BRIEFINGS(briefing),
        PROSPECTS(prospects),
        UNFINISHED(standing_orders),
        FORAGING(forage_if_low),
        FED_BY_THE_LAND(would_find_forage),
    ),
    listeners={
        LandChanged: hand_over,
        Stirred: resent,
        RegionRenamed: follow_name,
        SeatMoved: follow_seat,
        SwitchedOff: suspend,
        DomainsFounded: catch_up,
    },
    arrival="Every domain keeps what it has, and its regions follow the seasons from now on.",
    novelty=(
        "Weather, harvests and plague now visit your regions. Foraging and recruiting stir "
        "unrest, which can break into revolt."
    ),
    first_step=FIRST_STEP,
    wording=(
        caretaking.words,
        rivals.words,
        pacts.words,
        forces.words,
        foraging.words,
        plague.words,
        policy.words,
        population.words,
        regions.words,
        relief.words,
        unrest.words,
        weather.words,
    ),
)
