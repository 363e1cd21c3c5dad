"""What a force does about enemies when its ruler has said nothing."""

from collections.abc import Sequence

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.words.text import Keyword
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.relations import are_enemies, enemies_of, friends_of
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.land.hexes import Hex, grid_place
from demesne_rules.realm.military.field.meeting import enemies_beside
from demesne_rules.realm.military.field.routes import quickest_route
from demesne_rules.realm.military.forces import (
    Force,
    ForceStance,
    Objective,
    at_home,
    forces_of,
    one_force,
)
from demesne_rules.realm.military.morale import keeps_the_field


class StanceTaken(Fact):
    force: Force


class MarchedOnInvader(Fact):
    force: Force
    enemy: DomainId


class AttackCalledOff(Fact):
    """The war has ended with no peace to recall it, as when an alliance takes its place."""

    force: Force
    enemy: DomainId


class TakeStance(RulerOrder, tag="force-stance"):
    stance: Keyword[ForceStance]
    force: str | None = None

    def rule(self, game: Game, domain: Domain) -> str:
        force = one_force(game, domain.id, self.force)
        if self.stance is not ForceStance.ENGAGE and force.target and force.target.by_stance:
            force = force.stopped()
        force = game.put(force.with_(stance=self.stance))
        game.tell(court(domain.id), StanceTaken(force, place=force.hex))
        return f"{force.name} was told to {self.stance}."


def march_on_invaders(game: Game, forces: Sequence[Force]) -> None:
    """At the start of a day. A ruler's own march or attack comes before the stance."""
    for force in forces:
        target = force.target
        if target and not are_enemies(game, force.domain, target.enemy):
            force = game.put(force.stopped())
            game.tell(court(force.domain), AttackCalledOff(force, target.enemy, place=force.hex))
        elif target.by_stance if target else _stands_guard(game, force):
            _intercept(game, force)


def _stands_guard(world: World, force: Force) -> bool:
    ready = keeps_the_field(world, force) and force.troops > 0 and not force.route
    return ready and at_home(world, force)


def _intercept(game: Game, force: Force) -> None:
    """It is aimed afresh each day, and stops when no enemy is left on its land."""
    view, here = game.seen_by(court(force.domain)), grid_place(game, force.hex)
    invaders = [] if enemies_beside(game, force) else _invaders(game, force.domain)
    for *_, hex_id, enemy in sorted((here.steps_to(h.place), h.id, by) for h, by in invaders):
        goal = view.find(Hex, hex_id)
        route = goal and quickest_route(view, force.hex, goal, friends_of(view, force.domain))
        if route:
            aim = Objective(hex=hex_id, enemy=enemy, by_stance=True)
            sent = game.put(force.sent_along(route, aim))
            if not force.target:
                game.tell(court(force.domain), MarchedOnInvader(sent, enemy, place=force.hex))
            return
    if force.target:
        game.put(force.stopped())


def _invaders(world: World, domain: DomainId) -> list[tuple[Hex, DomainId]]:
    """A court sees all that is on its own land."""
    hostile = (
        f for enemy in enemies_of(world, domain) for f in forces_of(world, enemy) if f.troops
    )
    places = ((world.find(Hex, force.hex), force.domain) for force in hostile)
    return [(hex_, enemy) for hex_, enemy in places if hex_ and hex_.holder == domain]
