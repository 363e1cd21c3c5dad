"""The way home, and a force that takes it before its food runs out."""

from heapq import nsmallest
from itertools import pairwise
from math import ceil

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.relations import enemies_of, friends_of
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import Hex, grid_place, hexes_of
from demesne_rules.realm.military.field.routes import DAY, Pace, passable, quickest_route
from demesne_rules.realm.military.forces import Force
from demesne_rules.realm.military.morale import is_shaken
from demesne_rules.realm.military.sightings.sightings import sightings_of
from demesne_rules.realm.military.supplies import FED_BY_THE_LAND, eats_today
from demesne_rules.realm.military.tables import days_of_food

_HOMES_TRIED = 6


class TurnedBackForFood(Fact):
    force: Force
    food: int
    march: int
    """Both in days."""


def way_home(view: World, force: Force) -> tuple[HexId, ...]:
    """To its nearest land, if it can by no enemy that it knows of.

    Empty if it is there, or has no way.
    """
    here, land = grid_place(view, force.hex), filter(passable, hexes_of(view, force.domain))
    enemies, friends = enemies_of(view, force.domain), friends_of(view, force.domain)
    seen = sightings_of(view, force.domain) if enemies else ()
    barred = {each.hex for each in seen if each.banner in enemies and not each.gone}
    homes = nsmallest(_HOMES_TRIED if barred else 1, land, lambda hex_: here.steps_to(hex_.place))
    routes = (quickest_route(view, force.hex, home, friends) for home in homes)
    ways = [way for way in routes if way is not None]
    clear = [way for way in ways if barred.isdisjoint(way)]
    # A shaken force would only be beaten back again.
    return next(iter(clear if is_shaken(view, force) else clear + ways), ())


def days_along(view: World, start: HexId, route: tuple[HexId, ...]) -> int:
    pace, steps = Pace(view), pairwise((start, *route))
    return ceil(sum(pace.hours(view.find(Hex, a), view.get(Hex, b)) for a, b in steps) / DAY)


class Homeward:
    """For the days of one week's marching, in which no land changes hands."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._days: dict[tuple[DomainId, HexId], int] = {}

    def turn_back_if_short(self, force: Force) -> None:
        """At the start of a day. A march or an attack that its ruler ordered is never given up."""
        game = self._game
        if force.route or force.target or not (force.troops and eats_today(game, force)):
            return
        days, food = self._days_home(force), days_of_food(game, force)
        if not days or food > (march := force.delay + days):
            return
        if not any(feeds(game, force) for feeds in game.provided(FED_BY_THE_LAND)):
            turned = game.put(force.sent_along(way_home(game.seen_by(court(force.domain)), force)))
            game.tell(court(force.domain), TurnedBackForFood(turned, food, march, place=force.hex))

    def _days_home(self, force: Force) -> int:
        if (camp := (force.domain, force.hex)) not in self._days:
            view = self._game.seen_by(court(force.domain))
            self._days[camp] = days_along(view, force.hex, way_home(view, force))
        return self._days[camp]
