"""Forces in the field: their week, day by day, and where a turn leaves them."""

from collections.abc import Sequence

from demesne_rules.engine.audience import court
from demesne_rules.engine.calendar import TurnLength
from demesne_rules.engine.facts import DomainFact, Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.military.forces import Force, forces_of
from demesne_rules.realm.military.halts import halt_if_challenged
from demesne_rules.realm.military.marching import forecast
from demesne_rules.realm.military.routes import DAY, Pace, passable
from demesne_rules.realm.military.supplies import FORAGING, WEEK, draw_stores, eat, eats_today
from demesne_rules.realm.military.tables import days_of_food


class ForceArrived(Fact):
    force: Force


class WayClosed(Fact):
    force: Force


class ForcesAfield(DomainFact):
    forces: Sequence[Force]
    short: Sequence[tuple[Force, int]]
    """Those whose food will not last a turn, with the days that it will."""
    turn_days: int


def march_and_eat(game: Game) -> None:
    """Within a day the oldest force moves first, so two that would cross always meet."""
    pace = Pace(game)
    for _ in range(WEEK):
        active = [f.id for f in game.all(Force) if f.route or f.delay or eats_today(game, f)]
        for key in active:
            for forage in game.provided(FORAGING):
                forage(game, game.get(Force, key))
            if (force := game.get(Force, key)).route:
                draw_stores(game, force)
            _march(game, game.get(Force, key), pace)
            eat(game, game.get(Force, key))


def _march(game: Game, force: Force, pace: Pace) -> None:
    if force.delay:
        game.put(force.with_(delay=force.delay - 1))
        return
    if force.halted or not force.route:
        return
    force = game.put(force.with_(hours=force.hours + DAY))
    while force.route:
        here, there = game.find(Hex, force.hex), passable(game.find(Hex, force.route[0]))
        if there is None:
            force = game.put(force.with_(route=(), hours=0))
            game.tell(court(force.domain), WayClosed(force, place=force.hex))
            return
        if (left := force.hours - pace.hours(here, there)) < 0:
            return
        rest = force.route[1:]
        force = game.put(force.with_(hex=there.id, route=rest, hours=left if rest else 0))
        if halt_if_challenged(game, force, here, there):
            return
    game.tell(court(force.domain), ForceArrived(force, place=force.hex))


def report_the_field(game: Game, length: TurnLength) -> None:
    """Tell each court where its forces are, and warn of any whose food cannot last a turn."""
    days = length.weeks * WEEK
    for domain in game.all(Domain):
        afield = [f for f in forces_of(game, domain.id) if f.route or eats_today(game, f)]
        if not afield:
            continue
        view = game.seen_by(court(domain.id))
        short = [(f, fed) for f in afield if (fed := days_fed(view, f)) is not None and fed < days]
        game.tell(court(domain.id), ForcesAfield(domain.id, afield, short, days))


def days_fed(view: World, force: Force) -> int | None:
    """None if, on its present orders, it will never go hungry. Wagons alone never do."""
    if not force.troops:
        return None
    if force.route and not force.halted and all(view.find(Hex, key) for key in force.route):
        hungry = forecast(view, force).hungry
        return hungry and hungry - 1
    return days_of_food(view, force) if eats_today(view, force) else None
