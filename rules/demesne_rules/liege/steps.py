"""This system's steps in the order of play."""

from demesne_rules.core.calendar import TurnLength
from demesne_rules.core.game import Game
from demesne_rules.liege.campaigning import march_and_eat, report_the_field
from demesne_rules.liege.habits import suggest_habits
from demesne_rules.liege.marks import clear_scars
from demesne_rules.liege.outlook import open_first_fall, open_summer
from demesne_rules.liege.pacts import seal_pacts, send_retinues
from demesne_rules.liege.plague import roll_outbreaks, spread_plague
from demesne_rules.liege.population import reckon_the_year
from demesne_rules.liege.quarantine import keep_quarantines
from demesne_rules.liege.recruit import finish_musters
from demesne_rules.liege.supplies import report_hunger
from demesne_rules.liege.weather import roll_harvests, roll_weather


def play_week(game: Game) -> None:
    open_first_fall(game)
    spread_plague(game)
    march_and_eat(game)
    finish_musters(game)


def enter_winter(game: Game) -> None:
    roll_weather(game)
    keep_quarantines(game)
    roll_outbreaks(game)
    suggest_habits(game)


def enter_spring(game: Game) -> None:
    roll_harvests(game)
    clear_scars(game)
    send_retinues(game)
    suggest_habits(game)


def enter_summer(game: Game) -> None:
    open_summer(game)
    seal_pacts(game)
    suggest_habits(game)


def enter_fall(game: Game) -> None:
    reckon_the_year(game)
    suggest_habits(game)


def end_turn(game: Game, length: TurnLength) -> None:
    report_hunger(game)
    report_the_field(game, length)
