"""Living off the land."""

from collections.abc import Sequence
from typing import NamedTuple

from demesne_rules.engine.audience import court
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import moved
from demesne_rules.engine.money import GP, gp
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.text import Count
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, store_supplies
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.land.hexes import Hex, people_in
from demesne_rules.realm.military.forces import Force, at_home, forces_of
from demesne_rules.realm.military.tables import capacity, days_of_food
from demesne_rules.realm.views.military.roster import food_for
from demesne_rules.systems.liege.foraging.reach import (
    chosen_force,
    consequences,
    farms_in_reach,
    lay_burdens,
    reach_in_miles,
)
from demesne_rules.systems.liege.foraging.scars import scar_on, show_scar
from demesne_rules.systems.liege.news import say
from demesne_rules.systems.liege.policy import pay_by_law, policy_of
from demesne_rules.systems.liege.tables import LiegeTables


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


class Forage(RulerOrder, tag="forage"):
    force: str | None = None
    supplies: Count | None = None
    over_border: bool = False
    unpaid: bool = False

    def rule(self, game: Game, domain: Domain) -> str:
        force = chosen_force(game, domain.id, self.force)
        if self.supplies == 0:
            raise Refusal("Ask for at least 1 supply, or leave out supplies to take all there is.")
        haul = plan_forage(
            game, force, most=self.supplies, over_border=self.over_border, unpaid=self.unpaid
        )
        if haul.trespasses or haul.price is not None:
            game.confirm(_warning(game, haul))
        home = at_home(game, force)
        topic = "forage_home" if home else "forage_abroad"
        text = say(game, topic, force=force.name, hex=force.hex)
        place = domain.name if home else f"hex {force.hex}"
        game.tell(court(domain.id), forage(game, haul, f"Foraging in {place}", text))
        return f"{domain.name} foraged {haul.supplies:,} supplies."


def _warning(world: World, haul: Haul) -> Report:
    force, paid = haul.force, haul.price is not None
    lines = list(consequences(world, force.domain, haul.hexes, "forage", paid=paid))
    rate = f"1 gp for each {world.tables(LiegeTables).supplies_per_gp:,} supplies"
    title = f"Forage around hex {force.hex}?"
    if haul.trespasses:
        # What the whole would cost is a count of another ruler's people.
        lines += [Line("Price", rate, "by your own law")] * paid
        text = f"{force.name} would take food from people who are not yours, and lose a day."
        return Report(title, text, lines, tone="bad")
    bill = [Line("Supplies", f"{haul.supplies:,}"), Line("Price", gp(haul.price or 0), rate)]
    text = "By your own law, forage is paid for. To buy less, give /forage a number of supplies."
    return Report(title, text, [*bill, *lines])


def plan_forage(
    world: World,
    force: Force,
    *,
    most: int | None = None,
    over_border: bool = False,
    unpaid: bool = False,
) -> Haul:
    tables = world.tables(LiegeTables)
    farms = farms_in_reach(world, force, over_border=over_border)
    if not farms:
        who = "None of your people live" if at_home(world, force) else "Nobody lives"
        miles = reach_in_miles(world, force)
        raise Refusal(f"{who} within {miles} miles of {force.name}. March on with /force move.")
    unburned = [hex_ for hex_ in farms if not scar_on(world, hex_).torched]
    hexes = [hex_ for hex_ in unburned if scar_on(world, hex_).forages < tables.forages_per_hex]
    if not hexes:
        fate = f"foraged {tables.forages_per_hex} times" if unburned else "torched"
        raise Refusal(
            f"The land around hex {force.hex} has been {fate} and is bare. It recovers in spring."
        )
    found = _yield_of(world, hexes)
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


def forage(game: Game, haul: Haul, title: str, text: str = "") -> Report:
    """Only the price can be refused, and that comes before anything changes."""
    tables = game.tables(LiegeTables)
    force, hexes, supplies, price = haul
    home = at_home(game, force)
    payment = pay_by_law(game, force.domain, price, f"Buying {supplies:,} supplies")
    if home and not haul.trespasses:
        sum_ = (
            f"{people_in(hexes):,} people ÷ {tables.people_per_score} × {tables.forage_per_score}"
        )
        found = _yield_of(game, hexes)
        lines = [Line("Supplies found", f"{found:,}", sum_)]
        lines += [Line("Taken", f"{supplies:,}", "as you asked")] * (supplies < found)
    else:
        # The whole yield would be a census of another ruler's people.
        lines = [Line("Supplies taken", f"{supplies:,}", "" if home else "the rest is left behind")]
    lines += _stow(game, force.with_(delay=force.delay + 1), supplies)
    if price is not None:
        lines += [Line("Price", gp(price), f"1 gp for each {tables.supplies_per_gp}"), *payment]
    for hex_ in hexes:
        scar = scar_on(game, hex_)
        show_scar(game, scar.with_(forages=scar.forages + 1), (hex_.holder, force.domain))
    toll = lay_burdens(game, force.domain, force, hexes, "forage", paid=price is not None)
    left = tables.forages_per_hex - min(scar_on(game, hex_).forages for hex_ in hexes)
    toll.append(Line("Forages left here until spring", str(left)))
    return Report(title, text, lines, [Section("The toll on the land", toll)])


def _camp(world: World, force: Force) -> list[Force]:
    """The force, then its fellows in the same hex, who share what it finds."""
    fellows = (f for f in forces_of(world, force.domain) if f.hex == force.hex and f.id != force.id)
    return [force, *fellows]


def _room(world: World, force: Force) -> int:
    return max(0, capacity(world, force) - force.supplies)


def _stow(game: Game, forager: Force, supplies: int) -> list[Line]:
    lines = []
    for force in _camp(game, forager):
        load = min(supplies, _room(game, force))
        supplies -= load
        loaded = game.put(force.with_(supplies=force.supplies + load))
        if load or force is forager:
            lasts = f"{food_for(days_of_food(game, loaded))} away from home"
            lines.append(moved(f"carried by {force.name}", force.supplies, loaded.supplies, lasts))
    if supplies:
        working = f"what {forager.name} could not carry"
        stored = store_supplies(game, forager.domain, supplies, "Foraging", working)
        lines.append(stored.line("the rest"))
    return lines
