"""Coin moving into, out of and between treasuries at a ruler's word."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, Field

from demesne_rules.engine.audience import DM, Audience, DomainId, court
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.matters import Request, ask_dm, waiting
from demesne_rules.engine.money import Money, gp
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import Words
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, other_domain
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.money.treasury import move_cash, spend


class Paid(NamedTuple):
    """A signal."""

    payer: DomainId
    payee: DomainId
    amount: int


def _something(copper: int) -> int:
    if not copper:
        raise ValueError("it must be more than nothing")
    return copper


Amount = Annotated[Money, AfterValidator(_something)]


class Deposit(RulerOrder, tag="deposit"):
    amount: Amount
    source: Words = ""

    def rule(self, game: Game, domain: Domain) -> str:
        if any(request.domain == domain.id for request in waiting(game, Depositing)):
            raise Refusal("Your last deposit is still on the DM's desk.")
        ask_dm(game, Depositing(domain=domain.id, amount=self.amount, source=self.source))
        return f"A deposit of {gp(self.amount)} in {domain.name} awaits the DM."


class Depositing(Request, tag="depositing"):
    domain: DomainId
    amount: Money = Field(title="Amount")
    source: str

    @property
    def asker(self) -> Audience:
        return court(self.domain)

    def subject(self, world: World) -> str:
        return f"to deposit {gp(self.amount)}"

    def judge(self, game: Game) -> None:
        raise Refusal("With no DM to vouch for it, no coin comes from outside the game.")

    def approve(self, game: Game) -> None:
        change = move_cash(game, self.domain, self.amount, "Deposit")
        game.tell(self.asker, DepositAccepted(self.domain, self.note, changes=[change]))


class DepositAccepted(DomainFact):
    note: str


class WouldWithdraw(DomainFact):
    pass


class Withdrew(DomainFact):
    amount: int


class Withdraw(RulerOrder, tag="withdraw"):
    amount: Amount

    def rule(self, game: Game, domain: Domain) -> str:
        paid = spend(game, domain.id, self.amount, "The withdrawal")
        game.confirm(WouldWithdraw(domain.id, changes=paid))
        fact = Withdrew(domain.id, self.amount, changes=paid)
        game.tell(court(domain.id), fact)
        if domain.players:
            game.tell(DM, fact)
        return f"The ruler of {domain.name} withdrew {gp(self.amount)}."


class WouldPay(DomainFact):
    payee: DomainId
    amount: int
    note: str


class PaymentMade(DomainFact):
    payee: DomainId
    amount: int
    note: str
    debts: Sequence[Change]
    """What it paid off, which both sides may read."""


class Pay(RulerOrder, tag="pay"):
    to: str
    amount: Amount
    note: Words = ""

    def rule(self, game: Game, domain: Domain) -> str:
        payee = other_domain(game, domain, self.to)
        paid = spend(game, domain.id, self.amount, f"A payment to {payee.name}")
        game.confirm(WouldPay(domain.id, payee.id, self.amount, self.note, changes=paid))
        received = move_cash(game, payee.id, self.amount, f"A payment from {domain.name}")
        debts = game.signal(Paid(domain.id, payee.id, self.amount))
        fact = PaymentMade(
            domain.id, payee.id, self.amount, self.note, debts, changes=[*paid, received]
        )
        game.tell(court(domain.id), fact)
        game.tell(court(payee.id), fact)
        return f"{domain.name} paid {payee.name} {gp(self.amount)}."
