"""How this system plugs into the engine."""

from demesne_rules.engine.edits import Edited
from demesne_rules.engine.system import SwitchedOff, System
from demesne_rules.realm import signals
from demesne_rules.realm.books.measures import MEASURES
from demesne_rules.realm.chronicle.correspondents import CORRESPONDENTS
from demesne_rules.realm.desk.approvals import APPROVALS
from demesne_rules.realm.desk.calls import CALLS
from demesne_rules.realm.domains.candidates import CANDIDATES
from demesne_rules.realm.domains.entries import OPENING, SEATING, Opening, Seating
from demesne_rules.realm.domains.rulers import TITLE
from demesne_rules.realm.incidents.free_orders import TALLIES, Tally
from demesne_rules.realm.incidents.uprisings import UPRISINGS
from demesne_rules.realm.military.levies import LEVY_TERMS
from demesne_rules.realm.military.sieges.plunder import USUAL_TAX
from demesne_rules.realm.military.wages import WAGE_RATE
from demesne_rules.realm.money.payments import Paid
from demesne_rules.realm.npc.moves import ANSWERS, MOVES
from demesne_rules.realm.npc.purse import COIN_INCOME
from demesne_rules.realm.settings import ON_NEW_TABLES
from demesne_rules.realm.subjects import Subject
from demesne_rules.realm.views.figures.estate import SERVICES_RULE, XP_SOURCES
from demesne_rules.realm.views.figures.figure import BRIEFINGS, FIGURES, Chapter
from demesne_rules.realm.views.figures.meanings import MEANINGS
from demesne_rules.realm.views.petitions import NEW_RULER
from demesne_rules.realm.views.rulebook import PAGES
from demesne_rules.systems.dominion.confidence.checks import (
    check_on_broken_marriage,
    check_on_disaster,
    check_on_invasion,
    check_on_revolt,
)
from demesne_rules.systems.dominion.confidence.militia import militia_against
from demesne_rules.systems.dominion.confidence.score import hear_of_deed, hear_of_unrest
from demesne_rules.systems.dominion.confidence.shrines import dedicate_shrine
from demesne_rules.systems.dominion.court import visits
from demesne_rules.systems.dominion.court.holidays import DeclareHoliday
from demesne_rules.systems.dominion.court.tournaments import HoldTournament
from demesne_rules.systems.dominion.dm import refereeing
from demesne_rules.systems.dominion.dm.calls import callable_events
from demesne_rules.systems.dominion.economy import government
from demesne_rules.systems.dominion.economy.arrears import Forgive, count_against_arrears
from demesne_rules.systems.dominion.economy.collection import Collect
from demesne_rules.systems.dominion.economy.dues import coin_after_dues
from demesne_rules.systems.dominion.economy.levies import levy_terms, notice_levies, war_rate
from demesne_rules.systems.dominion.economy.peasant_army import Muster
from demesne_rules.systems.dominion.events.effects import ConfidenceItem
from demesne_rules.systems.dominion.events.plans import AddEvent, ChangePlan
from demesne_rules.systems.dominion.founding import set_up, shut_down, survey_settled_land
from demesne_rules.systems.dominion.house_rules import drop_plans
from demesne_rules.systems.dominion.kinds import KINDS
from demesne_rules.systems.dominion.npc.caretaking import (
    disperse_militia,
    keep_a_steward,
    keep_court,
)
from demesne_rules.systems.dominion.npc.rivals import RIVALRY
from demesne_rules.systems.dominion.possible import candidates
from demesne_rules.systems.dominion.scenario import (
    LordshipEntry,
    OpeningEntry,
    open_the_month,
    seat_lord,
)
from demesne_rules.systems.dominion.settings import DominionSettings
from demesne_rules.systems.dominion.tables import DominionTables
from demesne_rules.systems.dominion.vassals import fealty, titles, war
from demesne_rules.systems.dominion.vassals.conquered import close_for_good, swear_the_conquered
from demesne_rules.systems.dominion.vassals.dignities import keep_titles
from demesne_rules.systems.dominion.vassals.gaining import GainDominion
from demesne_rules.systems.dominion.vassals.grants import GrantLand
from demesne_rules.systems.dominion.vassals.lordship import title_of
from demesne_rules.systems.dominion.vassals.measures import TITLE_RANK
from demesne_rules.systems.dominion.vassals.war import stand_down_at_peace
from demesne_rules.systems.dominion.views import (
    caretaking,
    confidence,
    court,
    events,
    founding,
    levies,
    rivals,
    statement,
    succession,
)
from demesne_rules.systems.dominion.views import fealty as fealty_views
from demesne_rules.systems.dominion.views import government as government_views
from demesne_rules.systems.dominion.views import titles as title_views
from demesne_rules.systems.dominion.views.figures import services_rule
from demesne_rules.systems.dominion.views.gazette import CORRESPONDENT
from demesne_rules.systems.dominion.views.meanings import meanings
from demesne_rules.systems.dominion.views.mentions import XP_FROM_INCOME
from demesne_rules.systems.dominion.views.prospects import FORESIGHT
from demesne_rules.systems.dominion.views.rulebook import pages
from demesne_rules.systems.dominion.views.sheet import sheet
from demesne_rules.systems.dominion.views.titles import new_rulers_title
from demesne_rules.systems.dominion.ways_out import FIRST_STEP

