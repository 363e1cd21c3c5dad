"""The one record of who trades with whom, whichever system made the agreement."""

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.treaties import Sides, Treaty, pair
from demesne_rules.realm.diplomacy.war_and_peace import end_treaty
from demesne_rules.realm.domains.domains import Estate, name_of


class Agreement(Treaty, tag="trade-agreement"):
    parties: Sides
    by_pact: bool = False
    """It stands for a sealed pact, and ends with that."""

    @property
    def key(self) -> str:
        return pair(*self.parties)

    @property
    def sides(self) -> Sides:
        return self.parties

    @property
    def name(self) -> str:
        return "trade agreement"

    def after_ending(self, game: Game) -> None:
        _move_routes(game, *self.parties, -1)


def agreement_of(world: World, one: DomainId, other: DomainId) -> Agreement | None:
    return world.find(Agreement, pair(one, other))


def trading_partners(world: World, domain: DomainId) -> list[DomainId]:
    return [each.partner_of(domain) for each in world.all(Agreement) if domain in each.parties]


def open_trade(
    game: Game, one: DomainId, other: DomainId, *, by_pact: bool = False
) -> list[Change]:
    changes = [] if agreement_of(game, one, other) else _move_routes(game, one, other, 1)
    game.put(Agreement(parties=(one, other), by_pact=by_pact))
    return changes


def close_trade(game: Game, one: DomainId, other: DomainId) -> list[Change]:
    agreement = agreement_of(game, one, other)
    return end_treaty(game, agreement) if agreement else []


def _move_routes(game: Game, one: DomainId, other: DomainId, routes: int) -> list[Change]:
    changes = []
    for domain, partner in ((one, other), (other, one)):
        # A rehearsal holds only its own court's books.
        if (old := game.find(Estate, domain)) is None:
            continue
        new = game.put(old.with_(trade_routes=max(0, old.trade_routes + routes)))
        why = f"Trade agreement with {name_of(game, partner)}"
        changes.append(game.record(domain, "trade routes", old.trade_routes, new.trade_routes, why))
    return changes
