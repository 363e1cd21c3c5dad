"""Living off the land."""

from collections.abc import Sequence
from typing import NamedTuple

from demesne_rules.core.audience import court
from demesne_rules.core.domains import Domain, name_of, store_supplies
from demesne_rules.core.forces import Force, at_home, chosen_force, forces_of
from demesne_rules.core.game import Game
from demesne_rules.core.land import Hex, people_in
from demesne_rules.core.ledger import moved
from demesne_rules.core.money import GP, gp
from demesne_rules.core.orders import RulerOrder
from demesne_rules.core.refusal import Refusal
from demesne_rules.core.reports import Line, Report
from demesne_rules.core.text import counted
from demesne_rules.core.troops.tables import capacity, days_of_food
from demesne_rules.core.world import World
from demesne_rules.liege.marks import scar_on, show_scar
from demesne_rules.liege.news import say
from demesne_rules.liege.policy import pay_by_law, policy_of
from demesne_rules.liege.reach import consequences, farms_in_reach, lay_burdens, reach_in_miles
from demesne_rules.liege.tables import LiegeTables


class Haul(NamedTuple):
    """A forage that can go ahead."""

    force: Force
    hexes: Sequence[Hex]
    supplies: int
    """What is taken: everything at home, and abroad what can be carried."""
    price: int | None


class Forage(RulerOrder, tag="forage"):
    force: str | None = None
    over_border: bool = False
    unpaid: bool = False

    def rule(self, game: Game, domain: Domain) -> str:
        force = chosen_force(game, domain.id, self.force)
        haul = plan_forage(game, force, over_border=self.over_border, unpaid=self.unpaid)
        if any(hex_.holder != domain.id for hex_ in haul.hexes):
            paid = haul.price is not None
            lines = list(consequences(game, domain.id, haul.hexes, "forage", paid=paid))
            if paid:
                rate = game.tables(LiegeTables).supplies_per_gp
                lines.append(Line("Price", f"1 gp for each {rate} supplies", "by your own law"))
            text = f"{force.name} would take food from people who are not yours, and lose a day."
            game.confirm(Report(f"Forage around hex {force.hex}?", text, lines, tone="bad"))
        game.tell(court(domain.id), forage(game, haul))
        return f"{domain.name} foraged {haul.supplies:,} supplies."


def plan_forage(
    world: World, force: Force, *, over_border: bool = False, unpaid: bool = False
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
    supplies = people_in(hexes) * tables.forage_per_score // tables.people_per_score
    if not at_home(world, force):
        supplies = min(supplies, sum(_room(world, each) for each in _camp(world, force)))
        if not supplies:
            raise Refusal(f"{force.name} can carry no more, and away from home the rest is lost.")
    pays = policy_of(world, force.domain).paid_forage and not unpaid
    return Haul(force, hexes, supplies, supplies * GP // tables.supplies_per_gp if pays else None)


def forage(game: Game, haul: Haul) -> Report:
    """Only the price can be refused, and that comes before anything changes."""
    tables = game.tables(LiegeTables)
    force, hexes, supplies, price = haul
    home = at_home(game, force)
    payment = pay_by_law(game, force.domain, price, f"Buying {supplies:,} supplies")
    if all(hex_.holder == force.domain for hex_ in hexes) and home:
        sum_ = (
            f"{people_in(hexes):,} people ÷ {tables.people_per_score} × {tables.forage_per_score}"
        )
        lines = [Line("Supplies found", f"{supplies:,}", sum_)]
    else:
        # The whole yield would be a census of another ruler's people.
        lines = [Line("Supplies taken", f"{supplies:,}", "" if home else "the rest is left behind")]
    lines += _stow(game, force.with_(delay=force.delay + 1), supplies)
    if price is not None:
        lines += [Line("Price", gp(price), f"1 gp for each {tables.supplies_per_gp}"), *payment]
    for hex_ in hexes:
        scar = scar_on(game, hex_)
        show_scar(game, scar.with_(forages=scar.forages + 1), (hex_.holder, force.domain))
    lines += lay_burdens(game, force.domain, force, hexes, "forage", paid=price is not None)
    left = tables.forages_per_hex - min(scar_on(game, hex_).forages for hex_ in hexes)
    lines.append(Line("Forages left here until spring", str(left)))
    text = say(game, "forage_home" if home else "forage_abroad", force=force.name, hex=force.hex)
    place = name_of(game, force.domain) if home else f"hex {force.hex}"
    return Report(f"Foraging in {place}", text, lines)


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
            lasts = f"food for {counted(days_of_food(game, loaded), 'day')} away from home"
            lines.append(moved(f"carried by {force.name}", force.supplies, loaded.supplies, lasts))
    if supplies:
        working = f"what {forager.name} could not carry"
        stored = store_supplies(game, forager.domain, supplies, "Foraging", working)
        lines.append(stored.line("the rest"))
    return lines
