"""What the realm stores, and its orders. Nothing is read back by a tag that is not listed."""

from demesne_rules.engine.calendar import Calendar, Clock
from demesne_rules.engine.game import RollCounts, Serial
from demesne_rules.engine.matters import Matter
from demesne_rules.engine.words.phrases import Asides, Deck
from demesne_rules.engine.world import Charter, HouseRules
from demesne_rules.realm.books.adjusting import Adjust
from demesne_rules.realm.chronicle.annals import Annal
from demesne_rules.realm.chronicle.gazette import NextGazette
from demesne_rules.realm.chronicle.headlines import Headlines
from demesne_rules.realm.chronicle.proclamations import (
    Herald,
    Proclaim,
    ProclaimAsRuler,
    Proclamation,
    WithdrawProclamation,
)
from demesne_rules.realm.chronicle.rumours import Rumours
from demesne_rules.realm.desk.absence import ComeBack, GoAway
from demesne_rules.realm.desk.answers import Amend, Answer, ApproveAll
from demesne_rules.realm.desk.approvals import ApprovalSettings, Published
from demesne_rules.realm.desk.deadlines import GiveTime
from demesne_rules.realm.desk.stances import SetNpcStance, SetStance
from demesne_rules.realm.desk.standing import Absence, NpcOrders, StandingOrders
from demesne_rules.realm.dilemmas.dilemma import Dilemma
from demesne_rules.realm.dilemmas.effects import Cession, Regard, Taken, Unrest
from demesne_rules.realm.diplomacy.alliances import CallToDefend
from demesne_rules.realm.diplomacy.conquest import Conquered, DrivenOut, Surrender
from demesne_rules.realm.diplomacy.demands import ProposeTribute, StopTribute, TributeOffer
from demesne_rules.realm.diplomacy.letters import Letter, Postbag, SendLetter
from demesne_rules.realm.diplomacy.offers import WithdrawOffer
from demesne_rules.realm.diplomacy.peace import OfferPeace, Peace
from demesne_rules.realm.diplomacy.relations import Relation
from demesne_rules.realm.diplomacy.trade import Agreement
from demesne_rules.realm.diplomacy.tribute import Tribute
from demesne_rules.realm.domains.asking import Found
from demesne_rules.realm.domains.corulers import HandOver, Invitation, Invite, Join, Leave
from demesne_rules.realm.domains.domains import Domain, Estate
from demesne_rules.realm.domains.naming import NameRuler
from demesne_rules.realm.domains.petitions import Accession, Allotment, OnBlankMap, OnTheMap
from demesne_rules.realm.domains.rulers import Ruler
from demesne_rules.realm.goals.campaign_end import CampaignEnd, EndCampaign, Reopen, SetEndDate
from demesne_rules.realm.goals.goals import AwardGoal, DropGoal, Goal, SetGoal
from demesne_rules.realm.incidents.at_large import AtLarge
from demesne_rules.realm.incidents.effects import (
    Belonging,
    Company,
    Cost,
    Gain,
    Loss,
    ResourceFound,
)
from demesne_rules.realm.incidents.free_orders import FreeOrder, SendOrder
from demesne_rules.realm.incidents.lairs import Lair
from demesne_rules.realm.incidents.rulings import Pending
from demesne_rules.realm.incidents.threats import Response, ThreatAtBay
from demesne_rules.realm.incidents.uprisings import Suppress
from demesne_rules.realm.land.hexes import Hex, Outlands, Region
from demesne_rules.realm.land.settling import Settle, Settling
from demesne_rules.realm.military.battles import Battle
from demesne_rules.realm.military.combat.battlefields import Battlefield
from demesne_rules.realm.military.combat.engagement import Engagement
from demesne_rules.realm.military.field.attacking import Attack
from demesne_rules.realm.military.field.halts import Halt
from demesne_rules.realm.military.field.marching import Move
from demesne_rules.realm.military.field.stances import TakeStance
from demesne_rules.realm.military.forces import Engaged, Force, Muster
from demesne_rules.realm.military.hiring import Hire
from demesne_rules.realm.military.regrouping import Disband, Merge, Split
from demesne_rules.realm.military.sieges.occupation import Occupation
from demesne_rules.realm.military.sieges.orders import AttackWalls, LiftSiege, OpenGates, Relieve
from demesne_rules.realm.military.sieges.plunder import Plunder, Prize
from demesne_rules.realm.military.sieges.sieges import Siege
from demesne_rules.realm.military.sightings.sightings import Sighting
from demesne_rules.realm.military.sightings.spying import Dossier, SendSpy
from demesne_rules.realm.money.arrears import Arrears
from demesne_rules.realm.money.payments import Deposit, Depositing, Pay, Withdraw
from demesne_rules.realm.money.treasury import Treasury
from demesne_rules.realm.npc.appointing import SetTemperament
from demesne_rules.realm.npc.purse import Spending
from demesne_rules.realm.npc.rivals.hostility import Hostility
from demesne_rules.realm.npc.rivals.memory import Memory
from demesne_rules.realm.npc.temperaments import Character, RulerSettings
from demesne_rules.realm.projects.building import Build, Proposal, Quotation
from demesne_rules.realm.projects.ending import CancelProject
from demesne_rules.realm.projects.labour import Labour
from demesne_rules.realm.projects.projects import Project
from demesne_rules.realm.projects.weeks import Weeks
from demesne_rules.realm.projects.works import Works

