"""Armies going home, when a siege is lifted or a war is over."""

from collections.abc import Sequence

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.military.field.homeward import way_home
from demesne_rules.realm.military.forces import Force, forces_of
from demesne_rules.realm.signals import PeaceMade


class ForcesTurnedHome(DomainFact):
    forces: Sequence[Force]
    """One without a route is home already, or has no way there."""


def send_home(game: Game, domain: DomainId, forces: Sequence[Force]) -> None:
    view = game.seen_by(court(domain))
    turned = [game.put(force.stopped().sent_along(way_home(view, force))) for force in forces]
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
