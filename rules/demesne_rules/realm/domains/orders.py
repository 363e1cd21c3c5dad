"""Orders that are given for a domain."""

from abc import abstractmethod
from collections.abc import Callable
from typing import ClassVar

from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.orders import Order
from demesne_rules.engine.system import Slot
from demesne_rules.realm.domains.domains import Domain, ruled_domain, still_standing

HARMS = Slot[Callable[[Change], bool]]()
"""Whether a ledger line is one that no ruler's order may write in their own books unasked."""


class RulerOrder(Order):
    """Given for one domain, by one of its players or by a DM."""

    warned_at_the_door: ClassVar[bool] = True
    """Whether it gets a general warning where it gives none itself, and harms or only pays."""

    domain: str | None = None

    def carry_out(self, game: Game) -> str:
        domain = still_standing(ruled_domain(game, game.actor, self.domain))
        game.trail.acted_for = domain.id
        summary = self.rule(game, domain)
        game.log(domain.id, summary)
        return summary

    @abstractmethod
    def rule(self, game: Game, domain: Domain) -> str: ...
