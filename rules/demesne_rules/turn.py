"""The order of play."""

from collections.abc import Callable, Sequence

from demesne_rules.core.answers import settle_overdue
from demesne_rules.core.audience import EVERYONE
from demesne_rules.core.calendar import (
    MONTH,
    SEASON,
    Clock,
    Season,
    TurnLength,
    date_name,
    season_of,
    year_of,
)
from demesne_rules.core.game import Game
from demesne_rules.core.orders import DmOrder
from demesne_rules.core.reports import Report
from demesne_rules.dominion import steps as dominion
from demesne_rules.encounters import steps as encounters
from demesne_rules.liege import steps as liege

Steps = Sequence[tuple[str, Callable[[Game], None]]]

EVERY_WEEK: Steps = (
    ("liege", liege.play_week),
    ("encounters", encounters.play_week),
)
MONTH_END: Steps = (
    ("encounters", encounters.end_month),
    ("dominion", dominion.end_month),
)
ENTERING: dict[Season, Steps] = {
    Season.WINTER: (("liege", liege.enter_winter),),
    Season.SPRING: (("liege", liege.enter_spring),),
    Season.SUMMER: (("liege", liege.enter_summer),),
    Season.FALL: (
        ("liege", liege.enter_fall),
        ("dominion", dominion.turn_year),
    ),
}
MONTH_START: Steps = (("dominion", dominion.start_month),)


class Advance(DmOrder, tag="advance"):
    """One turn. It stops at the next boundary of its length, so months and seasons stay whole."""

    length: TurnLength = TurnLength.MONTH

    def decree(self, game: Game) -> str:
        turn, start = game.turn, game.week
        settle_overdue(game)
        for _ in range(self.length.weeks - start % self.length.weeks):
            _play_week(game)
        if game.plays("liege"):
            liege.end_turn(game, self.length)
        game.put(game.one(Clock).with_(turn=turn + 1))
        game.tell(EVERYONE, _new_turn(game, start))
        return f"Turn {turn} has been played. It is now {date_name(game.week)}."


def _play_week(game: Game) -> None:
    following = game.week + 1
    _run(game, EVERY_WEEK)
    if following % MONTH == 0:
        _run(game, MONTH_END)
    game.put(game.one(Clock).with_(week=following))
    if following % SEASON == 0:
        _run(game, ENTERING[season_of(following)])
    if following % MONTH == 0:
        _run(game, MONTH_START)


def _run(game: Game, steps: Steps) -> None:
    for system, step in steps:
        if game.plays(system):
            step(game)


def _new_turn(game: Game, start: int) -> Report:
    if year_of(game.week) > year_of(start):
        text = f"Year {year_of(start)} is over, and every court has had its reckoning."
        return Report(f"Year {year_of(game.week)} begins", f"{text} Turn {game.turn} is open.")
    return Report(f"Turn {game.turn} is open")
