"""Orders that are given for a domain."""

from abc import abstractmethod

from demesne_rules.engine.game import Game
from demesne_rules.engine.orders import Order
from demesne_rules.realm.domains.domains import Domain, ruled_domain


class RulerOrder(Order):
    """Given for one domain, by one of its players or by a DM."""

    domain: str | None = None

    def carry_out(self, game: Game) -> str:
        domain = ruled_domain(game, game.actor, self.domain)
        game.trail.acted_for = domain.id
        summary = self.rule(game, domain)
        game.log(domain.id, summary)
        return summary

    @abstractmethod
    def rule(self, game: Game, domain: Domain) -> str: ...
