"""This system's steps in the order of play."""

from demesne_rules.core.game import Game
from demesne_rules.encounters.checks import check_for_encounters
from demesne_rules.encounters.leases import pay_leases
from demesne_rules.encounters.projects import work_on_projects
from demesne_rules.encounters.quests import expire_quests
from demesne_rules.encounters.wilderness import end_watches


def play_week(game: Game) -> None:
    end_watches(game)
    check_for_encounters(game)
    # A project that ends in its quest's last week is in time.
    work_on_projects(game)
    expire_quests(game)


def end_month(game: Game) -> None:
    pay_leases(game)
