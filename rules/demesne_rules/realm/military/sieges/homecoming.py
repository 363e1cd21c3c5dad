"""Armies going home, when a siege is lifted or a war is over."""

from collections.abc import Sequence

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.realm.diplomacy.relations import friends_of
from demesne_rules.realm.land.hexes import Hex, grid_place, hexes_of
from demesne_rules.realm.military.forces import Force, forces_of
from demesne_rules.realm.military.routes import passable, quickest_route
from demesne_rules.realm.signals import PeaceMade


class ForcesTurnedHome(DomainFact):
    forces: Sequence[Force]
    """One without a route is home already, or has no way there."""


def send_home(game: Game, domain: DomainId, forces: Sequence[Force]) -> None:
    view = game.seen_by(court(domain))
    land = [hex_ for hex_ in hexes_of(view, domain) if passable(hex_)]
    turned = []
    for force in forces:
        steps = {hex_: grid_place(game, force.hex).steps_to(hex_.place) for hex_ in land}
        home = min(land, key=steps.__getitem__, default=None)
        route = quickest_route(view, force.hex, home, friends_of(view, domain)) if home else None
        turned.append(game.put(force.stopped().sent_along(route or ())))
    if turned:
        game.tell(court(domain), ForcesTurnedHome(domain, turned))


def recall_armies(game: Game, peace: PeaceMade) -> None:
    """Those on the other's land, and those marching to it or against it."""
    for own, other in (peace, peace[::-1]):
        abroad = [
            force
            for force in forces_of(game, own)
            if other in (game.get(Hex, key).holder for key in (force.hex, *force.route[-1:]))
            or (force.target and force.target.enemy == other)
        ]
        send_home(game, own, abroad)