DOMINION = System(
    name="dominion",
    settings=DominionSettings,
    kinds=KINDS,
    tables=(DominionTables,),
    orders=(
        GainDominion,
        government.SetTax,
        government.SetTithe,
        government.AppointSteward,
        DeclareHoliday,
        HoldTournament,
        visits.Entertain,
        visits.PayVisit,
        titles.Ennoble,
        titles.ClaimTitle,
        fealty.OfferFealty,
        fealty.Renounce,
        fealty.SetDues,
        fealty.DemandCoin,
        Forgive,
        GrantLand,
        war.CallToArms,
        Muster,
        war.StandDown,
        Collect,
        AddEvent,
        ChangePlan,
        refereeing.JudgeConfidence,
        refereeing.SetMilitia,
        refereeing.SetClan,
        refereeing.Survey,
    ),
    owns=(Subject.LAND, Subject.INCOME, Subject.CONFIDENCE, Subject.FEALTY),
    provides=(
        CORRESPONDENTS(CORRESPONDENT),
        COIN_INCOME(coin_after_dues),
        UPRISINGS(militia_against),
        CANDIDATES(candidates),
        MEASURES(TITLE_RANK),
        *RIVALRY,
        MOVES(disperse_militia),
        MOVES(keep_a_steward),
        BRIEFINGS(confidence.briefing),
        ANSWERS(keep_court),
        *FORESIGHT,
        SEATING(Seating(LordshipEntry, seat_lord)),
        OPENING(Opening(OpeningEntry, open_the_month)),
        ON_NEW_TABLES(drop_plans),
        XP_SOURCES(XP_FROM_INCOME),
        PAGES(pages),
        CALLS(callable_events),
        APPROVALS(("dominion_events", "confidence_check")),
        LEVY_TERMS(levy_terms),
        USUAL_TAX(lambda world: world.tables(DominionTables).normal_tax),
        WAGE_RATE(war_rate),
        TITLE(title_of),
        NEW_RULER(new_rulers_title),
        SERVICES_RULE(services_rule),
        TALLIES(Tally("confidence", lambda points: ConfidenceItem(points=points))),
        MEANINGS(meanings),
        FIGURES(Chapter("Dominion", sheet)),
    ),
    listeners={
        signals.DomainsFounded: set_up,
        signals.UnrestRose: hear_of_unrest,
        signals.DeedDone: hear_of_deed,
        signals.LandChanged: titles.note_conquest,
        signals.Subjugated: swear_the_conquered,
        signals.PeaceMade: stand_down_at_peace,
        signals.DomainEnded: close_for_good,
        signals.DisasterStruck: check_on_disaster,
        signals.MarriageBroken: check_on_broken_marriage,
        signals.LandSettled: survey_settled_land,
        signals.FirstShrine: dedicate_shrine,
        signals.EnemyEntered: check_on_invasion,
        signals.RevoltBroke: check_on_revolt,
        Edited: (keep_titles, notice_levies),
        SwitchedOff: shut_down,
        Paid: count_against_arrears,
    },
    arrival="Every domain is given a title, a tax rate and a confidence level.",
    novelty=(
        "Your people now pay taxes each month, and their confidence in you rises and falls. You "
        "have a title, offices to fill and a court to keep."
    ),
    first_step=FIRST_STEP,
    wording=(
        caretaking.words,
        rivals.words,
        confidence.words,
        court.words,
        founding.words,
        government_views.words,
        statement.words,
        succession.words,
        fealty_views.words,
        title_views.words,
        events.words,
        levies.words,
    ),
)
