"""What this system stores. Nothing is read back by a tag that is not listed."""

from demesne_rules.systems.mandate.actions.consent import Consent
from demesne_rules.systems.mandate.actions.treaties import TreatyOffer
from demesne_rules.systems.mandate.actions.warfare import Spoils
from demesne_rules.systems.mandate.events.events import Looming
from demesne_rules.systems.mandate.leaders.leaders import Leader
from demesne_rules.systems.mandate.leaders.leading import Stunt
from demesne_rules.systems.mandate.leaders.legitimacy import Appointment
from demesne_rules.systems.mandate.nations.backgrounds import Patronage
from demesne_rules.systems.mandate.nations.creation import NationRequest, Takeover
from demesne_rules.systems.mandate.nations.dossier import Dossier
from demesne_rules.systems.mandate.nations.nations import Nation, Profile
from demesne_rules.systems.mandate.nations.relations import Bond, Route, Spies
from demesne_rules.systems.mandate.nations.size_changes import PendingChange
from demesne_rules.systems.mandate.rounds.agendas import Agenda, Round, Sabotage
from demesne_rules.systems.mandate.rounds.npc_turns import NpcTurn
from demesne_rules.systems.mandate.switching import Recess

KINDS = (
    # Entities
    Agenda,
    Bond,
    Consent,
    Dossier,
    PendingChange,
    Leader,
    Nation,
    Patronage,
    Profile,
    Recess,
    Round,
    Route,
    Sabotage,
    Spies,
    # Questions
    Appointment,
    NationRequest,
    Looming,
    Spoils,
    NpcTurn,
    Stunt,
    Takeover,
    TreatyOffer,
)