KINDS = (
    # Entities
    Absence,
    Agreement,
    Allotment,
    Annal,
    ApprovalSettings,
    Arrears,
    Asides,
    AtLarge,
    Battlefield,
    CampaignEnd,
    Character,
    Charter,
    Clock,
    Calendar,
    Deck,
    Domain,
    Dossier,
    Engaged,
    Estate,
    Ruler,
    Force,
    Goal,
    Headlines,
    Herald,
    Hex,
    HouseRules,
    Labour,
    Letter,
    Matter,
    Memory,
    Muster,
    NextGazette,
    NpcOrders,
    Occupation,
    Outlands,
    Pending,
    Postbag,
    Prize,
    Proclamation,
    Project,
    Published,
    Region,
    Relation,
    RollCounts,
    RulerSettings,
    Rumours,
    Serial,
    Siege,
    Sighting,
    Spending,
    StandingOrders,
    Treasury,
    Tribute,
    Works,
    # Questions
    Accession,
    CallToDefend,
    Conquered,
    Depositing,
    Dilemma,
    Engagement,
    DrivenOut,
    FreeOrder,
    Halt,
    Hostility,
    Invitation,
    OnBlankMap,
    OnTheMap,
    Peace,
    Proposal,
    Quotation,
    Response,
    Settling,
    TributeOffer,
    # Parts of those
    Belonging,
    Cession,
    Company,
    Cost,
    Gain,
    Lair,
    Loss,
    Taken,
    Regard,
    ResourceFound,
    ThreatAtBay,
    Unrest,
    Weeks,
)
ORDERS = (
    Adjust,
    Amend,
    Answer,
    ApproveAll,
    Attack,
    AttackWalls,
    AwardGoal,
    Battle,
    Build,
    CancelProject,
    ComeBack,
    Deposit,
    Disband,
    DropGoal,
    EndCampaign,
    Found,
    GiveTime,
    GoAway,
    HandOver,
    Hire,
    Invite,
    Join,
    Leave,
    LiftSiege,
    Merge,
    Move,
    NameRuler,
    OfferPeace,
    OpenGates,
    Pay,
    Plunder,
    Proclaim,
    ProclaimAsRuler,
    ProposeTribute,
    Relieve,
    Reopen,
    SendLetter,
    SendOrder,
    SendSpy,
    SetEndDate,
    SetGoal,
    SetNpcStance,
    SetStance,
    SetTemperament,
    Settle,
    Split,
    Suppress,
    StopTribute,
    Surrender,
    TakeStance,
    Withdraw,
    WithdrawOffer,
    WithdrawProclamation,
)
