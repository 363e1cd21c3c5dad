"""Salt tax that is owed: showing it, paying it off and forgiving it."""

from collections.abc import Iterator

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.game import Game
from demesne_rules.engine.money import gp
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, name_of, other_domain
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.money.arrears import Arrears, move_arrears, owed
from demesne_rules.realm.money.payments import Paid


def count_against_arrears(game: Game, signal: Paid) -> None:
    move_arrears(game, signal.payer, signal.payee, -signal.amount, "A payment")


def arrears_lines(view: World, domain: DomainId) -> Iterator[Line]:
    for debt in view.where(Arrears, "debtor", domain):
        if debt.creditor:
            yield Line(f"Owed to {name_of(view, debt.creditor)}", gp(debt.amount))
    for debt in view.where(Arrears, "creditor", domain):
        yield Line(f"Owed by {name_of(view, debt.debtor)}", gp(debt.amount))


class Forgive(RulerOrder, tag="forgive"):
    debtor: str

    def rule(self, game: Game, domain: Domain) -> str:
        debtor = other_domain(game, domain, self.debtor)
        amount = owed(game, debtor.id, domain.id)
        if not amount:
            raise Refusal(f"{debtor.name} owes you nothing.")
        game.confirm(Report(f"Forgive {debtor.name} its arrears of {gp(amount)}?"))
        line = move_arrears(game, debtor.id, domain.id, -amount, "Forgiven").line()
        summary = f"{domain.name} forgave the arrears of {debtor.name}."
        for party in (domain, debtor):
            game.tell(court(party.id), Report("A debt forgiven", summary, [line]))
        return summary
