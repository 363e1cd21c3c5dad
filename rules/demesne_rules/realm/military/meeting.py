"""Forces in one hex: who fights beside whom, and how a battle between them begins."""

from collections.abc import Iterable, Sequence

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.relations import allies_of, enemies_of, friends_of
from demesne_rules.realm.diplomacy.war_and_peace import act_of_war
from demesne_rules.realm.domains.domains import realm_of
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.military.combat.fighting import join_battle
from demesne_rules.realm.military.combat.sides import Fight, side_of
from demesne_rules.realm.military.forces import Force, is_engaged


def in_order(forces: Iterable[Force]) -> list[Force]:
    """By what they are, so that nothing turns on which was made first."""
    return sorted(forces, key=lambda force: (force.hex, force.domain, force.name))


def fighting_for(
    world: World, domain: DomainId, hex_id: HexId, against: DomainId | None = None
) -> list[Force]:
    """Its own troops in the hex, and then those of its allies, vassals and overlords.

    Whoever is bound to both sides stands aside, and so does a force that is in another battle.
    """
    comrades = {*realm_of(world, domain), *allies_of(world, domain)}
    comrades -= set(enemies_of(world, domain))
    if against:
        comrades -= {against, *friends_of(world, against)}
    here = world.where(Force, "hex", hex_id)
    ready = in_order(force for force in here if force.troops and not is_engaged(world, force))
    own = [force for force in ready if force.domain == domain]
    return own + [force for force in ready if force.domain in comrades - {domain}]


def attack_here(game: Game, forces: Sequence[Force], enemy: DomainId, plan: str = "") -> None:
    """A battle in the field, in the hex of the first of `forces`, which leads."""
    lead = forces[0]
    act_of_war(game, lead.domain, enemy)
    if defenders := fighting_for(game, enemy, lead.hex, against=lead.domain):
        fight = Fight(
            hex=lead.hex,
            terrain=game.get(Hex, lead.hex).terrain,
            attacker=side_of(game, forces),
            defender=side_of(game, defenders),
        )
        join_battle(game, fight, {lead.domain: plan} if plan else {})
