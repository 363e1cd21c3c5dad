"""This system's steps in the order of play."""

from demesne_rules.core.game import Game
from demesne_rules.encounters.boons import pay_leases
from demesne_rules.encounters.checks import check_for_encounters
from demesne_rules.encounters.quests import expire_quests


def play_week(game: Game) -> None:
    expire_quests(game)
    check_for_encounters(game)


def end_month(game: Game) -> None:
    pay_leases(game)
