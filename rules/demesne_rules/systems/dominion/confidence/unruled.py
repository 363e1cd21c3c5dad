"""The year's turn in a domain without a player, which nobody else would save from ruin."""

from demesne_rules.engine.audience import EVERYONE
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.hexes import hexes_of
from demesne_rules.systems.dominion.confidence.score import Confidence
from demesne_rules.systems.dominion.confidence.succession import change_ruler
from demesne_rules.systems.dominion.economy.government import needs_steward
from demesne_rules.systems.dominion.settings import DominionSettings
from demesne_rules.systems.dominion.tables import HIGHEST_SCORE
from demesne_rules.systems.dominion.vassals.lordship import Government

NEW_STEWARD = "The new steward"


class RulerOverthrown(DomainFact):
    """For everyone."""


def renew_unruled_domains(game: Game) -> None:
    if not game.one(DominionSettings).unruled_recover:
        return
    for domain in game.all(Domain):
        if not domain.players and hexes_of(game, domain.id):
            _fill_the_stewardship(game, domain)
            # Only a change of ruler lifts the Turbulent band's cap.
            if game.get(Confidence, domain.id).ceiling < HIGHEST_SCORE:
                _overthrow(game, domain)


def _fill_the_stewardship(game: Game, domain: Domain) -> None:
    government = game.get(Government, domain.id)
    if not government.steward and needs_steward(game, domain.id):
        game.put(government.with_(steward=NEW_STEWARD))
        game.log(domain.id, f"{domain.name} took on the steward that it lacked.")


def _overthrow(game: Game, domain: Domain) -> None:
    game.tell(EVERYONE, RulerOverthrown(domain.id))
    game.log(domain.id, f"The ruler of {domain.name} is overthrown.")
    change_ruler(game, domain.id, game.get(Government, domain.id).alignment, None)
