"""One day's march of all forces at once, hour by hour."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from demesne_rules.engine.audience import court
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.relations import are_enemies
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.military.field.borders import report_entries
from demesne_rules.realm.military.field.meeting import enemies_beside, in_the_open, initiative
from demesne_rules.realm.military.field.routes import DAY, Pace, passable
from demesne_rules.realm.military.forces import Force
from demesne_rules.realm.military.sieges.sieges import is_shut_in


class ForceArrived(Fact):
    force: Force


class WayClosed(Fact):
    force: Force


def march_a_day(game: Game, forces: Sequence[Force], pace: Pace) -> set[str]:
    """Returns those that came upon an enemy, where they and the enemy stopped for the day.

    A besieged garrison comes upon its besiegers at its own gates.
    """
    moving = []
    met: set[str] = set()
    for force in forces:
        if force.delay:
            game.put(force.with_(delay=force.delay - 1))
        elif force.marching and is_shut_in(game, force) and enemies_beside(game, force):
            met.add(force.id)
        elif force.marching:
            moving.append(game.put(force.with_(hours=force.hours + DAY)).id)
    while stepping := _without_swaps(game, _next_to_step(game, moving, pace)):
        arrivals = [game.put(_stepped(game, force, pace)) for force in stepping]
        just_come = {each.id for each in arrivals}
        for force in arrivals:
            if not force.route and not force.target:
                game.tell(court(force.domain), ForceArrived(force, place=force.hex))
            if enemies := _comes_upon(game, force, just_come):
                met.add(force.id)
                for key in {each.id for each in (force, *enemies)}.intersection(moving):
                    moving.remove(key)
                    stopped = game.get(Force, key)
                    game.put(stopped.with_(hours=max(0, stopped.hours - DAY)))
        report_entries(game, stepping)
    return met


def _next_to_step(game: Game, moving: Sequence[str], pace: Pace) -> list[Force]:
    """Those that reach their next hex soonest, which have the most of the day to spare."""
    spare: dict[int, list[Force]] = {}
    for key in moving:
        if not (force := game.get(Force, key)).marching:
            continue
        if (there := passable(game.find(Hex, force.route[0]))) is None:
            game.tell(court(force.domain), WayClosed(game.put(force.stopped()), place=force.hex))
        elif (hours := force.hours - pace.hours(game.find(Hex, force.hex), there)) >= 0:
            spare.setdefault(hours, []).append(force)
    return spare[max(spare)] if spare else []


def _without_swaps(world: World, stepping: Sequence[Force]) -> list[Force]:
    """Of two enemies that would pass each other, the one with the initiative goes on."""

    def gives_way(force: Force, other: Force) -> bool:
        return are_enemies(world, force.domain, other.domain) and initiative(
            world, other, other.route[0]
        ) > initiative(world, force, force.route[0])

    by_step = defaultdict(list)
    for force in stepping:
        by_step[force.hex, force.route[0]].append(force)
    return [f for f in stepping if not any(gives_way(f, o) for o in by_step[f.route[0], f.hex])]


def _stepped(world: World, force: Force, pace: Pace) -> Force:
    there, rest = world.get(Hex, force.route[0]), force.route[1:]
    spare = force.hours - pace.hours(world.find(Hex, force.hex), there)
    return force.with_(hex=there.id, route=rest, hours=spare if rest else 0)


def _comes_upon(world: World, force: Force, just_come: Collection[str]) -> list[Force]:
    """It reaches the shelter of its walls only if no enemy was there before it."""
    enemies = [each for each in enemies_beside(world, force) if in_the_open(world, each)]
    if in_the_open(world, force) or any(each.id not in just_come for each in enemies):
        return enemies
    return []
