"""Dues and wages that went unpaid."""

from pydantic import PositiveInt

from demesne_rules.engine.audience import Audience, DomainId, court
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.model import Entity
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import name_of


class Arrears(Entity, tag="dominion.arrears"):
    debtor: DomainId
    creditor: DomainId | None
    """None for the debtor's own troops and steward."""
    amount: PositiveInt

    @property
    def key(self) -> str:
        return _key(self.debtor, self.creditor)

    def known_to(self, viewer: Audience) -> bool:
        return any(party and viewer == court(party) for party in (self.debtor, self.creditor))


def _key(debtor: DomainId, creditor: DomainId | None) -> str:
    return f"{debtor}\n{creditor or ''}"


def owed(world: World, debtor: DomainId, creditor: DomainId | None) -> int:
    arrears = world.find(Arrears, _key(debtor, creditor))
    return arrears.amount if arrears else 0


def move_arrears(
    game: Game,
    debtor: DomainId,
    creditor: DomainId | None,
    amount: int,
    why: str,
    working: str = "",
) -> Change:
    before = owed(game, debtor, creditor)
    after = max(0, before + amount)
    arrears = Arrears(debtor=debtor, creditor=creditor, amount=after) if after else None
    game.set(Arrears, _key(debtor, creditor), arrears)
    return game.record(debtor, arrears_figure(game, creditor), before, after, why, working)


def arrears_figure(world: World, creditor: DomainId | None) -> str:
    return f"arrears to {name_of(world, creditor)}" if creditor else "arrears of wages"
