"""Sending troops against monsters or rebels: who can get there, their odds, and the fight."""

from abc import abstractmethod
from collections.abc import Sequence
from enum import Enum
from fractions import Fraction
from math import ceil
from typing import NamedTuple, cast

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.relations import friends_of
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import Hex, Terrain
from demesne_rules.realm.military.combat.fighting import join_battle
from demesne_rules.realm.military.combat.reckoning import chance, lacking
from demesne_rules.realm.military.combat.sides import Fight, Side, Stakes, side_of
from demesne_rules.realm.military.combat.tables import WarTables
from demesne_rules.realm.military.field.routes import DAY, Pace, crosses_border, quickest_route
from demesne_rules.realm.military.forces import Force, ForceStance, forces_of, in_order, is_engaged
from demesne_rules.realm.military.sieges.sieges import is_shut_in

JUDGED_ALONE = "It may come to a fight, so it has to be answered on its own."


class Quarry(Stakes):
    """What a domain's troops can be sent against: a threat, a lair or an uprising."""

    domain: DomainId
    hex: HexId

    @abstractmethod
    def enemy(self, world: World) -> Side: ...

    def on_call(self, world: World) -> list[Force]:
        return forces_of(world, self.domain)


class Excuse(Enum):
    ENGAGED = "in a battle"
    BESIEGED = "besieged"
    MARCHING = "on the march"
    AVOIDING = "under orders to avoid battle"
    ABROAD = "in foreign land"
    TOO_FAR = "cannot get there in time"
    NOT_NEEDED = "not needed"


class Going(NamedTuple):
    force: Force
    days: int
    """Until it is there, counting any that it already owes."""


class Odds(NamedTuple):
    fight: Fight
    going: Sequence[Going]
    staying: Sequence[tuple[Force, Excuse]]
    chance: Fraction
    lacking: int
    """The strength, in fresh troops, that those going lack for two chances in three."""

    @property
    def forces(self) -> list[Force]:
        return [each.force for each in self.going]

    @property
    def quarry(self) -> Quarry:
        return cast(Quarry, self.fight.stakes)


class SortieAsked(DomainFact):
    odds: Odds


def odds_against(view: World, quarry: Quarry) -> Odds:
    """All of it can be worked out from the view of the quarry's own court."""
    tables, goal = view.tables(WarTables), view.find(Hex, quarry.hex)
    going, staying, friends = [], [], friends_of(view, quarry.domain)
    for force in in_order(force for force in quarry.on_call(view) if force.troops):
        days = _excuse(view, force, friends) or _days_to(view, force, goal, friends)
        if isinstance(days, Excuse):
            staying.append((force, days))
        else:
            going.append(Going(force, days))
    enemy = quarry.enemy(view)
    if len(going) > 1:
        spare = _not_needed(view, going, enemy)
        staying += [(each.force, Excuse.NOT_NEEDED) for each in spare]
        going = [each for each in going if each not in spare]
    nobody = Side(domain=quarry.domain, contingents=())
    fight = Fight(
        hex=quarry.hex,
        terrain=goal.terrain if goal else Terrain.PLAINS,
        attacker=side_of(view, [each.force for each in going]) if going else nobody,
        defender=enemy,
        stakes=quarry,
    )
    return Odds(fight, going, staying, chance(tables, fight), lacking(tables, fight))


def _not_needed(view: World, going: Sequence[Going], enemy: Side) -> list[Going]:
    """The farthest, once those nearer would scatter the foe without a roll."""
    enough, strength = enemy.strength * view.tables(WarTables).overwhelming, Fraction(0)
    nearest = sorted(going, key=lambda each: (each.days, -each.force.troops))
    for taken, each in enumerate(nearest, 1):
        strength += side_of(view, [each.force]).strength
        if strength >= enough:
            return nearest[taken:]
    return []


def _excuse(view: World, force: Force, friends: set[DomainId]) -> Excuse | None:
    if is_engaged(view, force):
        return Excuse.ENGAGED
    if is_shut_in(view, force):
        return Excuse.BESIEGED
    if force.marching:
        return Excuse.MARCHING
    if force.stance is ForceStance.AVOID:
        return Excuse.AVOIDING
    camp = view.find(Hex, force.hex)
    if camp and camp.holder and camp.holder not in friends:
        return Excuse.ABROAD
    return None


def _days_to(view: World, force: Force, goal: Hex | None, friends: set[DomainId]) -> int | Excuse:
    """By the quickest way, unless that crosses a border without leave or ends off the map."""
    if goal and goal.id == force.hex:
        return force.delay
    if goal is None or (route := quickest_route(view, force.hex, goal, friends)) is None:
        return Excuse.TOO_FAR
    here, hours, pace = view.find(Hex, force.hex), 0, Pace(view)
    for there in (view.get(Hex, key) for key in route):
        if crosses_border(here, there, friends):
            return Excuse.TOO_FAR
        here, hours = there, hours + pace.hours(here, there)
    days = force.delay + ceil(hours / DAY)
    return Excuse.TOO_FAR if days > view.tables(WarTables).foes.reach_days else days


def why_none_go(view: World, odds: Odds) -> str:
    if odds.going:
        return ""
    if not odds.staying:
        return "there are no troops to send"
    days = counted(view.tables(WarTables).foes.reach_days, "day")
    return f"no troops are free and within {days} of hex {odds.fight.hex}"


def send_troops(game: Game, quarry: Quarry) -> None:
    sally(game, odds_against(game.seen_by(court(quarry.domain)), quarry))


def sally(game: Game, odds: Odds) -> None:
    """It is fought at once. Those who go keep their camp, and owe the days there and back."""
    if cause := why_none_go(game, odds):
        excuses = "".join(f" {force.name}: {why.value}." for force, why in odds.staying[:5])
        raise Refusal(f"That takes a fight, and {cause}.{excuses}")
    game.confirm(SortieAsked(odds.quarry.domain, odds, place=odds.fight.hex))
    for force, days in odds.going:
        game.put(force.with_(delay=days + (days - force.delay)))
    join_battle(game, odds.fight)
