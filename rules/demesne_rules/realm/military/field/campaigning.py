"""Forces in the field: their week, day by day, and where a turn leaves them."""

from collections.abc import Iterator, Sequence

from demesne_rules.engine.audience import court
from demesne_rules.engine.calendar import TurnLength
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.military.field.days_march import march_a_day
from demesne_rules.realm.military.field.halts import waiting_for_the_dm
from demesne_rules.realm.military.field.homeward import Homeward
from demesne_rules.realm.military.field.marching import forecast
from demesne_rules.realm.military.field.meeting import fight_the_days_battles
from demesne_rules.realm.military.field.routes import Pace
from demesne_rules.realm.military.field.stances import march_on_invaders
from demesne_rules.realm.military.forces import Force, ForceStance, at_home, forces_of, in_order
from demesne_rules.realm.military.sightings.scouting import Lookout
from demesne_rules.realm.military.supplies import FORAGING, WEEK, draw_stores, eat, eats_today
from demesne_rules.realm.military.tables import days_of_food


class ForcesAfield(DomainFact):
    forces: Sequence[Force]
    short: Sequence[tuple[Force, int]]
    """Those whose food will not last a turn, with the days that it will."""
    turn_days: int


def march_and_eat(game: Game) -> None:
    pace, lookout, homeward = Pace(game), Lookout(game), Homeward(game)
    for _ in range(WEEK):
        forces = game.all(Force)
        stirring = [force for force in forces if _may_stir(game, force)]
        if not stirring:
            break
        # A day on which nothing happens is followed by others just like it.
        if not _play_day(game, stirring, pace, lookout, homeward) and game.all(Force) == forces:
            break


def _may_stir(world: World, force: Force) -> bool:
    busy = force.route or force.objective or force.delay
    return bool(busy) or force.stance is ForceStance.ENGAGE or not at_home(world, force)


def _play_day(
    game: Game, forces: Sequence[Force], pace: Pace, lookout: Lookout, homeward: Homeward
) -> bool:
    """Every force finishes one part of the day before any begins the next. True if any was out."""
    waiting = waiting_for_the_dm(game, forces)
    free = [force for force in in_order(forces) if force.id not in waiting]
    march_on_invaders(game, free)
    free = game.find_all(Force, [force.id for force in free])
    active = [force.id for force in free if force.delay or _is_afield(game, force)]
    for forage in game.provided(FORAGING):
        for force in _now(game, active):
            forage(game, force)
    for force in _now(game, active):
        if force.route:
            draw_stores(game, force)
        else:
            homeward.turn_back_if_short(force)
    met = march_a_day(game, game.find_all(Force, active), pace)
    if active:
        lookout.look()
    fight_the_days_battles(game, met)
    for force in _now(game, active):
        eat(game, force)
    return bool(active)


def _now(world: World, keys: Sequence[str]) -> Iterator[Force]:
    """Each as it stands when it is reached, if it still does."""
    return (force for key in keys if (force := world.find(Force, key)))


def _is_afield(world: World, force: Force) -> bool:
    return bool(force.route) or eats_today(world, force)


def report_the_field(game: Game, length: TurnLength) -> None:
    """Tell each court where its forces are, and warn of any whose food cannot last a turn."""
    days = length.weeks * WEEK
    for domain in game.all(Domain):
        afield = [force for force in forces_of(game, domain.id) if _is_afield(game, force)]
        if not afield:
            continue
        view = game.seen_by(court(domain.id))
        short = [(f, fed) for f in afield if (fed := days_fed(view, f)) is not None and fed < days]
        game.tell(court(domain.id), ForcesAfield(domain.id, afield, short, days))


def days_fed(view: World, force: Force) -> int | None:
    """None if, on its present orders, it will never go hungry. Wagons alone never do."""
    if not force.troops or force.id in waiting_for_the_dm(view, [force]):
        return None
    if force.marching and all(view.find(Hex, key) for key in force.route):
        hungry = forecast(view, force).hungry
        return hungry and hungry - 1
    return days_of_food(view, force) if eats_today(view, force) else None
