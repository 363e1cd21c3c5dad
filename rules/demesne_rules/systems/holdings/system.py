"""How this system plugs into the engine."""

from demesne_rules.engine.edits import Edited
from demesne_rules.engine.system import SwitchedOff, System
from demesne_rules.realm.books.foresight import AVERAGE_COSTS
from demesne_rules.realm.chronicle.correspondents import CORRESPONDENTS
from demesne_rules.realm.desk.approvals import APPROVALS
from demesne_rules.realm.desk.calls import CALLS
from demesne_rules.realm.domains.asking import START
from demesne_rules.realm.domains.candidates import CANDIDATES
from demesne_rules.realm.domains.entries import SEATING, Seating
from demesne_rules.realm.land.marks import MARKS
from demesne_rules.realm.military.levies import LEVY_PERCENT, LEVY_TERMS
from demesne_rules.realm.military.sieges.occupation import GUARDED
from demesne_rules.realm.npc.moves import ANSWERS, MOVES
from demesne_rules.realm.projects.projects import TERMS
from demesne_rules.realm.settings import HEX_MILES, ON_NEW_TABLES
from demesne_rules.realm.signals import DomainsFounded, LandChanged, Subjugated
from demesne_rules.realm.subjects import Subject
from demesne_rules.realm.views.figures.estate import XP_SOURCES
from demesne_rules.realm.views.figures.figure import FIGURES, Chapter
from demesne_rules.realm.views.figures.meanings import MEANINGS
from demesne_rules.realm.views.incidents import THREAT_WORDS
from demesne_rules.realm.views.money.projects import BUILDERS, Builder
from demesne_rules.realm.views.prospects import PROSPECTS
from demesne_rules.realm.views.rulebook import PAGES
from demesne_rules.realm.views.standing import SET_ELSEWHERE
from demesne_rules.systems.holdings.building.orders import BuildFort, BuildRoad, BuildSettlement
from demesne_rules.systems.holdings.building.projects import Clock
from demesne_rules.systems.holdings.dm.calls import callable_events
from demesne_rules.systems.holdings.dm.refereeing import RuleOnFort, RuleOnLand
from demesne_rules.systems.holdings.forts.entrusting import Entrust
from demesne_rules.systems.holdings.forts.maintenance import Maintain
from demesne_rules.systems.holdings.forts.manning import Levy, PostGarrison, levy_limit, levy_terms
from demesne_rules.systems.holdings.forts.retirement import Retire
from demesne_rules.systems.holdings.founding import set_up, shut_down, start_alone
from demesne_rules.systems.holdings.house_rules import survey_afresh
from demesne_rules.systems.holdings.kinds import KINDS
from demesne_rules.systems.holdings.npc.caretaking import face_disasters, man_forts, mend_forts
from demesne_rules.systems.holdings.npc.rivals import RIVALRY
from demesne_rules.systems.holdings.possible import candidates
from demesne_rules.systems.holdings.scenario import MILES_ACROSS_A_HEX, FortsEntry, fortify
from demesne_rules.systems.holdings.settings import HoldingsSettings
from demesne_rules.systems.holdings.settlements.requisition import AskRetiree, Requisition
from demesne_rules.systems.holdings.settlements.trading import OfferTrade
from demesne_rules.systems.holdings.tables import HoldingsTables
from demesne_rules.systems.holdings.territory.claims import ClaimHex
from demesne_rules.systems.holdings.territory.conquest import (
    inherit_rights,
    restore_rights,
    ward_of,
)
from demesne_rules.systems.holdings.territory.resurvey import keep_up
from demesne_rules.systems.holdings.views import (
    building,
    forts,
    hazards,
    manning,
    settlements,
    territory,
    trading,
    vassals,
)
from demesne_rules.systems.holdings.views.figures.meanings import meanings
from demesne_rules.systems.holdings.views.figures.prospects import average_upkeep, prospects
from demesne_rules.systems.holdings.views.figures.sheet import sheet
from demesne_rules.systems.holdings.views.gazette import CORRESPONDENT
from demesne_rules.systems.holdings.views.marks import forts_and_works
from demesne_rules.systems.holdings.views.mentions import AUTOMATIC_MAINTENANCE, XP_FROM_BUILDING
from demesne_rules.systems.holdings.views.npc import caretaking, rivals
from demesne_rules.systems.holdings.views.rulebook import pages
from demesne_rules.systems.holdings.ways_out import FIRST_STEP

HOLDINGS = System(
    name="holdings",
    settings=HoldingsSettings,
    kinds=KINDS,
    tables=(HoldingsTables,),
    orders=(
        BuildFort,
        BuildSettlement,
        BuildRoad,
        PostGarrison,
        Levy,
        Maintain,
        ClaimHex,
        Entrust,
        Retire,
        Requisition,
        AskRetiree,
        OfferTrade,
        # EndTrade is left out: an agreement gives its trade route with these rules off too.
        RuleOnFort,
        RuleOnLand,
    ),
    owns=(
        Subject.LAND,
        Subject.FORTS,
    ),
    provides=(
        CORRESPONDENTS(CORRESPONDENT),
        CANDIDATES(candidates),
        *RIVALRY,
        ANSWERS(face_disasters),
        MOVES(mend_forts),
        MOVES(man_forts),
        SEATING(Seating(FortsEntry, fortify)),
        HEX_MILES(MILES_ACROSS_A_HEX),
        ON_NEW_TABLES(survey_afresh),
        XP_SOURCES(XP_FROM_BUILDING),
        SET_ELSEWHERE(AUTOMATIC_MAINTENANCE),
        MARKS(forts_and_works),
        GUARDED(ward_of),
        PAGES(pages),
        CALLS(callable_events),
        APPROVALS(("threats", "crises")),
        LEVY_PERCENT(levy_limit),
        LEVY_TERMS(levy_terms),
        THREAT_WORDS(hazards.THREATS),
        THREAT_WORDS(hazards.CRISES),
        MEANINGS(meanings),
        FIGURES(Chapter("Holdings", sheet)),
        PROSPECTS(prospects),
        AVERAGE_COSTS(average_upkeep),
        TERMS(Clock),
        BUILDERS(Builder(Clock, building.progress, building.price_list)),
        START(start_alone),
    ),
    listeners={
        DomainsFounded: set_up,
        Edited: keep_up,
        LandChanged: inherit_rights,
        Subjugated: restore_rights,
        SwitchedOff: shut_down,
    },
    arrival="Every domain keeps its land and income, and one without a fort is given one.",
    novelty=(
        "Forts now hold your land, and need garrisons. You can build forts, roads and "
        "settlements, and trade with neighbours."
    ),
    first_step=FIRST_STEP,
    wording=(
        caretaking.words,
        rivals.words,
        building.words,
        forts.words,
        hazards.words,
        manning.words,
        settlements.words,
        territory.words,
        trading.words,
        vassals.words,
    ),
)
