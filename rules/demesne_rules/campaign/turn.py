"""The order of play."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from demesne_rules.engine.audience import EVERYONE
from demesne_rules.engine.calendar import MONTH, SEASON, Clock, Season, TurnLength, season_of
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Matter, restart_time
from demesne_rules.engine.orders import DmOrder
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.system import System
from demesne_rules.engine.words.text import listed
from demesne_rules.realm.chronicle.annals import open_annals, review_the_year
from demesne_rules.realm.chronicle.gazette import TurnOpened
from demesne_rules.realm.chronicle.proclamations import publish_proclamations
from demesne_rules.realm.desk.absence import end_absences
from demesne_rules.realm.desk.answers import settle_overdue
from demesne_rules.realm.desk.approvals import holding_up_the_turn, report_published
from demesne_rules.realm.desk.unattended import clear_the_desk
from demesne_rules.realm.dilemmas.dealing import deal_dilemmas
from demesne_rules.realm.diplomacy.letters import deliver_letters
from demesne_rules.realm.diplomacy.tribute import pay_tribute
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.goals.campaign_end import CampaignEnd, end_if_due
from demesne_rules.realm.military.combat.battlefields import clear_battlefields
from demesne_rules.realm.military.field.campaigning import march_and_eat, report_the_field
from demesne_rules.realm.military.hunger import report_hunger, settle_hunger
from demesne_rules.realm.military.levies import finish_musters
from demesne_rules.realm.military.morale import rest
from demesne_rules.realm.military.sieges.occupation import hold_seats, take_seats
from demesne_rules.realm.military.sieges.pressing import roll_sieges, tighten_sieges
from demesne_rules.realm.military.sightings.scouting import look_around, report_sightings
from demesne_rules.realm.military.sightings.spying import (
    deliver_reports,
    gather_reports,
    hunt_each_season,
)
from demesne_rules.realm.military.wages import pay_troops, try_the_unpaid
from demesne_rules.realm.npc.names import name_the_nameless
from demesne_rules.realm.npc.ruling import Rulers
from demesne_rules.realm.projects.weeks import work_on_projects
from demesne_rules.realm.subjects import Subject
from demesne_rules.realm.system import REALM
from demesne_rules.systems.dominion.confidence.checks import check_the_year
from demesne_rules.systems.dominion.confidence.shrines import keep_shrines
from demesne_rules.systems.dominion.confidence.unruled import overthrow_turbulent_rulers
from demesne_rules.systems.dominion.court.holidays import proclaim_holidays
from demesne_rules.systems.dominion.court.visits import report_duty_visits
from demesne_rules.systems.dominion.economy.dues import open_month
from demesne_rules.systems.dominion.economy.sieges import charge_for_sieges
from demesne_rules.systems.dominion.economy.statement import keep_the_books
from demesne_rules.systems.dominion.events.events import propose_lawlessness
from demesne_rules.systems.dominion.events.plans import draw_the_year, propose_due_events
from demesne_rules.systems.dominion.system import DOMINION
from demesne_rules.systems.encounters.checks import check_for_encounters
from demesne_rules.systems.encounters.quests.quests import expire_quests
from demesne_rules.systems.encounters.system import ENCOUNTERS
from demesne_rules.systems.encounters.visitors.leases import pay_leases
from demesne_rules.systems.encounters.wilderness.reports import end_watches
from demesne_rules.systems.holdings.building.progress import finish_projects
from demesne_rules.systems.holdings.hazards.crises import expire_crises
from demesne_rules.systems.holdings.hazards.hazard_die import roll_hazards
from demesne_rules.systems.holdings.system import HOLDINGS
from demesne_rules.systems.holdings.territory.lapsing import lapse_land, warn_of_lapses
from demesne_rules.systems.liege.foraging.scars import clear_scars
from demesne_rules.systems.liege.pacts.pacts import seal_pacts, send_retinues
from demesne_rules.systems.liege.seasons.outlook import open_first_fall, open_summer
from demesne_rules.systems.liege.seasons.plague import roll_outbreaks, spread_plague
from demesne_rules.systems.liege.seasons.population import reckon_the_year
from demesne_rules.systems.liege.seasons.quarantine import keep_quarantines
from demesne_rules.systems.liege.seasons.weather import roll_harvests, roll_weather
from demesne_rules.systems.liege.system import LIEGE
from demesne_rules.systems.mandate.rounds.rounds import enter_season
from demesne_rules.systems.mandate.system import MANDATE

Steps = Sequence[tuple[System, Callable[[Game], None]]]
"""Each is played only while its system is on."""


@dataclass(frozen=True)
class Foreseen:
    """A step that needs no secret and hangs on no die, so that a forecast plays it too."""

    step: Callable[[Game], None]

    def __call__(self, game: Game) -> None:
        self.step(game)


def _pay_troops(game: Game) -> None:
    """Where there is a statement, it pays them, after the income and at its own rates."""
    if not game.has_rules_for(Subject.INCOME):
        for domain in game.all(Domain):
            pay_troops(game, domain.id)


EVERY_WEEK: Steps = (
    # First, so that only whole weeks count against land that is slipping away.
    (HOLDINGS, lapse_land),
    (LIEGE, open_first_fall),
    (LIEGE, spread_plague),
    (REALM, tighten_sieges),
    (DOMINION, Foreseen(charge_for_sieges)),
    (REALM, hold_seats),
    (REALM, march_and_eat),
    (REALM, roll_sieges),
    (REALM, take_seats),
    (REALM, settle_hunger),
    (REALM, rest),
    (REALM, Foreseen(finish_musters)),
    (HOLDINGS, expire_crises),
    (HOLDINGS, roll_hazards),
    (ENCOUNTERS, end_watches),
    (ENCOUNTERS, check_for_encounters),
    (DOMINION, propose_due_events),
    # A project that ends in its quest's last week is in time.
    (HOLDINGS, finish_projects),
    (REALM, work_on_projects),
    (ENCOUNTERS, expire_quests),
)
MONTH_END: Steps = (
    (ENCOUNTERS, Foreseen(pay_leases)),
    (DOMINION, propose_lawlessness),
    (DOMINION, Foreseen(keep_the_books)),
    (REALM, Foreseen(_pay_troops)),
    (REALM, try_the_unpaid),
    (REALM, Foreseen(pay_tribute)),
    (REALM, gather_reports),
)
WEEK_START: Steps = ((REALM, deliver_letters), (REALM, publish_proclamations))
ENTERING: dict[Season, Steps] = {
    Season.WINTER: (
        (LIEGE, roll_weather),
        (LIEGE, keep_quarantines),
        (LIEGE, roll_outbreaks),
    ),
    Season.SPRING: (
        (LIEGE, roll_harvests),
        (LIEGE, clear_scars),
        (LIEGE, send_retinues),
    ),
    Season.SUMMER: (
        (LIEGE, open_summer),
        (LIEGE, seal_pacts),
    ),
    Season.FALL: (
        (LIEGE, reckon_the_year),
        (DOMINION, Foreseen(check_the_year)),
        (DOMINION, overthrow_turbulent_rulers),
        (DOMINION, Foreseen(keep_shrines)),
        (DOMINION, report_duty_visits),
        (DOMINION, draw_the_year),
    ),
}
EVERY_SEASON: Steps = ((REALM, hunt_each_season),)
MONTH_START: Steps = (
    (DOMINION, Foreseen(open_month)),
    (DOMINION, propose_due_events),
    (DOMINION, proclaim_holidays),
    (REALM, deal_dilemmas),
)
# After the month opens, because a round can found a domain.
SEASON_START: Steps = ((MANDATE, enter_season),)


def turn_end(length: TurnLength) -> Steps:
    return (
        (HOLDINGS, warn_of_lapses),
        (REALM, clear_battlefields),
        (REALM, look_around),
        (REALM, deliver_reports),
        (REALM, report_sightings),
        (REALM, report_hunger),
        (REALM, lambda game: report_the_field(game, length)),
    )


class Advance(DmOrder, tag="advance"):
    """One turn. It stops at the next boundary of its length, so months and seasons stay whole."""

    length: TurnLength = TurnLength.MONTH
    unseen: tuple[str, ...] = ()
    """Decisions that have not reached their rulers, so that their time has not begun."""

    def decree(self, game: Game) -> str:
        clear_the_desk(game)
        if waiting := holding_up_the_turn(game):
            titles = listed(f"“{matter.title(game)}”" for matter in waiting)
            raise Refusal(f"The turn cannot start until you have answered {titles} on the desk.")
        turn, start = game.turn, game.week
        open_annals(game)
        for matter in self.unseen:
            restart_time(game, game.get(Matter, matter))
        name_the_nameless(game)
        rulers = Rulers(game)
        rulers.act()
        settle_overdue(game)
        boundary = start + self.length.weeks - start % self.length.weeks
        for _ in range(start, min(boundary, game.one(CampaignEnd).week or boundary)):
            clear_the_desk(game)
            play_week(game)
        clear_the_desk(game)
        rulers.answer()
        _run(game, turn_end(self.length))
        clear_the_desk(game)
        rulers.report()
        report_published(game)
        end_absences(game)
        game.put(game.one(Clock).with_(turn=turn + 1))
        game.tell(EVERYONE, TurnOpened(game.turn, start, game.week))
        review_the_year(game, start)
        end_if_due(game)
        return f"Turn {turn} has been played. It is now {game.today.name}."


def play_week(game: Game, *, foreseeing: bool = False) -> None:
    def run(steps: Steps) -> None:
        _run(
            game, [each for each in steps if isinstance(each[1], Foreseen)] if foreseeing else steps
        )

    following = game.week + 1
    run(EVERY_WEEK)
    if following % MONTH == 0:
        run(MONTH_END)
    game.put(game.one(Clock).with_(week=following))
    run(WEEK_START)
    if following % SEASON == 0:
        run(ENTERING[season_of(following)])
        run(EVERY_SEASON)
    if following % MONTH == 0:
        run(MONTH_START)
    if following % SEASON == 0:
        run(SEASON_START)


def _run(game: Game, steps: Steps) -> None:
    playing = game.in_play.names
    for system, step in steps:
        if system.name in playing:
            step(game)
            game.settle()
