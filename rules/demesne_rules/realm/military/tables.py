"""What troops cost, carry and eat, and how fast they march."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from demesne_rules.engine.dice import DiceText
from demesne_rules.engine.model import Frozen
from demesne_rules.engine.tables.entries import Divisor, Price, Some, Wording, blanks, totalling
from demesne_rules.engine.tables.shapes import Tables
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.relations import enemies_of
from demesne_rules.realm.land.country import Country
from demesne_rules.realm.military.forces import Force, Unit, at_home
from demesne_rules.realm.subjects import Subject

MilesADay = Annotated[int, Field(ge=1, le=100)]


class PerArm(Frozen):
    foot: Divisor
    horse: Divisor
    wagons: Divisor

    def total(self, force: Force) -> int:
        return force.foot * self.foot + force.horse * self.horse + force.wagons * self.wagons


class Hiring(Frozen):
    weeks: Annotated[int, Field(ge=0, le=48)]
    people_for_one: Divisor
    at_least: Annotated[int, Field(ge=0, le=100_000)]


class TroopNews(Frozen):
    crossing: Some[Annotated[Wording, blanks("who", "place")]]
    hunger: Some[Annotated[Wording, blanks("force")]]


class TroopTables(Tables):
    section = "troops"

    wagon_price: Price
    road_pace: MilesADay
    field_pace: MilesADay
    hunger: Annotated[DiceText, totalling(0, 100)]
    supplies_per_gp: Divisor
    hiring: Hiring
    carries: PerArm
    eats: PerArm
    news: TroopNews


def needs_food(world: World) -> bool:
    """Troops go hungry only under rules that give them a way to be fed."""
    return world.has_rules_for(Subject.FORAGE)


def moves_at_once(world: World, force: Force) -> bool:
    """In peace, where no days are counted in food, troops cross their own land with no march."""
    return not (needs_food(world) or enemies_of(world, force.domain)) and at_home(world, force)


def capacity(world: World, force: Force) -> int:
    return world.tables(TroopTables).carries.total(force)


def appetite(world: World, force: Force) -> int:
    """Supplies eaten in a day."""
    return world.tables(TroopTables).eats.total(force)


def days_of_food(world: World, force: Force) -> int:
    return min(force.supplies, capacity(world, force)) // appetite(world, force)


def monthly_wage(world: World, units: Iterable[Unit]) -> int:
    wages = world.tables(Country).wages
    return sum(wages[unit.arm] * unit.count for unit in units)
