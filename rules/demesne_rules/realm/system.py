"""What holds under any rules, declared as a system that is always in play."""

from demesne_rules.engine.edits import Edited
from demesne_rules.engine.system import System
from demesne_rules.realm.books.dials import NUMBERS
from demesne_rules.realm.books.measures import MEASURES, REALM_MEASURES
from demesne_rules.realm.chronicle.correspondents import CORRESPONDENTS
from demesne_rules.realm.desk.approvals import APPROVALS
from demesne_rules.realm.dilemmas.house_rules import note_unlisted_works
from demesne_rules.realm.dilemmas.tables import DilemmaTables
from demesne_rules.realm.diplomacy.alliances import call_allies, drop_calls
from demesne_rules.realm.diplomacy.conquest import settle_the_landless
from demesne_rules.realm.diplomacy.peace import drop_offers_of_peace
from demesne_rules.realm.diplomacy.war_and_peace import WarBegan
from demesne_rules.realm.domains.candidates import CANDIDATES
from demesne_rules.realm.domains.ending import restore
from demesne_rules.realm.domains.unfinished import UNFINISHED
from demesne_rules.realm.incidents.threats import close_lost_threats
from demesne_rules.realm.kinds import KINDS, ORDERS
from demesne_rules.realm.land.country import Country
from demesne_rules.realm.military.combat.fighting import keep_battles_true
from demesne_rules.realm.military.combat.sides import BattleDecided
from demesne_rules.realm.military.combat.tables import WarTables
from demesne_rules.realm.military.field.halts import close_spent_halts
from demesne_rules.realm.military.field.unfinished import marches
from demesne_rules.realm.military.hunger import follow_the_hungry
from demesne_rules.realm.military.levies import scatter_musters
from demesne_rules.realm.military.regrouping import Regrouped
from demesne_rules.realm.military.sieges.homecoming import recall_armies
from demesne_rules.realm.military.sieges.occupation import take_stock
from demesne_rules.realm.military.sieges.pressing import close_in
from demesne_rules.realm.military.sieges.tables import SiegeTables
from demesne_rules.realm.military.sightings.scouting import look_after_battle
from demesne_rules.realm.military.sightings.spying import forget_the_ended
from demesne_rules.realm.military.sightings.tables import ScoutTables
from demesne_rules.realm.military.tables import TroopTables
from demesne_rules.realm.npc.defence import dismiss_hirelings, meet_threats
from demesne_rules.realm.npc.moves import ANSWERS, MOVES
from demesne_rules.realm.npc.names import name_the_founded
from demesne_rules.realm.npc.rivals.concerns import RIVALRY
from demesne_rules.realm.npc.rivals.tables import RivalTables
from demesne_rules.realm.npc.tables import RulerTables
from demesne_rules.realm.possible import candidates
from demesne_rules.realm.projects.projects import TERMS
from demesne_rules.realm.projects.tables import WorksTables
from demesne_rules.realm.projects.weeks import Weeks
from demesne_rules.realm.projects.works import pass_on_works
from demesne_rules.realm.settings import ON_NEW_TABLES, CampaignSettings
from demesne_rules.realm.signals import DomainEnded, DomainsFounded, LandChanged, PeaceMade
from demesne_rules.realm.views import (
    books,
    conquest,
    desk,
    diplomacy,
    domains,
    effects,
    free_orders,
    incidents,
    petitions,
    standing,
    succession,
)
from demesne_rules.realm.views.chronicle import (
    annals,
    campaign_end,
    gazette,
    goals,
    news,
    proclamations,
)
from demesne_rules.realm.views.figures.at_large import open_reports
from demesne_rules.realm.views.figures.catalogue import every_figure
from demesne_rules.realm.views.figures.estate import estate_parts
from demesne_rules.realm.views.figures.figure import BRIEFINGS, FIGURES, Chapter
from demesne_rules.realm.views.figures.meanings import MEANINGS, meanings
from demesne_rules.realm.views.military.roster import force_parts, forces_briefing
from demesne_rules.realm.views.military.rules import war_pages
from demesne_rules.realm.views.military.scouting import sighting_parts
from demesne_rules.realm.views.military.sieges import siege_parts, war_briefing
from demesne_rules.realm.views.military.wording import MILITARY_WORDING
from demesne_rules.realm.views.money import building, payments, projects, settling, tribute
from demesne_rules.realm.views.money.money_rules import money_pages
from demesne_rules.realm.views.money.projects import BUILDERS, Builder
from demesne_rules.realm.views.npc import dilemmas, rivals, rulers
from demesne_rules.realm.views.prospects import PROSPECTS
from demesne_rules.realm.views.rulebook import PAGES, pages

REALM = System(
    name="realm",
    settings=CampaignSettings,
    kinds=KINDS,
    orders=ORDERS,
    tables=(
        Country,
        TroopTables,
        WarTables,
        SiegeTables,
        WorksTables,
        ScoutTables,
        RulerTables,
        RivalTables,
        DilemmaTables,
    ),
    provides=(
        CANDIDATES(candidates),
        CORRESPONDENTS(news.CORRESPONDENT),
        ANSWERS(meet_threats),
        MOVES(dismiss_hirelings),
        *RIVALRY,
        BRIEFINGS(war_briefing),
        BRIEFINGS(forces_briefing),
        MEANINGS(meanings),
        FIGURES(Chapter("Land and money", estate_parts)),
        FIGURES(Chapter("Projects", building.project_parts, closing=True)),
        FIGURES(Chapter("Open reports", open_reports, closing=True)),
        FIGURES(Chapter("Forces", force_parts, closing=True)),
        FIGURES(Chapter("Sieges", siege_parts, closing=True)),
        FIGURES(Chapter("Sightings", sighting_parts, closing=True)),
        NUMBERS(every_figure),
        PAGES(pages),
        PAGES(rulers.caretaker_pages),
        PAGES(rivals.rival_pages),
        PAGES(dilemmas.dilemma_pages),
        ON_NEW_TABLES(note_unlisted_works),
        PAGES(building.project_pages),
        PAGES(succession.succession_pages),
        PAGES(money_pages),
        PAGES(goals.goal_pages),
        *map(MEASURES, REALM_MEASURES),
        PAGES(war_pages),
        APPROVALS(("all_automatic", "attempts_in_6")),
        APPROVALS(("battles", "npc_battles", "npc_events", "npc_wars", "skirmishes")),
        UNFINISHED(marches),
        TERMS(Weeks),
        BUILDERS(Builder(Weeks, building.progress, building.price_list)),
        PROSPECTS(building.project_prospects),
    ),
    wording=(
        *MILITARY_WORDING,
        annals.words,
        books.words,
        building.words,
        campaign_end.words,
        goals.words,
        conquest.words,
        desk.words,
        dilemmas.words,
        domains.words,
        payments.words,
        petitions.words,
        standing.words,
        succession.words,
        rivals.words,
        rulers.words,
        diplomacy.words,
        effects.words,
        free_orders.words,
        gazette.words,
        incidents.words,
        proclamations.words,
        projects.words,
        settling.words,
        tribute.words,
    ),
    listeners={
        Edited: (keep_battles_true, close_spent_halts),
        DomainsFounded: name_the_founded,
        DomainEnded: forget_the_ended,
        Regrouped: follow_the_hungry,
        LandChanged: (
            scatter_musters,
            close_lost_threats,
            pass_on_works,
            restore,
            settle_the_landless,
        ),
        BattleDecided: (take_stock, close_in, look_after_battle),
        PeaceMade: (take_stock, recall_armies, drop_offers_of_peace, drop_calls),
        WarBegan: call_allies,
    },
)
