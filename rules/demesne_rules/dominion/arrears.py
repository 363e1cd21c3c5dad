"""Dues and wages that went unpaid."""

from collections.abc import Iterator

from pydantic import PositiveInt

from demesne_rules.core.audience import Audience, DomainId, court
from demesne_rules.core.domains import Domain, name_of, other_domain
from demesne_rules.core.game import Game
from demesne_rules.core.ledger import Change
from demesne_rules.core.model import Entity
from demesne_rules.core.money import gp
from demesne_rules.core.orders import RulerOrder
from demesne_rules.core.refusal import Refusal
from demesne_rules.core.reports import Line, Report
from demesne_rules.core.rulers.payments import Paid
from demesne_rules.core.world import World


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


def count_against_arrears(game: Game, signal: Paid) -> None:
    move_arrears(game, signal.payer, signal.payee, -signal.amount, "A payment")


def arrears_lines(view: World, domain: DomainId) -> Iterator[Line]:
    for debt in view.where(Arrears, "debtor", domain):
        label = f"Owed to {name_of(view, debt.creditor)}" if debt.creditor else "Wages owed"
        yield Line(label, gp(debt.amount))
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
