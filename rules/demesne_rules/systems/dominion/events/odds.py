"""Which events a domain's land allows, and how likely each is."""

from collections.abc import Sequence
from itertools import accumulate

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.trade import trading_partners
from demesne_rules.realm.domains.domains import Estate, name_of
from demesne_rules.realm.land.grid import ids_within
from demesne_rules.realm.land.hexes import (
    Hex,
    Region,
    Terrain,
    hexes_in,
    hexes_of,
    regions_of,
)
from demesne_rules.realm.subjects import Subject
from demesne_rules.systems.dominion.tables import DominionTables, EventRow

LACKS = {
    None: "it has no land",
    "sea": "it has no coast",
    "mountains": "it has no mountains",
    "resource": "it has no resources",
    "route": "it has no trade route, other than by an agreement between rulers",
    "no liege": "plague has rules of its own in this campaign",
}


def open_routes(world: World, domain: DomainId) -> int:
    """The trade routes that an event can cut. One that an agreement gave ends only with it."""
    return max(0, world.get(Estate, domain).trade_routes - len(trading_partners(world, domain)))


def regions_for(world: World, domain: DomainId, needs: str | None) -> list[Region]:
    """The domain's regions in which an event with that need can happen."""
    return [
        region
        for region in regions_of(world, domain)
        if _suits(world, domain, needs, hexes_in(world, region, domain))
    ]


def _suits(world: World, domain: DomainId, needs: str | None, hexes: Sequence[Hex]) -> bool:
    """Whether any of these, of which there is at least one, has what an event needs."""
    match needs:
        case "sea":
            near = {key for hex_ in hexes for key in ids_within(hex_.place, 1)}
            return any(hex_.terrain is Terrain.COAST for hex_ in hexes) or any(
                (hex_ := world.find(Hex, key)) and hex_.terrain is Terrain.WATER for key in near
            )
        case "mountains":
            return any(hex_.terrain is Terrain.MOUNTAINS for hex_ in hexes)
        case "resource":
            return any(world.get(Region, hex_.region).resources for hex_ in hexes)
        case "route":
            return open_routes(world, domain) > 0
        case "no liege":
            return not world.has_rules_for(Subject.PLAGUE)
    return True


def check_possible(world: World, domain: DomainId, row: EventRow) -> None:
    if not regions_for(world, domain, row.needs):
        raise Refusal(f"{row.name} cannot happen in {name_of(world, domain)}: {LACKS[row.needs]}.")


def in_play(world: World, rows: Sequence[EventRow]) -> list[EventRow]:
    """Without those that another system in this campaign rolls instead."""
    return [
        row for row in rows if not (row.needs == "no liege" and world.has_rules_for(Subject.PLAGUE))
    ]


def chances(world: World, domain: DomainId) -> list[tuple[EventRow, int]]:
    """Each event that the domain can have, with its chance in percent."""
    hexes = hexes_of(world, domain)
    allowed = {needs for needs in LACKS if hexes and _suits(world, domain, needs, hexes)}
    river = any(hex_.river for hex_ in hexes)
    desert = all(hex_.terrain is Terrain.DESERT for hex_ in hexes)
    return [
        (row, (row.on_river if river else row.in_desert if desert else None) or row.chance)
        for row in world.tables(DominionTables).events
        if row.needs in allowed
    ]


def draw_weighted(game: Game, domain: DomainId, odds: Sequence[tuple[EventRow, int]]) -> EventRow:
    if not odds:
        raise Refusal(f"Nothing can happen in {name_of(game, domain)}: {LACKS[None]}.")
    edges = list(accumulate(chance for _, chance in odds))
    roll = game.roll(f"d{edges[-1]}", "dominion.event", domain).total
    return next(row for (row, _), edge in zip(odds, edges, strict=True) if roll <= edge)
