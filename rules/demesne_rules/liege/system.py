"""How this system plugs into the engine."""

from demesne_rules.core.books.figures import FIGURES, PROSPECTS, Chapter
from demesne_rules.core.rulers.unfinished import UNFINISHED
from demesne_rules.core.sheet import SHEET
from demesne_rules.core.signals import DomainsFounded, LandChanged, RegionRenamed, SeatMoved
from demesne_rules.core.subjects import Subject
from demesne_rules.core.system import SwitchedOff, System
from demesne_rules.core.troops.regrouping import Regrouped
from demesne_rules.liege.conquest import follow_seat, hand_over
from demesne_rules.liege.diplomacy import EndPact, ProposePact
from demesne_rules.liege.figures import figures
from demesne_rules.liege.forage import Forage
from demesne_rules.liege.marching import Move
from demesne_rules.liege.oversight import RuleOnRegion
from demesne_rules.liege.policy import SetPolicy
from demesne_rules.liege.prospects import prospects
from demesne_rules.liege.quarantine import Quarantine
from demesne_rules.liege.recruit import Recruit
from demesne_rules.liege.revolts import Suppress
from demesne_rules.liege.settings import LiegeSettings
from demesne_rules.liege.sheet import sheet
from demesne_rules.liege.supplies import StandingOrder, follow_the_hungry
from demesne_rules.liege.switching import catch_up, suspend
from demesne_rules.liege.torch import Torch
from demesne_rules.liege.unfinished import unfinished
from demesne_rules.liege.unrest import follow_name

LIEGE = System(
    name="liege",
    settings=LiegeSettings,
    orders=(
        Forage,
        Recruit,
        Torch,
        Quarantine,
        Suppress,
        SetPolicy,
        ProposePact,
        EndPact,
        Move,
        StandingOrder,
        RuleOnRegion,
    ),
    owns=(Subject.BIRTHS, Subject.PLAGUE, Subject.UNREST, Subject.FORAGE, Subject.PACTS),
    provides=(
        SHEET(sheet),
        FIGURES(Chapter("Liege", figures)),
        PROSPECTS(prospects),
        UNFINISHED(unfinished),
    ),
    listeners={
        LandChanged: hand_over,
        RegionRenamed: follow_name,
        SeatMoved: follow_seat,
        Regrouped: follow_the_hungry,
        SwitchedOff: suspend,
        DomainsFounded: catch_up,
    },
)
