"""Setting domains up for this system, and leaving them when it is switched off."""

from demesne_rules.engine.audience import court
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.system import SwitchedOff
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.asking import Start
from demesne_rules.realm.incidents.at_large import State, at_large
from demesne_rules.realm.incidents.rulings import forget_requests
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import (
    FortKind,
    Hex,
    Location,
    Outlands,
    Settlement,
    Terrain,
    hexes_of,
)
from demesne_rules.realm.military.forces import Arm, Unit, forces_of, raise_force
from demesne_rules.realm.settings import CampaignSettings
from demesne_rules.realm.signals import DomainsFounded
from demesne_rules.realm.subjects import Subject
from demesne_rules.systems.holdings.forts.forts import Fort, Holding, forts_of
from demesne_rules.systems.holdings.forts.garrisons import Defence, defence_of, needs_of
from demesne_rules.systems.holdings.forts.maintenance import maintenance_of
from demesne_rules.systems.holdings.settings import HoldingsSettings, in_copper
from demesne_rules.systems.holdings.settlements.development import inherit_level
from demesne_rules.systems.holdings.settlements.labor import fees_for
from demesne_rules.systems.holdings.tables import HoldingsTables
from demesne_rules.systems.holdings.territory.territory import register_fort, survey

_GIVE_A_START = (Subject.INCOME, Subject.BIRTHS, Subject.VISITORS, Subject.NATIONS)


class FortGiven(DomainFact):
    fort: Fort
    territory: int
    by_old_right: int
    """Hexes besides its territory."""
    defence: Defence
    maintenance: int


def place_fort(game: Game, hex_: Hex, kind: FortKind, name: str | None = None) -> None:
    if hex_.terrain is Terrain.WATER:
        raise Refusal(f"Hex {hex_.id} is open water, and no fort can stand in it.")
    game.put(hex_.with_(fort=kind))
    register_fort(game, hex_.id)
    if name and (fort := game.find(Fort, hex_.id)):
        game.put(fort.with_(given_name=name))


def man_fort(game: Game, hex_id: HexId, troops: int | None, *, mounted: bool) -> None:
    """With troops who draw no wages: by default, the least that it needs."""
    fort = game.get(Fort, hex_id)
    if count := needs_of(game, fort.kind).least if troops is None else troops:
        unit = Unit(arm=Arm.LIGHT_HORSE if mounted else Arm.LIGHT_FOOT, count=count)
        raise_force(game, fort.domain, "Garrison", unit, at=hex_id)


def start_alone(world: World, usual: Start) -> Start:
    """Where no other rules give people or an income, the party brings the price of a Hamlet."""
    if any(map(world.has_rules_for, _GIVE_A_START)):
        return usual
    price = world.tables(HoldingsTables).settlements[Settlement.HAMLET].price
    hamlet = in_copper(world, price + fees_for(world, price))
    chosen_by_dm = usual.treasury != CampaignSettings().starting_treasury
    treasury = usual.treasury if chosen_by_dm else max(usual.treasury, hamlet)
    return Start(treasury, Location.WILDERNESS, peopled=False)


def set_up(game: Game, signal: DomainsFounded) -> None:
    # The map may have changed while these rules were off.
    for fort in game.all(Fort):
        register_fort(game, fort.hex)
    given = []
    for domain in signal.domains:
        land = hexes_of(game, domain)
        for hex_ in land:
            register_fort(game, hex_.id)
        unfortified = not forts_of(game, domain)
        # A file that gives a domain forts means them to decide its territory.
        rights = tuple(hex_.id for hex_ in land) if signal.in_play or unfortified else ()
        game.put(game.of(Holding, domain).with_(old_rights=rights))
        dry = [hex_ for hex_ in land if hex_.terrain is not Terrain.WATER]
        if signal.in_play and unfortified and dry:
            camps = {force.hex for force in forces_of(game, domain)}
            site = max(dry, key=lambda hex_: (hex_.id in camps, hex_.people))
            place_fort(game, site, game.one(HoldingsSettings).first_fort)
            given.append(site.id)
    survey(game, signal.domains)
    for domain in signal.domains:
        inherit_level(game, domain)
    for key in given:
        _welcome(game, game.get(Fort, key))


def _welcome(game: Game, fort: Fort) -> None:
    holding = game.get(Holding, fort.domain)
    others = len(set(holding.old_rights) - set(holding.territory))
    defence, cost = defence_of(game, fort), maintenance_of(game, fort.kind)
    fact = FortGiven(
        fort.domain, fort, len(holding.territory), others, defence, cost, place=fort.hex
    )
    game.tell(court(fort.domain), fact)


def shut_down(game: Game, signal: SwitchedOff) -> None:
    """Everyone pays again, and the crises go with their matters."""
    for outlands in game.all(Outlands):
        game.remove(outlands)
    for crisis in at_large(game, State.CRISIS):
        game.remove(crisis)
    forget_requests(game, signal)
