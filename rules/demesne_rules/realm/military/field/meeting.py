"""Enemies in one hex: who fights beside whom, who attacks, and who slips away."""

from collections.abc import Collection, Sequence
from fractions import Fraction

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.relations import allies_of, are_enemies, enemies_of, friends_of
from demesne_rules.realm.diplomacy.war_and_peace import act_of_war
from demesne_rules.realm.domains.domains import realm_of
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.military.combat.fighting import join_battle
from demesne_rules.realm.military.combat.retreat import way_back
from demesne_rules.realm.military.combat.sides import Fight, side_of
from demesne_rules.realm.military.forces import Force, ForceStance, in_order, is_engaged
from demesne_rules.realm.military.morale import keeps_the_field
from demesne_rules.realm.military.sieges.storming import attack_walls
from demesne_rules.realm.military.sieges.walls import behind_walls


class NobodyToFight(Fact):
    force: Force
    enemy: DomainId


class AttackHeldUp(Fact):
    """Its enemy is in a battle that waits for the DM."""

    force: Force


class FellBack(Fact):
    force: Force
    enemy: DomainId


class EnemyFellBack(Fact):
    """For those who meant to fight."""

    enemy: DomainId


def fighting_for(
    world: World, domain: DomainId, hex_id: HexId, against: DomainId | None = None
) -> list[Force]:
    """Its own troops in the hex, and then those of its allies, vassals and overlords.

    Whoever is bound to both sides stands aside, and so does a force that is in another battle.
    """
    if not (here := world.where(Force, "hex", hex_id)):
        return []
    ready = in_order(force for force in here if force.troops and not is_engaged(world, force))
    own = [force for force in ready if force.domain == domain]
    others = [force for force in ready if force.domain not in (domain, against)]
    comrades = _comrades(world, domain, against) if others else set()
    return own + [force for force in others if force.domain in comrades]


def _comrades(world: World, domain: DomainId, against: DomainId | None) -> set[DomainId]:
    bound = {*realm_of(world, domain), *allies_of(world, domain)}
    aside = {against, *friends_of(world, against)} if against else set()
    return {domain, *bound.difference(enemies_of(world, domain), aside)}


def enemies_beside(world: World, force: Force) -> list[Force]:
    """Wagons alone neither fight nor are fought."""
    strangers = [f for f in world.where(Force, "hex", force.hex) if f.domain != force.domain]
    if not (strangers and force.troops):
        return []
    return in_order(f for f in strangers if f.troops and are_enemies(world, force.domain, f.domain))


def in_the_open(world: World, force: Force, met: Collection[str] = ()) -> bool:
    """`met` are the forces that came upon an enemy today, and so have not reached any walls."""
    return force.marching or bool(force.target) or force.id in met or not behind_walls(world, force)


def initiative(
    world: World, force: Force, hex_id: HexId, met: Collection[str] = ()
) -> tuple[bool, bool, bool, bool, Fraction, str]:
    """Of two enemies that come together in a hex, the one with the greater attacks."""
    hex_ = world.find(Hex, hex_id)
    return (
        force.target is not None,
        force.id in met,
        force.stance is ForceStance.ENGAGE,
        hex_ is None or hex_.holder not in friends_of(world, force.domain),
        side_of(world, [force]).strength,
        force.domain,
    )


def fight_the_days_battles(game: Game, met: Collection[str]) -> None:
    """No force fights twice in a day."""
    eager = in_order(
        force
        for force in game.all(Force)
        if force.id in met
        or (force.target and not force.route)
        or (keeps_the_field(game, force) and enemies_beside(game, force))
    )
    eager.sort(key=lambda force: initiative(game, force, force.hex, met), reverse=True)
    fought: set[str] = set()
    for was in eager:
        force = game.find(Force, was.id)
        if force and force.hex == was.hex and force.id not in fought:
            fought.update(strike(game, force, met, fought))


def attack_at_once(game: Game, force: Force) -> bool:
    """On its ruler's order. Returns False if it has to wait its turn, and keep its objective."""
    if any(is_engaged(game, each) for each in enemies_beside(game, force)):
        game.tell(court(force.domain), AttackHeldUp(force, place=force.hex))
        return False
    strike(game, force)
    return True


