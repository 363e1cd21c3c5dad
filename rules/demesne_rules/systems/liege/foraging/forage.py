"""Living off the land."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from demesne_rules.engine.audience import court
from demesne_rules.engine.facts import DomainFact, Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.money import GP
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import Count
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, store_supplies
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.land.hexes import Hex, people_in
from demesne_rules.realm.military.forces import Force, at_home, forces_of
from demesne_rules.realm.military.tables import capacity, days_of_food
from demesne_rules.systems.liege import ways_out
from demesne_rules.systems.liege.foraging.reach import (
    Consequences,
    chosen_force,
    consequences,
    farms_in_reach,
    give_up,
    lay_burdens,
    reach_in_miles,
    within_its_power,
)
from demesne_rules.systems.liege.foraging.scars import scar_on, show_scar
from demesne_rules.systems.liege.policy import pay_by_law, policy_of
from demesne_rules.systems.liege.regions import regions_held
from demesne_rules.systems.liege.tables import LiegeTables
from demesne_rules.systems.liege.unrest.security import Burdened, changes_of
from demesne_rules.systems.liege.unrest.unrest import countryside


class Haul(NamedTuple):
    """A forage that can go ahead."""

    force: Force
    hexes: Sequence[Hex]
    supplies: int
    """What is taken: all that is asked for at home, and abroad what can be carried."""
    price: int | None

    @property
    def trespasses(self) -> bool:
        return any(hex_.holder != self.force.domain for hex_ in self.hexes)


class ForageAsked(Fact):
    force: str
    paid: bool
    supplies: int | None
    price: int | None
    """Both None on another ruler's land, where they would be a count of its people."""
    consequences: Consequences


class Found(NamedTuple):
    people: int
    supplies: int


class Load(NamedTuple):
    force: str
    before: int
    after: int
    days: int


class Foraged(DomainFact):
    force: str
    at_home: bool
    by_standing_order: bool
    found: Found | None
    """None on another ruler's land, likewise."""
    supplies: int
    loads: Sequence[Load]
    stored: Sequence[Change]
    price: int | None
    payment: Sequence[Change]
    burdens: Sequence[Burdened]
    forages_left: int


class Forage(RulerOrder, tag="forage"):
    # Its own warning covers all unrest but that of a year's first forage at home.
    warned_at_the_door = False

    force: str | None = None
    supplies: Count | None = None
    over_border: bool = False
    unpaid: bool = False

    def rule(self, game: Game, domain: Domain) -> str:
        force = chosen_force(game, domain.id, self.force)
        if self.supplies == 0:
            raise Refusal("Ask for at least 1 supply, or leave out supplies to take all there is.")
        plan = partial(plan_forage, game, force, most=self.supplies, unpaid=self.unpaid)
        haul = plan(unstripped(game, force, over_border=self.over_border))
        paid = haul.price is not None
        ahead = consequences(game, domain.id, haul.hexes, "forage", paid=paid)
        resented = any(toll.unrest for toll in ahead.tolls.values())
        if haul.trespasses or paid or (resented and not _is_first_at_home(game, force)):
            supplies, price = (None, None) if haul.trespasses else (haul.supplies, haul.price)
            asked = ForageAsked(force.name, paid, supplies, price, ahead, place=force.hex)
            game.confirm(asked, blind=haul.trespasses)
        if not (hexes := within_its_power(game, force, haul.hexes)):
            return give_up(game, force, "forage")
        haul = plan(hexes)
        forage(game, haul)
        return f"{domain.name} foraged {haul.supplies:,} supplies."


def _is_first_at_home(world: World, force: Force) -> bool:
    """Scripts rely on a year's first forage at home going through as typed."""
    years = (countryside(world, region).year for region in regions_held(world, force.domain))
    return at_home(world, force) and not any(year.forages for year in years)


