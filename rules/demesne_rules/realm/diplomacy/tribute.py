"""Coin that an agreement moves: a sum at its sealing, and tribute each month after."""

from pydantic import Field, NonNegativeInt

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.model import Frozen
from demesne_rules.engine.money import Money
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.parties import tell_parties
from demesne_rules.realm.diplomacy.treaties import Sides, Treaty, treaties_between
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.money.treasury import Treasury, move_cash

USUAL_MONTHS, MOST_MONTHS = 12, 120


class Payment(Frozen):
    payer: DomainId
    payee: DomainId
    coin: NonNegativeInt = 0
    """At sealing."""
    monthly: NonNegativeInt = 0
    months: NonNegativeInt = 0

    @property
    def total(self) -> int:
        return self.coin + self.monthly * self.months


class PaymentTerms(Frozen):
    """The options of an order whose offer can carry a payment."""

    coin: Money = 0
    tribute: Money = 0
    months: int | None = Field(None, ge=1, le=MOST_MONTHS)
    they_pay: bool = False

    def payment(self, own: DomainId, other: DomainId) -> Payment | None:
        if self.months and not self.tribute:
            raise Refusal("Say how much tribute is paid in each of those months.")
        if not (self.coin or self.tribute):
            if self.they_pay:
                raise Refusal("Say what they are to pay: coin, tribute or both.")
            return None
        payer, payee = (other, own) if self.they_pay else (own, other)
        months = (self.months or USUAL_MONTHS) if self.tribute else 0
        return Payment(
            payer=payer, payee=payee, coin=self.coin, monthly=self.tribute, months=months
        )


class Tribute(Treaty, tag="tribute"):
    payer: DomainId
    payee: DomainId
    basis: str
    """What it was agreed with, as “peace” or “marriage”."""
    monthly: NonNegativeInt
    months: NonNegativeInt
    """Those still to fall due."""
    overdue: NonNegativeInt = 0

    @property
    def sides(self) -> Sides:
        return self.payer, self.payee

    @property
    def key(self) -> str:
        return f"{self.payer}\n{self.payee}\n{self.basis}"

    @property
    def name(self) -> str:
        return "tribute"

    @property
    def due(self) -> int:
        """At the next month's end."""
        return self.overdue + (self.monthly if self.months else 0)

    def is_part_of_a_pact(self, world: World) -> bool:
        others = (each for each in treaties_between(world, *self.sides) if each.name != self.name)
        return any(each.name == self.basis for each in others)


class PaymentSealed(Fact):
    payment: Payment


class SumNotPaid(Fact):
    """The agreement has fallen through."""

    payment: Payment


class TributePaid(Fact):
    tribute: Tribute
    """As it stands afterwards."""
    amount: int


def tributes_between(world: World, one: DomainId, other: DomainId) -> list[Tribute]:
    return [each for each in treaties_between(world, one, other) if isinstance(each, Tribute)]


def falls_through(game: Game, payment: Payment | None) -> bool:
    """Whether the sum at sealing cannot be paid. If so, both sides are told."""
    if payment is None or payment.coin <= game.get(Treasury, payment.payer).spendable:
        return False
    tell_parties(game, (payment.payer, payment.payee), SumNotPaid(payment))
    return True


def seal_payment(game: Game, payment: Payment | None, basis: str) -> None:
    if payment is None:
        return
    payer, payee = sides = payment.payer, payment.payee
    changes = _hand_over(game, sides, payment.coin, "The agreed sum")
    if payment.monthly:
        terms = {"monthly": payment.monthly, "months": payment.months}
        game.put(Tribute(payer=payer, payee=payee, basis=basis, **terms))
    tell_parties(game, sides, PaymentSealed(payment, changes=changes))


def end_tribute(game: Game, sides: Sides, basis: str) -> None:
    for tribute in tributes_between(game, *sides):
        if tribute.basis == basis:
            game.remove(tribute)


def pay_tribute(game: Game) -> None:
    """After the month's income and wages, so that a purse emptied the day before is no excuse."""
    for tribute in game.all(Tribute):
        # A forecast cannot see the other side's treasury, and expects it to pay.
        purse = game.find(Treasury, tribute.payer)
        amount = min(tribute.due, purse.cash) if purse else tribute.due
        left = tribute.with_(months=max(0, tribute.months - 1), overdue=tribute.due - amount)
        game.set(Tribute, left.key, left if left.due else None)
        working = f"{counted(left.months, 'month')} to go"
        changes = _hand_over(game, tribute.sides, amount, "Tribute", working)
        tell_parties(game, tribute.sides, TributePaid(left, amount, changes=changes))


def _hand_over(game: Game, sides: Sides, amount: int, why: str, working: str = "") -> list[Change]:
    payer, payee = sides
    entries = (
        (payer, -amount, f"{why} to {name_of(game, payee)}"),
        (payee, amount, f"{why} from {name_of(game, payer)}"),
    )
    return [
        move_cash(game, domain, coin, cause, working)
        for domain, coin, cause in entries
        if coin and game.find(Treasury, domain)
    ]
