"""Salt tax that is owed: showing it, paying it off and forgiving it."""

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.facts import DomainFact, Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, other_domain
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.money.arrears import Arrears, move_arrears, owed
from demesne_rules.realm.money.payments import Paid


def count_against_arrears(game: Game, signal: Paid) -> None:
    move_arrears(game, signal.payer, signal.payee, -signal.amount, "A payment")


def debts_of(world: World, domain: DomainId) -> list[Arrears]:
    """Those that it owes, and then those that are owed to it."""
    return [*world.where(Arrears, "debtor", domain), *world.where(Arrears, "creditor", domain)]


class DebtForgiven(DomainFact):
    debtor: DomainId
    amount: int


class ForgivenessAsked(Fact):
    forgiven: DebtForgiven


class Forgive(RulerOrder, tag="forgive"):
    debtor: str

    def rule(self, game: Game, domain: Domain) -> str:
        debtor = other_domain(game, domain, self.debtor)
        amount = owed(game, debtor.id, domain.id)
        if not amount:
            raise Refusal(f"{debtor.name} owes you nothing.")
        change = move_arrears(game, debtor.id, domain.id, -amount, "Forgiven")
        forgiven = DebtForgiven(domain.id, debtor.id, amount, changes=[change])
        game.confirm(ForgivenessAsked(forgiven))
        for party in (domain, debtor):
            game.tell(court(party.id), forgiven)
        return f"{domain.name} forgave the arrears of {debtor.name}."
