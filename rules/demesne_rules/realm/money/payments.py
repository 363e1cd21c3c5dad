"""Coin moving into, out of and between treasuries at a ruler's word."""

from typing import Annotated, NamedTuple

from pydantic import AfterValidator, Field

from demesne_rules.engine.audience import DM, Audience, DomainId, court
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Request, ask_dm, waiting
from demesne_rules.engine.money import Money, gp
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import Words
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, name_of, other_domain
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

    def present(self, world: World) -> Report:
        title = f"A deposit in {name_of(world, self.domain)}"
        text = self.source or "Its ruler brings coin from their own purse."
        return Report(title, text, [Line("Amount", gp(self.amount))])

    def approve(self, game: Game) -> None:
        line = move_cash(game, self.domain, self.amount, "Deposit").line("spendable at once")
        game.tell(self.asker, Report("Deposit accepted", self.note, [line], tone="good"))


class Withdraw(RulerOrder, tag="withdraw"):
    amount: Amount

    def rule(self, game: Game, domain: Domain) -> str:
        lines = [change.line() for change in spend(game, domain.id, self.amount, "The withdrawal")]
        game.confirm(Report("Withdraw?", "Only the DM can approve putting it back.", lines))
        summary = f"The ruler of {domain.name} withdrew {gp(self.amount)}."
        game.tell(court(domain.id), Report("Withdrawal", summary, lines))
        if domain.players:
            game.tell(DM, Report("Withdrawal", summary))
        return summary


class Pay(RulerOrder, tag="pay"):
    to: str
    amount: Amount
    note: Words = ""

    def rule(self, game: Game, domain: Domain) -> str:
        payee = other_domain(game, domain, self.to)
        paid = spend(game, domain.id, self.amount, f"A payment to {payee.name}")
        lines = [change.line() for change in paid]
        game.confirm(Report(f"Pay {payee.name} {gp(self.amount)}?", self.note, lines))
        received = move_cash(game, payee.id, self.amount, f"A payment from {domain.name}")
        debts = [change.line() for change in game.signal(Paid(domain.id, payee.id, self.amount))]
        title = f"{domain.name} pays {payee.name} {gp(self.amount)}"
        game.tell(court(domain.id), Report(title, self.note, [*lines, *debts]))
        game.tell(court(payee.id), Report(title, self.note, [received.line(), *debts], tone="good"))
        return f"{domain.name} paid {payee.name} {gp(self.amount)}."
