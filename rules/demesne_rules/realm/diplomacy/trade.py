"""The one record of who trades with whom, whichever system made the agreement."""

from demesne_rules.engine.audience import Audience, DomainId, court
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import Entity
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Estate, name_of


class Agreement(Entity, tag="trade-agreement"):
    parties: tuple[DomainId, DomainId]
    by_pact: bool = False
    """It stands for a sealed pact, and ends with that."""

    @property
    def key(self) -> str:
        return "\n".join(sorted(self.parties))

    def known_to(self, viewer: Audience) -> bool:
        return viewer in map(court, self.parties)


def agreement_of(world: World, one: DomainId, other: DomainId) -> Agreement | None:
    return world.find(Agreement, Agreement(parties=(one, other)).key)


def trading_partners(world: World, domain: DomainId) -> list[DomainId]:
    pairs = (each.parties for each in world.all(Agreement) if domain in each.parties)
    return [party for pair in pairs for party in pair if party != domain]


def open_trade(game: Game, one: DomainId, other: DomainId, *, by_pact: bool = False) -> None:
    if agreement_of(game, one, other) is None:
        _move_routes(game, one, other, 1)
    game.put(Agreement(parties=(one, other), by_pact=by_pact))


def close_trade(game: Game, one: DomainId, other: DomainId) -> None:
    if agreement := agreement_of(game, one, other):
        game.remove(agreement)
        _move_routes(game, one, other, -1)


def _move_routes(game: Game, one: DomainId, other: DomainId, routes: int) -> None:
    for domain, partner in ((one, other), (other, one)):
        old = game.get(Estate, domain)
        new = game.put(old.with_(trade_routes=max(0, old.trade_routes + routes)))
        why = f"Trade agreement with {name_of(game, partner)}"
        game.record(domain, "trade routes", old.trade_routes, new.trade_routes, why)
