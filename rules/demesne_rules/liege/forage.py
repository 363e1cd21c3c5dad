"""Living off the land."""

from pydantic import PositiveInt

from demesne_rules.core.audience import court
from demesne_rules.core.domains import Domain, store_supplies
from demesne_rules.core.forces import Force, chosen_force
from demesne_rules.core.game import Game
from demesne_rules.core.grid import HexId
from demesne_rules.core.land import Hex, Region, hexes_near, people_in
from demesne_rules.core.ledger import moved
from demesne_rules.core.model import Entity
from demesne_rules.core.orders import RulerOrder
from demesne_rules.core.refusal import Refusal
from demesne_rules.core.reports import Line, Report
from demesne_rules.core.settings import CampaignSettings
from demesne_rules.core.world import World
from demesne_rules.liege.tables import LiegeTables
from demesne_rules.liege.unrest import countryside, held_securely, move_unrest


class ForageMark(Entity, tag="liege.forage-mark"):
    """How often a hex has been foraged since spring."""

    hex: HexId
    times: PositiveInt

    @property
    def key(self) -> str:
        return self.hex


def times_foraged(world: World, hex_: Hex) -> int:
    mark = world.find(ForageMark, hex_.id)
    return mark.times if mark else 0


def capacity(world: World, force: Force) -> int:
    carries = world.tables(LiegeTables).carries
    return force.foot * carries.foot + force.horse * carries.horse + force.wagons * carries.wagons


class Forage(RulerOrder, tag="forage"):
    force: str | None = None

    def rule(self, game: Game, domain: Domain) -> str:
        tables = game.tables(LiegeTables)
        force = chosen_force(game, domain.id, self.force)
        hexes = _hexes_to_forage(game, force)
        people = people_in(hexes)
        supplies = people * tables.forage_per_score // tables.people_per_score
        working = f"{people:,} people ÷ {tables.people_per_score} × {tables.forage_per_score}"
        lines = [Line("Supplies found", f"{supplies:,}", working), *_stow(game, force, supplies)]
        for hex_ in hexes:
            game.put(ForageMark(hex=hex_.id, times=times_foraged(game, hex_) + 1))
        for region in dict.fromkeys(hex_.region for hex_ in hexes):
            lines += _burden(game, domain, game.get(Region, region))
        left = tables.forages_per_hex - max(times_foraged(game, hex_) for hex_ in hexes)
        lines.append(Line("Forages left here until spring", str(left)))
        text = f"{force.name} goes from barn to barn around hex {force.hex}."
        game.tell(court(domain.id), Report(f"Foraging in {domain.name}", text, lines))
        return f"{domain.name} foraged {supplies:,} supplies."


def _hexes_to_forage(world: World, force: Force) -> list[Hex]:
    tables = world.tables(LiegeTables)
    miles = tables.forage_miles_with_horse if force.horse else tables.forage_miles
    steps = miles // world.one(CampaignSettings).hex_miles
    near = hexes_near(world, world.get(Hex, force.hex), steps)
    peopled = [hex_ for hex_ in near if hex_.people and hex_.holder == force.domain]
    if not peopled:
        raise Refusal(f"None of your people live within {miles} miles of {force.name}.")
    fresh = [hex_ for hex_ in peopled if times_foraged(world, hex_) < tables.forages_per_hex]
    if not fresh:
        raise Refusal(
            f"The land around hex {force.hex} has been foraged {tables.forages_per_hex} times "
            "and is bare. It recovers in spring."
        )
    return fresh


def _stow(game: Game, force: Force, supplies: int) -> list[Line]:
    room = capacity(game, force)
    carried = force.supplies + max(0, min(supplies, room - force.supplies))
    game.put(force.with_(supplies=carried))
    stored = store_supplies(game, force.domain, supplies - (carried - force.supplies), "Foraging")
    return [
        moved("carried", force.supplies, carried, f"{force.strength} can carry {room:,}"),
        stored.line("the rest"),
    ]


def _burden(game: Game, domain: Domain, region: Region) -> list[Line]:
    land = countryside(game, region)
    secure = held_securely(game, region, domain.id)
    game.put(land.with_(forages=land.forages + 1, free_forage=land.free_forage and not secure))
    if secure and land.free_forage:
        lines = move_unrest(game, region, 0, "the year's first forage is free")
    else:
        why = "the year's free forage is spent" if secure else "foraging land not held securely"
        lines = move_unrest(game, region, 1, why)
    return [*lines, Line("Fall's population roll", f"−{land.forages + 1}", "−1 a forage")]


def clear_forage_marks(game: Game) -> None:
    for mark in game.all(ForageMark):
        game.remove(mark)
