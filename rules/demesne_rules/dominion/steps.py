"""This system's steps in the order of play."""

from demesne_rules.core.game import Game
from demesne_rules.dominion.checks import check_the_year
from demesne_rules.dominion.income import open_month
from demesne_rules.dominion.statement import keep_the_books


def end_month(game: Game) -> None:
    keep_the_books(game)


def turn_year(game: Game) -> None:
    check_the_year(game)


def start_month(game: Game) -> None:
    open_month(game)
