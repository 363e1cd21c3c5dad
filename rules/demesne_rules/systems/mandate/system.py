"""How this system plugs into the engine."""

from demesne_rules.engine.system import SwitchedOff, System
from demesne_rules.realm.books.foresight import STANDINGS
from demesne_rules.realm.books.measures import MEASURES
from demesne_rules.realm.chronicle.correspondents import CORRESPONDENTS
from demesne_rules.realm.desk.calls import CALLS
from demesne_rules.realm.domains.candidates import CANDIDATES
from demesne_rules.realm.domains.unfinished import UNFINISHED
from demesne_rules.realm.military.sightings.spying import INFORMANTS
from demesne_rules.realm.npc.moves import ANSWERS, MOVES
from demesne_rules.realm.signals import Acceded, DomainEnded, DomainsFounded, PeaceMade
from demesne_rules.realm.subjects import Subject
from demesne_rules.realm.views.figures.figure import BRIEFINGS, FIGURES, Chapter
from demesne_rules.realm.views.figures.meanings import MEANINGS
from demesne_rules.realm.views.prospects import PROSPECTS
from demesne_rules.realm.views.rulebook import PAGES
from demesne_rules.realm.views.standing import SET_ELSEWHERE
from demesne_rules.realm.ways_out import WAY_IN
from demesne_rules.systems.mandate.actions import queueing
from demesne_rules.systems.mandate.actions.agreeing import Agree
from demesne_rules.systems.mandate.actions.consent import drop_consent_to_peace
from demesne_rules.systems.mandate.actions.intrigue import RecallSpy
from demesne_rules.systems.mandate.dm import refereeing
from demesne_rules.systems.mandate.dm.calls import callable_events
from demesne_rules.systems.mandate.events import events
from demesne_rules.systems.mandate.kinds import KINDS
from demesne_rules.systems.mandate.leaders import charms, leading, legitimacy
from demesne_rules.systems.mandate.nations import creation
from demesne_rules.systems.mandate.nations.creation import greet_new_ruler
from demesne_rules.systems.mandate.nations.dossier import WritePolicy
from demesne_rules.systems.mandate.nations.measures import MAGNITUDE
from demesne_rules.systems.mandate.nations.relations import spies_abroad
from demesne_rules.systems.mandate.nations.size_changes import Rebuild
from demesne_rules.systems.mandate.npc.caretaking import tend_the_nation
from demesne_rules.systems.mandate.npc.rivals import RIVALRY
from demesne_rules.systems.mandate.possible import candidates
from demesne_rules.systems.mandate.rounds.rounds import ResolveRound
from demesne_rules.systems.mandate.rounds.standing import SetStanding
from demesne_rules.systems.mandate.rounds.unfinished import unfinished
from demesne_rules.systems.mandate.settings import MandateSettings
from demesne_rules.systems.mandate.switching import adjourn, resume
from demesne_rules.systems.mandate.tables import MandateTables
from demesne_rules.systems.mandate.views.gazette import CORRESPONDENT
from demesne_rules.systems.mandate.views.meanings import meanings
from demesne_rules.systems.mandate.views.prospects import prospects, standings
from demesne_rules.systems.mandate.views.rounds.queue import briefing
from demesne_rules.systems.mandate.views.rulebook import pages
from demesne_rules.systems.mandate.views.sheet import sheet
from demesne_rules.systems.mandate.views.standing import STANDING_CHOICES
from demesne_rules.systems.mandate.views.wording import WORDING
from demesne_rules.systems.mandate.ways_out import CREATE_COMMAND, FIRST_STEP

MANDATE = System(
    name="mandate",
    settings=MandateSettings,
    kinds=KINDS,
    tables=(MandateTables,),
    orders=(
        creation.CreateNation,
        creation.AddSamples,
        queueing.QueueAction,
        queueing.Unqueue,
        events.AnswerEvent,
        events.PickEvent,
        legitimacy.RecordLeader,
        legitimacy.GrantLegitimacy,
        legitimacy.Guard,
        leading.LeadAction,
        leading.JudgeScene,
        Agree,
        RecallSpy,
        Rebuild,
        SetStanding,
        WritePolicy,
        ResolveRound,
        charms.UseCharm,
        charms.LiftCharm,
        refereeing.SetTraits,
        refereeing.SetPatron,
        refereeing.BuyWealth,
        refereeing.Place,
        refereeing.Relate,
        refereeing.Destroy,
    ),
    owns=(Subject.NATIONS,),
    provides=(
        CORRESPONDENTS(CORRESPONDENT),
        CANDIDATES(candidates),
        MEASURES(MAGNITUDE),
        MOVES(tend_the_nation),
        ANSWERS(tend_the_nation),
        *RIVALRY,
        SET_ELSEWHERE(STANDING_CHOICES),
        PAGES(pages),
        INFORMANTS(spies_abroad),
        CALLS(callable_events),
        WAY_IN(CREATE_COMMAND),
        MEANINGS(meanings),
        FIGURES(Chapter("Mandate", sheet)),
        BRIEFINGS(briefing),
        PROSPECTS(prospects),
        STANDINGS(standings),
        UNFINISHED(unfinished),
    ),
    arrival="No domain becomes a nation by itself: its ruler asks for a sheet, or you make one.",
    novelty=(
        "Your domain can now be a nation, which plans secret actions each round and faces "
        "Events. It takes no part until it has a sheet."
    ),
    first_step=FIRST_STEP,
    wording=WORDING,
    listeners={
        SwitchedOff: adjourn,
        DomainsFounded: resume,
        Acceded: greet_new_ruler,
        PeaceMade: drop_consent_to_peace,
        DomainEnded: refereeing.fall_with_the_domain,
    },
)
