"""How this system plugs into the engine."""

from demesne_rules.core.books.figures import FIGURES, PROSPECTS, Chapter
from demesne_rules.core.game import Edited
from demesne_rules.core.rulers.asking import START
from demesne_rules.core.rulers.unfinished import UNFINISHED
from demesne_rules.core.sheet import SHEET
from demesne_rules.core.signals import DomainsFounded
from demesne_rules.core.subjects import Subject
from demesne_rules.core.system import SwitchedOff, System
from demesne_rules.holdings.building import BuildFort, BuildRoad, BuildSettlement
from demesne_rules.holdings.claims import ClaimHex
from demesne_rules.holdings.entrusting import Entrust
from demesne_rules.holdings.figures import figures
from demesne_rules.holdings.founding import set_up, shut_down, start_alone
from demesne_rules.holdings.maintenance import Maintain
from demesne_rules.holdings.manning import Levy, PostGarrison
from demesne_rules.holdings.projects import Cancel
from demesne_rules.holdings.prospects import prospects
from demesne_rules.holdings.refereeing import RuleOnFort, RuleOnLand
from demesne_rules.holdings.requisition import AskRetiree, Requisition
from demesne_rules.holdings.retirement import Retire
from demesne_rules.holdings.settings import HoldingsSettings
from demesne_rules.holdings.sheet import sheet
from demesne_rules.holdings.trading import OfferTrade
from demesne_rules.holdings.watching import keep_up
from demesne_rules.holdings.works import unfinished

HOLDINGS = System(
    name="holdings",
    settings=HoldingsSettings,
    orders=(
        BuildFort,
        BuildSettlement,
        BuildRoad,
        Cancel,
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
    owns=(Subject.FORTS,),
    provides=(
        SHEET(sheet),
        FIGURES(Chapter("Holdings", figures)),
        PROSPECTS(prospects),
        UNFINISHED(unfinished),
        START(start_alone),
    ),
    listeners={DomainsFounded: set_up, Edited: keep_up, SwitchedOff: shut_down},
    arrival="Each keeps the land and income that it has, and one without a fort is given one.",
)