def strike(
    game: Game, force: Force, met: Collection[str] = (), spent: Collection[str] = ()
) -> list[str]:
    """Attack whatever enemy is in its hex, but for those `spent`. Returns all who were drawn in."""
    enemies = enemies_beside(game, force)
    if any(is_engaged(game, each) or each.id in spent for each in (force, *enemies)):
        return []
    target = force.target
    afield = [each.domain for each in enemies if in_the_open(game, each, met)]
    if afield:
        enemy = target.enemy if target and target.enemy in afield else afield[0]
        attackers = _in_the_field(game, force.domain, force.hex, enemy, met)
        defenders = _in_the_field(game, enemy, force.hex, force.domain, met)
        attack_here(game, attackers, enemy, _plan_of(attackers), met)
        return [each.id for each in (*attackers, *defenders)]
    if target and not force.route and enemies:
        enemy = target.enemy if target.enemy in (e.domain for e in enemies) else enemies[0].domain
        attackers = _in_the_field(game, force.domain, force.hex, enemy, met)
        garrison = fighting_for(game, enemy, force.hex, force.domain)
        assault = any(each.target and each.target.assault for each in attackers)
        plan = _plan_of(attackers)
        _spend_objectives(game, attackers)
        attack_walls(game, attackers, garrison, assault=assault, plan=plan)
        return [each.id for each in (*attackers, *garrison)]
    if target and not force.route:
        force = game.put(force.stopped())
        if are_enemies(game, force.domain, target.enemy) and not target.by_stance:
            game.tell(court(force.domain), NobodyToFight(force, target.enemy, place=force.hex))
    return []


def attack_here(
    game: Game, forces: Sequence[Force], enemy: DomainId, plan: str = "", met: Collection[str] = ()
) -> None:
    """A battle in the field, in the hex of the first of `forces`, which leads."""
    lead = forces[0]
    act_of_war(game, lead.domain, enemy)
    defenders = _in_the_field(game, enemy, lead.hex, lead.domain, met)
    if not defenders or not (forces := _after_avoiding(game, forces, defenders)):
        return
    if not (defenders := _after_avoiding(game, defenders, forces)):
        _spend_objectives(game, forces)
        return
    plans = {lead.domain: plan, defenders[0].domain: _plan_of(defenders)}
    _spend_objectives(game, [*forces, *defenders])
    fight = Fight(
        hex=lead.hex,
        terrain=game.get(Hex, lead.hex).terrain,
        attacker=side_of(game, forces),
        defender=side_of(game, defenders),
    )
    join_battle(game, fight, plans)


def _after_avoiding(game: Game, side: Sequence[Force], enemies: Sequence[Force]) -> list[Force]:
    """Those who stay. An order to attack overrides the stance."""
    staying, enemy = [], enemies[0].domain
    for force in side:
        shy = force.stance is ForceStance.AVOID and not force.target
        outrun = min(map(_swiftness, enemies)) > _swiftness(force)
        if shy and not outrun and (way := way_back(game, force, [enemy], force.hex)):
            gone = game.put(force.stopped().with_(hex=way))
            game.tell(court(force.domain), FellBack(gone, enemy, place=force.hex))
        else:
            staying.append(force)
    if len(staying) < len(side):
        game.tell(court(enemy), EnemyFellBack(side[0].domain, place=side[0].hex))
    return staying


def _swiftness(force: Force) -> int:
    """Horse alone outrun foot, and foot outrun wagons."""
    if force.wagons:
        return 0
    return 1 if force.foot else 2


def _spend_objectives(game: Game, forces: Sequence[Force]) -> None:
    """One that fights on its way keeps its objective, for when it marches on."""
    for force in forces:
        if not force.route:
            game.put(game.get(Force, force.id).stopped())


def _in_the_field(
    world: World, domain: DomainId, hex_id: HexId, against: DomainId, met: Collection[str]
) -> list[Force]:
    forces = fighting_for(world, domain, hex_id, against)
    return [force for force in forces if in_the_open(world, force, met)]


def _plan_of(side: Sequence[Force]) -> str:
    targets = (force.target for force in side if force.domain == side[0].domain)
    return next((target.plan for target in targets if target and target.plan), "")