def unstripped(world: World, force: Force, *, over_border: bool = False) -> list[Hex]:
    """The farms in reach that still have something to give."""
    tables = world.tables(LiegeTables)
    farms = farms_in_reach(world, force, over_border=over_border)
    if not farms:
        who = "None of your people live" if at_home(world, force) else "Nobody lives"
        miles = reach_in_miles(world, force)
        raise Refusal(f"{who} within {miles} miles of {force.name}.", ways_out.MARCH_ON)
    unburned = [(hex_, scar) for hex_ in farms if not (scar := scar_on(world, hex_)).torched]
    hexes = [hex_ for hex_, scar in unburned if scar.forages < tables.forages_per_hex]
    if not hexes:
        state = f"foraged {tables.forages_per_hex} times" if unburned else "torched"
        raise Refusal(
            f"The land around hex {force.hex} has been {state} and is bare. It recovers in spring."
        )
    return hexes


def plan_forage(
    world: World,
    force: Force,
    hexes: Sequence[Hex],
    *,
    most: int | None = None,
    unpaid: bool = False,
) -> Haul:
    tables, found = world.tables(LiegeTables), _yield_of(world, hexes)
    supplies = min(found, most or found)
    if not at_home(world, force):
        supplies = min(supplies, sum(_room(world, each) for each in _camp(world, force)))
        if not supplies:
            raise Refusal(f"{force.name} can carry no more, and away from home the rest is lost.")
    pays = policy_of(world, force.domain).paid_forage and not unpaid
    return Haul(force, hexes, supplies, supplies * GP // tables.supplies_per_gp if pays else None)


def _yield_of(world: World, hexes: Sequence[Hex]) -> int:
    tables = world.tables(LiegeTables)
    return people_in(hexes) * tables.forage_per_score // tables.people_per_score


def forage(game: Game, haul: Haul, *, by_standing_order: bool = False) -> None:
    """Only the price can be refused, and that comes before anything changes."""
    tables = game.tables(LiegeTables)
    force, hexes, supplies, price = haul
    home = at_home(game, force)
    payment = pay_by_law(game, force.domain, price, f"Buying {supplies:,} supplies")
    found = Found(people_in(hexes), _yield_of(game, hexes))
    loads, stored = _stow(game, force.with_(delay=force.delay + 1), supplies)
    for hex_ in hexes:
        scar = scar_on(game, hex_)
        show_scar(game, scar.with_(forages=scar.forages + 1), (hex_.holder, force.domain))
    burdens = lay_burdens(game, force.domain, force, hexes, "forage", paid=price is not None)
    left = tables.forages_per_hex - min(scar_on(game, hex_).forages for hex_ in hexes)
    fact = Foraged(
        force.domain,
        force.name,
        home,
        by_standing_order,
        found if home and not haul.trespasses else None,
        supplies,
        loads,
        stored,
        price,
        payment,
        burdens,
        left,
        place=force.hex,
        changes=[*payment, *stored, *changes_of(burdens)],
    )
    game.tell(court(force.domain), fact)


def _camp(world: World, force: Force) -> list[Force]:
    """The force, then its fellows in the same hex, who share what it finds."""
    fellows = (f for f in forces_of(world, force.domain) if f.hex == force.hex and f.id != force.id)
    return [force, *fellows]


def _room(world: World, force: Force) -> int:
    return max(0, capacity(world, force) - force.supplies)


def _stow(game: Game, forager: Force, supplies: int) -> tuple[list[Load], list[Change]]:
    loads = []
    for force in _camp(game, forager):
        load = min(supplies, _room(game, force))
        supplies -= load
        loaded = game.put(force.with_(supplies=force.supplies + load))
        if load or force is forager:
            days = days_of_food(game, loaded)
            loads.append(Load(force.name, force.supplies, loaded.supplies, days))
    if not supplies:
        return loads, []
    working = f"what {forager.name} could not carry"
    return loads, [store_supplies(game, forager.domain, supplies, "Foraging", working)]
