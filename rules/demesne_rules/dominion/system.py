"""How this system plugs into the engine."""

from demesne_rules.core import signals
from demesne_rules.core.books.figures import FIGURES, Chapter
from demesne_rules.core.game import Edited, Game
from demesne_rules.core.rulers.payments import Paid
from demesne_rules.core.sheet import SHEET
from demesne_rules.core.subjects import Subject
from demesne_rules.core.system import SwitchedOff, System
from demesne_rules.dominion import fealty, government, refereeing, titles, visits, war
from demesne_rules.dominion.arrears import Forgive, count_against_arrears
from demesne_rules.dominion.checks import check_on_disaster, check_on_invasion, check_on_revolt
from demesne_rules.dominion.collection import Collect
from demesne_rules.dominion.confidence import hear_of_deed, hear_of_unrest
from demesne_rules.dominion.dignities import keep_titles
from demesne_rules.dominion.event_plans import AddEvent, ChangePlan
from demesne_rules.dominion.figures import figures
from demesne_rules.dominion.founding import set_up, shut_down
from demesne_rules.dominion.gaining import GainDominion
from demesne_rules.dominion.grants import GrantLand
from demesne_rules.dominion.holidays import DeclareHoliday
from demesne_rules.dominion.levies import notice_levies
from demesne_rules.dominion.settings import DominionSettings
from demesne_rules.dominion.sheet import sheet
from demesne_rules.dominion.succession import Succession
from demesne_rules.dominion.tournaments import HoldTournament


def _keep_up(game: Game, edited: Edited) -> None:
    keep_titles(game, edited)
    notice_levies(game, edited)


DOMINION = System(
    name="dominion",
    settings=DominionSettings,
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
        war.Muster,
        war.StandDown,
        Collect,
        AddEvent,
        ChangePlan,
        Succession,
        refereeing.JudgeConfidence,
        refereeing.SetMilitia,
        refereeing.SetClan,
        refereeing.Survey,
    ),
    owns=(Subject.INCOME, Subject.CONFIDENCE, Subject.FEALTY),
    provides=(
        SHEET(sheet),
        FIGURES(Chapter("Dominion", figures)),
    ),
    listeners={
        signals.DomainsFounded: set_up,
        signals.UnrestRose: hear_of_unrest,
        signals.DeedDone: hear_of_deed,
        signals.LandChanged: titles.note_conquest,
        signals.DisasterStruck: check_on_disaster,
        signals.EnemyEntered: check_on_invasion,
        signals.RevoltBroke: check_on_revolt,
        Edited: _keep_up,
        SwitchedOff: shut_down,
        Paid: count_against_arrears,
    },
)
