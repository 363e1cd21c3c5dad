"""Losing undefended land, once its ruler has had the time to answer."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from demesne_rules.engine.audience import court
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.world import World
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.land.tenure import transfer_land
from demesne_rules.realm.projects.projects import Project, Terms, projects_of
from demesne_rules.systems.holdings.forts.forts import Holding, some_hexes
from demesne_rules.systems.holdings.forts.maintenance import pay_overdue_maintenance
from demesne_rules.systems.holdings.territory.territory import survey_afresh, weeks_of_grace


class Deadline(NamedTuple):
    """Land is lost once both the turn and the weeks are over."""

    turn: int
    weeks: int
    open_turn: int
    first_of_several: bool


class LapseWarned(DomainFact):
    hexes: Collection[HexId]
    deadline: Deadline
    at_stake: Sequence[Project[Terms]]


class LandLapsed(DomainFact):
    hexes: Collection[HexId]


def _last_turn(world: World, holding: Holding, key: HexId) -> int:
    """Part of the turn of the warning was gone, so the ruler's whole turn is the next."""
    return holding.warned.get(key, world.turn) + 1


def first_deadline(world: World, holding: Holding, open_turn: int) -> Deadline:
    """Of the hexes that are slipping away, as it stands while that turn is open."""
    grace = weeks_of_grace(world)
    deadlines = {
        (max(open_turn, _last_turn(world, holding, key)), max(1, grace - weeks))
        for key, weeks in holding.slipping.items()
    }
    return Deadline(*min(deadlines), open_turn, len(deadlines) > 1)


def lapse_land(game: Game) -> None:
    exposed = {holding.domain: holding.slipping for holding in game.all(Holding)}
    # What was decided at the turn's start, or can be paid for, may yet save the land.
    pay_overdue_maintenance(game)
    survey_afresh(game)
    game.settle()
    grace = weeks_of_grace(game)
    for holding in (each for each in game.all(Holding) if each.slipping):
        before = exposed.get(holding.domain, {})
        slipping = {
            key: min(grace, weeks + 1 if key in before else weeks)
            for key, weeks in holding.slipping.items()
        }
        game.put(holding.with_(slipping=slipping))
        due = (key for key, weeks in slipping.items() if weeks == grace)
        if lost := [key for key in due if _last_turn(game, holding, key) <= game.turn]:
            _lose(game, holding, lost)


def _lose(game: Game, holding: Holding, lost: list[HexId]) -> None:
    hexes = [game.get(Hex, key) for key in lost]
    people = transfer_land(game, hexes, None, "Undefended land")[holding.domain]
    game.tell(court(holding.domain), LandLapsed(holding.domain, lost, changes=[people]))
    game.log(holding.domain, f"Undefended land was lost: {some_hexes(lost)}.")


def warn_of_lapses(game: Game) -> None:
    """At the turn's end, so that the time it gives is the time that is left when it is read."""
    for holding in game.all(Holding):
        domain, hexes = holding.domain, tuple(holding.slipping)
        if hexes:
            deadline = first_deadline(game, holding, game.turn + 1)
            at_stake = [project for project in projects_of(game, domain) if project.hex in hexes]
            game.tell(court(domain), LapseWarned(domain, hexes, deadline, at_stake))
