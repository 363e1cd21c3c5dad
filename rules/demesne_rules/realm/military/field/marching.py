"""Orders to march, and what a ruler can foresee of the march."""

from collections.abc import Iterable
from dataclasses import replace
from math import ceil
from typing import NamedTuple

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import folded
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.relations import enemies_of, friends_of, spared_by
from demesne_rules.realm.domains.domains import Domain, Estate, called
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import (
    Hex,
    Region,
    Terrain,
    grid_place,
    hexes_near,
    hexes_of,
    home_of,
)
from demesne_rules.realm.land.places import find_place, place_name, place_names
from demesne_rules.realm.military.field.homeward import days_along, way_home
from demesne_rules.realm.military.field.routes import (
    DAY,
    Pace,
    crosses_border,
    passable,
    quickest_route,
)
from demesne_rules.realm.military.forces import (
    Force,
    at_home,
    forces_of,
    one_force,
)
from demesne_rules.realm.military.sieges.sieges import is_shut_in
from demesne_rules.realm.military.supplies import draw_stores, price_of, to_buy
from demesne_rules.realm.military.tables import appetite, capacity, needs_food

_NEARBY = 4
"""In hexes."""
_MOST_NEARBY = 9


class Border(NamedTuple):
    day: int
    hex: HexId
    domain: DomainId


class Forecast(NamedTuple):
    """Days count from the next one, which is day 1."""

    arrives: int
    borders: list[Border]
    hungry: int | None
    """The first day without food, if the force stays where it arrives."""


class MarchOrdered(Fact):
    force: Force
    """Before it filled its packs."""
    ahead: Forecast
    eats: int | None
    """In a day away from home. None under rules without food."""
    among_friends: bool
    """Part of the way is through land that a standing order to forage would spare."""
    buys: int
    """Supplies, for `price`."""
    price: int
    days_back: int
    """From where it ends to its own land."""

    @property
    def must_starve(self) -> bool:
        """On the way there, or on the way home, unless it finds forage."""
        last_meal = self.ahead.arrives + max(0, self.days_back - 1)
        return self.ahead.hungry is not None and self.ahead.hungry <= last_meal


class MarchAsked(Fact):
    march: MarchOrdered


def forecast(view: World, force: Force) -> Forecast:
    """It reads the court's view, so it foresees borders and never another's troops."""
    pace, friends = Pace(view), friends_of(view, force.domain)
    here = view.find(Hex, force.hex)
    hours, steps = -force.hours, []
    borders: list[Border] = []
    for there in (view.get(Hex, hex_id) for hex_id in force.route):
        hours += pace.hours(here, there)
        day = force.delay + max(1, ceil(hours / DAY))
        steps.append((day, there.holder == force.domain))
        if there.holder and crosses_border(here, there, friends):
            borders.append(Border(day, there.id, there.holder))
        here = there
    hungry = _first_hungry_day(view, force, steps) if needs_food(view) else None
    return Forecast(day, borders, hungry)


def _first_hungry_day(view: World, force: Force, steps: list[tuple[int, bool]]) -> int | None:
    """`steps` holds the day on which each hex is entered, and whether it is the domain's own."""
    eats, room = appetite(view, force), capacity(view, force)
    carried, stores = min(force.supplies, room), view.get(Estate, force.domain).stores
    stores += to_buy(view, force)
    home, ends_at_home = at_home(view, force), dict(steps)
    last = steps[-1][0]
    for day in range(1, last + 1):
        if home:
            drawn = min(stores, room - carried)
            carried, stores = carried + drawn, stores - drawn
        home = ends_at_home.get(day, home)
        if not home:
            if carried < eats:
                return day
            carried -= eats
    return None if home else last + carried // eats + 1


