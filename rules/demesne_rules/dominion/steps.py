"""This system's steps in the order of play."""

from demesne_rules.core.game import Game
from demesne_rules.dominion.checks import check_the_year
from demesne_rules.dominion.dues import open_month
from demesne_rules.dominion.event_plans import draw_the_year, propose_due_events
from demesne_rules.dominion.events import propose_lawlessness
from demesne_rules.dominion.holidays import proclaim_holidays
from demesne_rules.dominion.statement import keep_the_books
from demesne_rules.dominion.visits import report_duty_visits


def end_month(game: Game) -> None:
    propose_due_events(game)
    propose_lawlessness(game)
    keep_the_books(game)


def turn_year(game: Game) -> None:
    check_the_year(game)
    report_duty_visits(game)
    draw_the_year(game)


def start_month(game: Game) -> None:
    open_month(game)
    propose_due_events(game)
    proclaim_holidays(game)
