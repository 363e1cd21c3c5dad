"""Orders to march, and what a ruler can foresee of the march."""

from math import ceil
from typing import NamedTuple

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.game import Game
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.text import counted, folded
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.relations import friends_of, spared_by
from demesne_rules.realm.domains.domains import Domain, Estate, name_of
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.land.grid import read_place
from demesne_rules.realm.land.hexes import Hex, Terrain, hexes_of
from demesne_rules.realm.land.places import find_place, place_name, place_names
from demesne_rules.realm.military.forces import Force, at_home, forces_of, one_force
from demesne_rules.realm.military.tables import appetite, capacity
from demesne_rules.systems.liege.marching.routes import (
    DAY,
    Pace,
    crosses_border,
    passable,
    quickest_route,
)
from demesne_rules.systems.liege.marching.supplies import draw_stores

_HEXES_NAMED = 12


class Forecast(NamedTuple):
    """Days count from the next one, which is day 1."""

    arrives: int
    borders: list[tuple[int, Hex]]
    hungry: int | None
    """The first day without food, if the force stays wherever it first stops."""

    @property
    def stops(self) -> int:
        return self.borders[0][0] if self.borders else self.arrives


def forecast(view: World, force: Force) -> Forecast:
    """It reads the court's view, so it foresees borders and never another's troops."""
    pace, friends = Pace(view), friends_of(view, force.domain)
    here = view.find(Hex, force.hex)
    hours, steps = -force.hours, []
    borders: list[tuple[int, Hex]] = []
    for there in (view.get(Hex, hex_id) for hex_id in force.route):
        hours += pace.hours(here, there)
        day = force.delay + max(1, ceil(hours / DAY))
        if not borders:
            steps.append((day, there.holder == force.domain))
        if crosses_border(here, there, friends):
            borders.append((day, there))
        here = there
    return Forecast(day, borders, _first_hungry_day(view, force, steps))


def _first_hungry_day(view: World, force: Force, steps: list[tuple[int, bool]]) -> int | None:
    """`steps` holds the day on which each hex is entered, and whether it is the domain's own."""
    eats, room = appetite(view, force), capacity(view, force)
    carried, stores = min(force.supplies, room), view.get(Estate, force.domain).stores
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
            game.put(force.with_(route=(), hours=0, halted=False))
            return f"{force.name} ends its march, and stays in hex {force.hex}."
        if goal.terrain is Terrain.WATER:
            raise Refusal(f"Hex {goal.id} is open water. Choose a hex on the shore.")
        route = quickest_route(view, force.hex, goal, friends_of(view, domain.id))
        if route is None:
            raise Refusal(f"Your map shows no way by land from hex {force.hex} to hex {goal.id}.")
        hours = force.hours if force.route[:1] == route[:1] else 0
        force = force.with_(route=route, hours=hours, halted=False)
        ahead = forecast(view, force)
        lines = _itinerary(view, force, ahead)
        place = place_name(game, goal)
        if ahead.borders or (ahead.hungry and ahead.hungry <= ahead.stops):
            risk = "into another ruler's land" if ahead.borders else "further than its food"
            text = f"This takes {force.name} {risk}."
            game.confirm(Report(f"March to {place}?", text, lines, tone="bad"))

        packs = Section("Packs filled", draw_stores(game, force))
        text = "It sets out when this turn is played. Days count from then: 7 a week, 28 a month."
        game.tell(
            court(domain.id), Report(f"{force.name} marches for {place}", text, lines, [packs])
        )
        return f"{force.name} was ordered to {place}."

    def _force(self, view: World, domain: Domain) -> Force:
        halted = [force for force in forces_of(view, domain.id) if force.halted]
        if self.to is None and self.force is None and len(halted) == 1:
            return halted[0]
        return one_force(view, domain.id, self.force)

    def _goal(self, view: World, force: Force) -> Hex:
        if self.to is None and not force.halted:
            state = "is already on the march" if force.route else "has no march to resume"
            raise Refusal(f"{force.name} {state}. Say where it should go with to.")
        typed = force.route[-1] if self.to is None else self.to
        if nearest := _nearest_of_a_domain(view, force, typed):
            return nearest
        place = find_place(view, typed)
        return place if isinstance(place, Hex) else view.get(Hex, place.seat)


def destinations(view: World, own: Domain) -> list[str]:
    """What a march can be aimed at, with the way home first."""
    landed = (domain.name for domain in (own, *view.all(Domain)) if hexes_of(view, domain.id))
    return [*landed, *place_names(view)]


def _nearest_of_a_domain(view: World, force: Force, typed: str) -> Hex | None:
    """Of a place and a domain with one name, the place is meant."""
    name = folded(typed)
    domain = next((each for each in view.all(Domain) if folded(each.name) == name), None)
    if domain is None or name in map(folded, place_names(view)):
        return None
    if not (land := [hex_ for hex_ in hexes_of(view, domain.id) if passable(hex_)]):
        raise Refusal(f"Your map shows no land of {domain.name}. Give a hex or a region.")
    here = read_place(force.hex)
    return min(land, key=lambda hex_: here.steps_to(hex_.place))


def _itinerary(view: World, force: Force, ahead: Forecast) -> list[Line]:
    way = [force.hex, *force.route]
    shown = [*way[: _HEXES_NAMED - 1], "…", way[-1]] if len(way) > _HEXES_NAMED else way
    lost = f"{counted(force.delay, 'day')} of it lost to foraging or burning" * bool(force.delay)
    halts = any(hex_.id != way[-1] for _, hex_ in ahead.borders)
    lines = [
        Line("Route", " → ".join(shown)),
        Line("March", counted(ahead.arrives, "day") + ", not counting halts" * halts, lost),
    ]
    for day, hex_ in ahead.borders[:3]:
        name = name_of(view, DomainId(hex_.holder or ""))
        stop = "it halts there for the rest of the turn" if hex_.id != way[-1] else ""
        lines.append(Line(f"Enters {name}", f"day {day}, in hex {hex_.id}", stop))
    if ahead.hungry is None:
        return [*lines, Line("Food", "enough", "a force is fed free on your own land")]
    if force.forages_when_low:
        advice = "Its standing order will look for forage, but bare land gives none."
    elif ahead.hungry <= ahead.stops:
        advice = "Use /forage first, add wagons, or give a /force standing-order."
    else:
        # It may stand there for weeks of one turn, with no chance of a new order.
        advice = "If the turn lasts that long, it needs a /force standing-order to forage there."
    if spared_by(view, force.domain) & {view.get(Hex, key).holder for key in force.route}:
        advice += " In a friend's land, only /forage will feed it."
    eats = f"it eats {appetite(view, force):,} a day away from home"
    return [*lines, Line("Food", f"none from day {ahead.hungry}", eats), Line(advice)]