class Move(RulerOrder, tag="move"):
    """Without `to`, a halted force marches on."""

    to: str | None = None
    force: str | None = None

    def rule(self, game: Game, domain: Domain) -> str:
        view = game.seen_by(court(domain.id))
        force = self._force(view, domain)
        goal = self._goal(view, force)
        if goal.id == force.hex:
            if not force.route:
                raise Refusal(f"{force.name} is already in hex {goal.id}.")
            game.put(force.stopped())
            return f"{force.name} ends its march, and stays in hex {force.hex}."
        resumed = force.target if self.to is None else None
        march = plan_march(view, force.sent_along(route_to(view, force, goal), resumed))
        if march.ahead.borders or march.must_starve or is_shut_in(view, force):
            game.confirm(MarchAsked(march))
        game.tell(court(domain.id), replace(march, changes=draw_stores(game, march.force)))
        return f"{force.name} was ordered to {place_name(game, goal)}."

    def _force(self, view: World, domain: Domain) -> Force:
        halted = [force for force in forces_of(view, domain.id) if force.halted]
        if self.to is None and self.force is None and len(halted) == 1:
            return halted[0]
        return one_force(view, domain.id, self.force)

    def _goal(self, view: World, force: Force) -> Hex:
        if self.to is None and not force.halted:
            state = "is already on the march" if force.route else "has no march to resume"
            raise Refusal(f"{force.name} {state}. Say where it should go with to.")
        if self.to is None:
            return find_goal(view, force, force.route[-1])
        goal, namesake = find_goal(view, force, self.to), called(view, self.to)
        idle_there = goal.id == force.hex and not force.route
        if idle_there and namesake and hexes_of(view, namesake.id):
            return _nearest_hex_of(view, namesake, force)
        return goal


def find_goal(view: World, force: Force, typed: str) -> Hex:
    """A hex, a region's seat, or a domain's nearest hex."""
    if domain := domain_meant(view, typed):
        return _nearest_hex_of(view, domain, force)
    place = find_place(view, typed)
    return place if isinstance(place, Hex) else view.get(Hex, place.seat)


def route_to(view: World, force: Force, goal: Hex) -> tuple[HexId, ...]:
    if goal.terrain is Terrain.WATER:
        raise Refusal(f"Hex {goal.id} is open water. Choose a hex on the shore.")
    route = quickest_route(view, force.hex, goal, friends_of(view, force.domain))
    if route is None:
        raise Refusal(f"Your map shows no way by land from hex {force.hex} to hex {goal.id}.")
    return route


def plan_march(view: World, force: Force) -> MarchOrdered:
    """Of a force that has been given its route."""
    holders = {view.get(Hex, key).holder for key in force.route}
    eats = appetite(view, force) if needs_food(view) else None
    among_friends = not holders.isdisjoint(spared_by(view, force.domain))
    ahead, buys, there = forecast(view, force), to_buy(view, force), force.route[-1]
    back = way_home(view, force.with_(hex=there)) if ahead.hungry else ()
    price, days_back = price_of(view, buys), days_along(view, there, back)
    return MarchOrdered(force, ahead, eats, among_friends, buys, price, days_back, place=force.hex)


def destinations(view: World, own: Domain) -> list[str]:
    """What a march can be aimed at, with the way home first."""
    return [*_landed(view, (own, *view.all(Domain))), *place_names(view)]


def likely_destinations(view: World, own: Domain, here: Hex) -> list[str]:
    """The way home, the enemy, its own and named places nearby, and then the other domains."""
    home = [own] if hexes_of(view, own.id) and home_of(view, own.id) != here else []
    enemies = [view.get(Domain, enemy) for enemy in enemies_of(view, own.id)]
    around = sorted(hexes_near(view, here, _NEARBY), key=lambda h: here.place.steps_to(h.place))
    seats = ((hex_, view.find(Region, hex_.region)) for hex_ in around if hex_ != here)
    places = [
        region.name
        for hex_, region in seats
        if region and region.seat == hex_.id and (hex_.holder == own.id or not region.unnamed)
    ]
    others = (domain for domain in view.all(Domain) if domain.id != own.id)
    return [*_landed(view, (*home, *enemies)), *places[:_MOST_NEARBY], *_landed(view, others)]


def _landed(view: World, domains: Iterable[Domain]) -> list[str]:
    return [domain.name for domain in domains if hexes_of(view, domain.id)]


def domain_meant(view: World, typed: str) -> Domain | None:
    """Of a place and a domain with one name, the place is meant."""
    name = folded(typed)
    domain = next((each for each in view.all(Domain) if folded(each.name) == name), None)
    return None if domain and name in map(folded, place_names(view)) else domain


def _nearest_hex_of(view: World, domain: Domain, force: Force) -> Hex:
    if not (land := [hex_ for hex_ in hexes_of(view, domain.id) if passable(hex_)]):
        raise Refusal(f"Your map shows no land of {domain.name}. Give a hex or a region.")
    here = grid_place(view, force.hex)
    return min(land, key=lambda hex_: here.steps_to(hex_.place))
