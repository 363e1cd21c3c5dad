"""Coming against manned walls: by sitting down before them, or by assault."""

from collections.abc import Sequence
from fractions import Fraction

from demesne_rules.engine.audience import EVERYONE, DomainId, court
from demesne_rules.engine.facts import DomainFact, Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.parties import tell_parties
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.military.combat.fighting import join_battle
from demesne_rules.realm.military.combat.sides import Fight, side_of
from demesne_rules.realm.military.forces import Force, reform
from demesne_rules.realm.military.sieges.sieges import Siege, weeks_to_come
from demesne_rules.realm.military.sieges.walls import walls_at


class SiegeLaid(Fact):
    siege: Siege
    weeks: Fraction
    """How many it may be expected to take."""


class TooFewToBesiege(DomainFact):
    defender: DomainId


class GarrisonSurrendered(Fact):
    besieger: DomainId
    defender: DomainId


def announce(game: Game, sides: tuple[DomainId, DomainId], fact: Fact) -> None:
    """To both courts, and to everyone unless its place is hidden."""
    tell_parties(game, sides, fact)
    if fact.place and not game.get(Hex, fact.place).hidden:
        game.tell(EVERYONE, fact)


def can_besiege(world: World, forces: Sequence[Force], garrison: Sequence[Force]) -> bool:
    return side_of(world, forces).strength > side_of(world, garrison, on_walls=True).strength


def attack_walls(
    game: Game,
    forces: Sequence[Force],
    garrison: Sequence[Force],
    *,
    assault: bool = False,
    plan: str = "",
) -> None:
    """The two are at war, and all of the garrison is behind walls. The first of each leads."""
    attacker, defender = forces[0].domain, garrison[0].domain
    hex_ = game.get(Hex, forces[0].hex)
    walls = walls_at(game, hex_)
    if assault:
        fight = Fight(
            hex=hex_.id,
            terrain=hex_.terrain,
            attacker=side_of(game, forces, assault=True),
            defender=side_of(game, garrison, on_walls=True),
            walls=walls,
        )
        join_battle(game, fight, {attacker: plan} if plan else {})
    elif not can_besiege(game, forces, garrison):
        game.tell(court(attacker), TooFewToBesiege(attacker, defender, place=hex_.id))
    elif game.find(Siege, hex_.id) is None:
        siege = Siege(
            hex=hex_.id, besieger=attacker, defender=defender, walls=walls, hidden=hex_.hidden
        )
        laid = SiegeLaid(game.put(siege), weeks_to_come(game, siege.walls), place=hex_.id)
        announce(game, siege.sides, laid)


def open_the_gates(
    game: Game, besieger: DomainId, defender: DomainId, garrison: Sequence[Force]
) -> None:
    """The garrison lays down its arms and is no more. Its levies go home alive."""
    start, place = len(game.trail.ledger), garrison[0].hex
    game.set(Siege, place, None)
    for force in garrison:
        reform(game, force.with_(units=()), "Surrendered")
    fact = GarrisonSurrendered(besieger, defender, place=place, changes=game.trail.ledger[start:])
    announce(game, (besieger, defender), fact)
    for comrade in sorted({force.domain for force in garrison} - {defender}):
        game.tell(court(comrade), fact)
