"""The posts of the seasons in which nothing is rolled: the first fall, and summer."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from demesne_rules.engine.audience import EVERYONE, court
from demesne_rules.engine.calendar import SEASON, Clock
from demesne_rules.engine.facts import DomainFact, Fact
from demesne_rules.engine.game import Game
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.hexes import Region
from demesne_rules.realm.military.forces import at_home, forces_of
from demesne_rules.systems.liege.regions import inhabited_regions_held
from demesne_rules.systems.liege.seasons.plague import markers_on
from demesne_rules.systems.liege.seasons.population import revolt_odds
from demesne_rules.systems.liege.unrest.unrest import Countryside, countryside


class FirstFallCame(Fact): ...


class SummerCame(Fact): ...


class Mood(NamedTuple):
    region: Region
    land: Countryside
    markers: int
    revolt_odds: Fraction


class MoodReported(DomainFact):
    moods: Sequence[Mood]
    away: Sequence[str]
    """The forces that are not home yet."""


def open_first_fall(game: Game) -> None:
    if game.week < SEASON and game.week == game.one(Clock).began:
        game.tell(EVERYONE, FirstFallCame())


def open_summer(game: Game) -> None:
    game.tell(EVERYONE, SummerCame())
    for domain in game.all(Domain):
        moods = [
            Mood(each, countryside(game, each), markers_on(game, each), revolt_odds(game, each))
            for each in inhabited_regions_held(game, domain.id)
        ]
        if moods:
            away = [force.name for force in forces_of(game, domain.id) if not at_home(game, force)]
            game.tell(court(domain.id), MoodReported(domain.id, moods, away))
