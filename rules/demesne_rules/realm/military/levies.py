"""Calling up a domain's own people: one limit and one muster, on the terms of each system."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.system import Slot
from demesne_rules.engine.world import World
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import Hex, hexes_of, home_of, people_in
from demesne_rules.realm.military import ways_out
from demesne_rules.realm.military.forces import (
    Force,
    Muster,
    Unit,
    at_home,
    check_room_for_a_force,
    finish_muster,
    free_name,
    heads,
    is_engaged,
    levied,
    musters_of,
)
from demesne_rules.realm.military.regrouping import join
from demesne_rules.realm.military.sieges.occupation import is_cut_off
from demesne_rules.realm.military.sieges.plunder import loyal_land
from demesne_rules.realm.military.wages import wages_of
from demesne_rules.realm.signals import LandChanged
from demesne_rules.realm.subjects import Subject

_USUAL_PERCENT = 10

LEVY_PERCENT = Slot[Callable[[World], int]]()
"""The share of a domain's people who can be under arms, if a system lets a campaign set it."""
LEVY_TERMS = Slot[Callable[[Game, Muster], Fact | None]]()
"""What a system adds to any levy. It takes effect, and its lines are added to the levy's."""


class LevyCalled(Fact):
    muster: Muster
    ready: bool
    """It took the field at once."""
    wages: int
    terms: Sequence[Fact]


class LevyAsked(Fact):
    levy: LevyCalled


class LevyMustered(Fact):
    force: Force


class HirelingsArrived(Fact):
    muster: Muster
    force: Force


class LevyScattered(Fact):
    muster: Muster


def levy_percent(world: World) -> int:
    return min((percent(world) for percent in world.provided(LEVY_PERCENT)), default=_USUAL_PERCENT)


def called_up(world: World, domain: DomainId) -> int:
    """How many are under arms, or on their way to a muster."""
    mustering = (muster for muster in musters_of(world, domain) if muster.is_levy)
    return levied(world, domain) + sum(heads(muster.units) for muster in mustering)


def levy_room(world: World, domain: DomainId) -> int:
    most = people_in(hexes_of(world, domain)) * levy_percent(world) // 100
    return max(0, most - called_up(world, domain))


def check_levy_room(world: World, domain: DomainId, count: int) -> None:
    if count > (room := levy_room(world, domain)):
        limit = f"At most {levy_percent(world)}% of your people can be called up"
        raise Refusal(f"{limit}, which leaves {room:,} more.", ways_out.SEND_HOME)


def check_direct_levy(world: World) -> None:
    """Or a levy that names no region would escape the delay and unrest of one that does."""
    if world.has_rules_for(Subject.RECRUITING):
        raise Refusal("This campaign raises its levies region by region.", ways_out.RECRUIT)


def call_up(
    game: Game, domain: DomainId, name: str, at: HexId, units: Sequence[Unit], weeks: int = 0
) -> LevyCalled:
    """The caller tells the court, once it has added its own order's price."""
    if not weeks and is_cut_off(game, at):
        raise Refusal(f"No levy can gather in hex {at} while the enemy besieges or occupies it.")
    check_levy_room(game, domain, heads(units))
    check_room_for_a_force(game, domain)
    muster = Muster(
        id=game.new_id(),
        domain=domain,
        name=free_name(game, domain, name),
        hex=at,
        units=tuple(unit.with_(levy=True) for unit in units),
        due=game.week + weeks,
    )
    game.put(muster)
    if not weeks:
        finish_muster(game, muster)
    terms = [term for add in game.provided(LEVY_TERMS) if (term := add(game, muster))]
    changes = [change for term in terms for change in term.changes]
    wages = wages_of(game, domain, units)
    return LevyCalled(muster, not weeks, wages, terms, place=at, changes=changes)


def mustering_ground(world: World, domain: DomainId) -> HexId:
    """The domain's home, or if that is cut off or newly conquered, its best hex that is not."""
    home = home_of(world, domain)
    free = [h for h in loyal_land(world, domain) if h.people and not is_cut_off(world, h.id)]
    return home.id if home in free or not free else max(free, key=lambda hex_: hex_.people).id


def take_the_field(game: Game, muster: Muster) -> Force:
    """If the force that they were to join has left home or is fighting, they form their own."""
    force = finish_muster(game, muster)
    host = game.find(Force, muster.into) if muster.into else None
    if host and at_home(game, host) and not is_engaged(game, host):
        return join(game, host, [force])
    return force


def finish_musters(game: Game) -> None:
    """A week's steps run before its date moves on. Nobody gathers in a hex that is cut off."""
    for muster in game.all(Muster):
        if is_cut_off(game, muster.hex):
            game.put(muster.with_(due=max(muster.due, game.week + 2)))
        elif muster.due <= game.week + 1:
            force = take_the_field(game, muster)
            fact = LevyMustered(force) if muster.is_levy else HirelingsArrived(muster, force)
            game.tell(court(force.domain), replace(fact, place=force.hex))


def scatter_musters(game: Game, change: LandChanged) -> None:
    for muster in game.all(Muster):
        if muster.hex in change.hexes and game.get(Hex, muster.hex).holder != muster.domain:
            game.remove(muster)
            game.tell(court(muster.domain), LevyScattered(muster, place=muster.hex))
