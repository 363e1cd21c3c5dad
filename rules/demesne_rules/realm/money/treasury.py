"""A domain's two purses: coin, and work owed in kind."""

from pydantic import NonNegativeInt

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.model import CourtEntity
from demesne_rules.engine.money import gp
from demesne_rules.engine.refusal import Refusal, WayOut
from demesne_rules.engine.world import World


class Treasury(CourtEntity, tag="treasury"):
    cash: NonNegativeInt = 0
    reserved: NonNegativeInt = 0
    """The part of the cash that optional spending may not touch this month."""
    services: NonNegativeInt = 0
    back_pay: NonNegativeInt = 0
    """This month's peacetime wages of troops since dismissed, which fall due at its end."""

    @property
    def spendable(self) -> int:
        return max(0, self.cash - self.reserved)


def move_cash(game: Game, domain: DomainId, amount: int, why: str, working: str = "") -> Change:
    """Add or take coin, reserved or not. The caller sees to it that there is enough."""
    treasury = game.get(Treasury, domain)
    game.put(treasury.with_(cash=treasury.cash + amount))
    return game.record(domain, "treasury", treasury.cash, treasury.cash + amount, why, working)


def move_services(game: Game, domain: DomainId, amount: int, why: str, working: str = "") -> Change:
    treasury = game.get(Treasury, domain)
    game.put(treasury.with_(services=treasury.services + amount))
    before = treasury.services
    return game.record(domain, "services", before, before + amount, why, working)


def can_afford_in_kind(world: World, domain: DomainId, cost: int) -> bool:
    treasury = world.get(Treasury, domain)
    return cost <= treasury.services + treasury.spendable


class TooDear(Refusal):
    """With the price apart, for a list that has no room for the whole cause."""

    def __init__(self, cause: str, cost: int = 0, way_out: WayOut | None = None) -> None:
        super().__init__(cause, way_out)
        self.cost = cost


def check_means(world: World, domain: DomainId, cost: int, what: str, services: int = 0) -> None:
    """`services` is the part that is paid in kind."""
    treasury = world.get(Treasury, domain)
    if cost - services > treasury.spendable:
        means = gp(services + treasury.spendable)
        if services:
            means += f" ({gp(services)} in services, {gp(treasury.spendable)} in cash)"
        kept = treasury.cash - treasury.spendable
        cause = f"{what} costs {gp(cost)} and you can spend {means}."
        if kept:
            cause += f" The other {gp(kept)} in the treasury is tied up until next month."
        raise TooDear(cause, cost)


def spend(
    game: Game, domain: DomainId, cost: int, what: str, working: str = "", *, in_kind: bool = False
) -> list[Change]:
    """Pay for something optional, or refuse. With `in_kind`, services pay before cash does."""
    services = min(cost, game.get(Treasury, domain).services) if in_kind else 0
    check_means(game, domain, cost, what, services)
    paid = (
        move_services(game, domain, -services, what, working),
        move_cash(game, domain, services - cost, what, working),
    )
    return [change for change in paid if change.amount]
