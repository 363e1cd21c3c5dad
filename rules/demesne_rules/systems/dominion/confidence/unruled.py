"""The year's turn in a domain without a player, which nobody else would save from ruin."""

from demesne_rules.engine.audience import EVERYONE
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.words.text import capital
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.rulers import ruler_name, seat_of
from demesne_rules.realm.domains.succession import outgoing, pass_the_seat
from demesne_rules.realm.land.hexes import hexes_of
from demesne_rules.systems.dominion.confidence.score import Confidence
from demesne_rules.systems.dominion.confidence.succession import meet_the_people
from demesne_rules.systems.dominion.settings import DominionSettings
from demesne_rules.systems.dominion.tables import HIGHEST_SCORE
from demesne_rules.systems.dominion.vassals.lordship import Government


class RulerOverthrown(DomainFact):
    """For everyone."""

    ruler: str


def overthrow_turbulent_rulers(game: Game) -> None:
    """Only a change of ruler lifts the Turbulent band's cap, and no caretaker can order one."""
    if not game.one(DominionSettings).unruled_recover:
        return
    for domain in game.all(Domain):
        capped = game.get(Confidence, domain.id).ceiling < HIGHEST_SCORE
        if capped and not domain.players and hexes_of(game, domain.id):
            _overthrow(game, domain)


def _overthrow(game: Game, domain: Domain) -> None:
    fallen = ruler_name(game, domain.id)
    game.tell(EVERYONE, RulerOverthrown(domain.id, fallen))
    game.log(domain.id, f"{capital(fallen)} is overthrown.")
    pass_the_seat(game, domain.id, outgoing(game, domain.id), seat_of(game, domain.id).heir)
    meet_the_people(game, domain.id, game.get(Government, domain.id).alignment, None)
