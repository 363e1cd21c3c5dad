"""How this system plugs into the engine."""

from demesne_rules.core.books.figures import FIGURES, PROSPECTS, Chapter
from demesne_rules.core.rulers.unfinished import UNFINISHED
from demesne_rules.core.sheet import SHEET
from demesne_rules.core.signals import Acceded, DomainsFounded
from demesne_rules.core.subjects import Subject
from demesne_rules.core.system import SwitchedOff, System
from demesne_rules.mandate import charms, creation, leading, legitimacy, omens, queueing, refereeing
from demesne_rules.mandate.agreeing import Agree
from demesne_rules.mandate.creation import greet_new_ruler
from demesne_rules.mandate.dossier import WritePolicy
from demesne_rules.mandate.fates import Rebuild
from demesne_rules.mandate.figures import figures
from demesne_rules.mandate.intrigue import RecallSpy
from demesne_rules.mandate.prospects import prospects
from demesne_rules.mandate.rounds import ResolveRound
from demesne_rules.mandate.settings import MandateSettings
from demesne_rules.mandate.sheet import sheet
from demesne_rules.mandate.standing import SetStanding
from demesne_rules.mandate.switching import adjourn, resume
from demesne_rules.mandate.unfinished import unfinished

MANDATE = System(
    name="mandate",
    settings=MandateSettings,
    orders=(
        creation.CreateNation,
        creation.AddSamples,
        queueing.QueueAction,
        queueing.Unqueue,
        omens.AnswerOmen,
        omens.PickOmen,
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
        SHEET(sheet),
        FIGURES(Chapter("Mandate", figures)),
        PROSPECTS(prospects),
        UNFINISHED(unfinished),
    ),
    listeners={SwitchedOff: adjourn, DomainsFounded: resume, Acceded: greet_new_ruler},
)
