"""Deciding, from what an order wrote, which domains need a new survey."""

from collections.abc import Callable, Iterator
from operator import attrgetter

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.edits import Edit, Edited
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import Entity
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.grid import HexId, ids_within
from demesne_rules.realm.land.hexes import Hex, grid_place
from demesne_rules.realm.military.forces import Force
from demesne_rules.systems.holdings.forts.forts import Fort, Holding, own_fort
from demesne_rules.systems.holdings.forts.retirees import Retreat, end_retirements
from demesne_rules.systems.holdings.settings import HoldingsSettings
from demesne_rules.systems.holdings.settlements.development import develop
from demesne_rules.systems.holdings.territory.territory import register_fort, survey

_WATCHED: dict[type[Entity], Callable[[Entity], object]] = {
    Hex: attrgetter("terrain", "holder", "cleared", "hidden", "fort", "settlement", "swapped"),
    Force: attrgetter("domain", "hex", "troops", "horse"),
    Fort: attrgetter("exhaustion"),
    HoldingsSettings: attrgetter("squad", "regiment", "company", "old_rights"),
}


def keep_up(game: Game, edited: Edited) -> None:
    if edited.touches(Domain, Retreat):
        end_retirements(game)
    if not (edits := [*filter(_matters, edited.of(*_WATCHED))]):
        return
    hexes: set[HexId] = set()
    domains: set[DomainId | None] = set()
    for edit in edits:
        for entity in (edit.before, edit.after):
            domains.update(_concerned(game, entity))
        if edit.kind is Hex:
            hexes.add(HexId(edit.key))
    for key in sorted(hexes):
        register_fort(game, key)
    if hexes:
        domains.update(fort.domain for fort in game.all(Fort) if _could_reach(game, fort, hexes))
    if due := [domain for domain in domains if domain and game.find(Holding, domain)]:
        survey(game, due)
        for domain in sorted(due):
            develop(game, domain)


def _matters(edit: Edit) -> bool:
    watched = _WATCHED[edit.kind]
    before, after = edit.before, edit.after
    return (before and watched(before)) != (after and watched(after))


def _concerned(world: World, entity: Entity | None) -> Iterator[DomainId | None]:
    match entity:
        case Hex():
            yield entity.holder
        case Fort():
            yield entity.domain
        case Force() if own_fort(world, entity.domain, entity.hex):
            yield entity.domain
        case HoldingsSettings():
            yield from (holding.domain for holding in world.all(Holding))


def _could_reach(world: World, fort: Fort, hexes: set[HexId]) -> bool:
    return not hexes.isdisjoint(ids_within(grid_place(world, fort.hex), fort.plan(world).influence))
