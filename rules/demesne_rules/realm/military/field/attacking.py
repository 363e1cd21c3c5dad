"""The order to march on an enemy and fight."""

from collections.abc import Sequence
from dataclasses import replace

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import Words
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.relations import are_enemies, friends_of
from demesne_rules.realm.diplomacy.treaties import Treaty, treaties_between
from demesne_rules.realm.diplomacy.war_and_peace import act_of_war
from demesne_rules.realm.domains.domains import Domain, called, name_of
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.land.hexes import Hex, hexes_of, home_of
from demesne_rules.realm.land.places import place_name, place_names
from demesne_rules.realm.military import ways_out
from demesne_rules.realm.military.combat.tables import WallKind
from demesne_rules.realm.military.field.marching import (
    MarchOrdered,
    domain_meant,
    find_goal,
    plan_march,
    route_to,
)
from demesne_rules.realm.military.field.meeting import attack_at_once, fighting_for, in_the_open
from demesne_rules.realm.military.forces import Force, Objective, one_force
from demesne_rules.realm.military.sieges.sieges import Siege, sieges_to_relieve
from demesne_rules.realm.military.sieges.walls import walls_at
from demesne_rules.realm.military.sightings.odds import Intelligence, intelligence
from demesne_rules.realm.military.sightings.sightings import (
    Sighting,
    sighting_name,
    sighting_named,
    sightings_of,
)
from demesne_rules.realm.military.supplies import draw_stores


class AttackOrdered(Fact):
    force: Force
    objective: Objective
    march: MarchOrdered | None
    """None if it stands there already."""
    walls: WallKind | None
    in_the_field: Intelligence | None
    on_the_walls: Intelligence | None


class AttackAsked(Fact):
    attack: AttackOrdered
    means_war: bool
    treaties: Sequence[Treaty]
    """Those that the war would end."""


class Attack(RulerOrder, tag="attack"):
    """Until it is confirmed it reads only the court's view, so a preview finds no hidden troops."""

    target: str
    force: str | None = None
    plan: Words = ""
    assault: bool = False

    def alternative(self) -> "Attack":
        return self.with_(assault=True)

    def rule(self, game: Game, domain: Domain) -> str:
        view = game.seen_by(court(domain.id))
        force = one_force(view, domain.id, self.force)
        if not force.troops:
            raise Refusal(f"{force.name} has only wagons, which do not fight.")
        goal, enemy = _aim(view, force, self.target)
        objective = Objective(hex=goal.id, enemy=enemy, plan=self.plan, assault=self.assault)
        force = force.sent_along(route_to(view, force, goal), objective)
        march = plan_march(view, force) if force.route else None
        # Walls are plain to see, though the works inside them are secret.
        walls = walls_at(game, goal) if goal.holder == enemy else None
        there = fighting_for(view, domain.id, goal.id, against=enemy)
        own = [force, *(f for f in there if f.id != force.id and in_the_open(view, f))]
        afield = intelligence(view, own, goal.id, enemy)
        walled = intelligence(view, own, goal.id, enemy, walls) if walls else None
        attack = AttackOrdered(force, objective, march, walls, afield, walled, place=goal.id)
        means_war = not are_enemies(view, domain.id, enemy)
        treaties = treaties_between(view, domain.id, enemy) if means_war else []
        instead = "Assault the walls" if walls and not self.assault else ""
        game.confirm(AttackAsked(attack, means_war, treaties), instead)
        act_of_war(game, domain.id, enemy)
        if march:
            game.tell(court(domain.id), replace(attack, changes=draw_stores(game, force)))
        else:
            attack_at_once(game, game.put(force))
        whom = name_of(game, enemy)
        return f"{force.name} was ordered to attack {whom} in {place_name(game, goal)}."


def _aim(view: World, force: Force, typed: str) -> tuple[Hex, DomainId]:
    if sighting := sighting_named(view, force.domain, typed):
        return find_goal(view, force, sighting.hex), sighting.banner
    if domain := domain_meant(view, typed):
        return _seat_of(view, force.domain, domain)
    own, goal = force.domain, find_goal(view, force, typed)
    foe, namesake = _foe_in(view, own, goal), called(view, typed)
    # A domain is often named after a region, and may have lost it.
    if namesake and namesake.id != own:
        new_war = foe and not are_enemies(view, own, foe)
        if foe is None or (new_war and are_enemies(view, own, namesake.id)):
            return _seat_of(view, own, namesake)
    if foe is None:
        raise Refusal(
            f"Your scouts know of nobody to attack in {place_name(view, goal)}.", ways_out.MARCH
        )
    return goal, foe


def _seat_of(view: World, own: DomainId, domain: Domain) -> tuple[Hex, DomainId]:
    if domain.id == own:
        raise Refusal(f"{domain.name} is your own domain.")
    if not hexes_of(view, domain.id):
        raise Refusal(f"Your map shows no land of {domain.name}. Give a hex or a sighting.")
    return home_of(view, domain.id), domain.id


def _foe_in(view: World, own: DomainId, goal: Hex) -> DomainId | None:
    siege = view.find(Siege, goal.id)
    if siege and siege in sieges_to_relieve(view, own):
        return siege.besieger
    there = [s.banner for s in _quarry(view, own) if s.hex == goal.id]
    if enemies := [each for each in there if are_enemies(view, own, each)]:
        return goal.holder if goal.holder in enemies else enemies[0]
    if goal.holder in (None, own):
        return there[0] if there else None
    return goal.holder


def _quarry(view: World, domain: DomainId) -> list[Sighting]:
    friends = friends_of(view, domain)
    return [s for s in sightings_of(view, domain) if not s.gone and s.banner not in friends]


def targets(view: World, own: Domain) -> list[str]:
    others = (each for each in view.all(Domain) if each.id != own.id and hexes_of(view, each.id))
    sighted = (sighting_name(view, each) for each in _quarry(view, own.id))
    return [*sighted, *(domain.name for domain in others), *place_names(view)]
