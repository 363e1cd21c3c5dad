"""The figure of a debt."""

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.money import MONEY_LIMIT
from demesne_rules.engine.world import World
from demesne_rules.realm.books.dials import RULING, Dial, Fix
from demesne_rules.realm.money.arrears import move_arrears, owed
from demesne_rules.realm.views.figures.figure import Figure


def debt_figure(
    world: World, name: str, rule: str, debtor: DomainId, creditor: DomainId | None, ledger: str
) -> Figure:
    def turn(game: Game, fix: Fix) -> None:
        # The line goes in the debtor's ledger, and a reason is for the court that was told it.
        move_arrears(game, debtor, creditor, fix.by, RULING, fix.reason if ledger else "")

    amount, dial = owed(world, debtor, creditor), Dial(turn, 0, MONEY_LIMIT)
    return Figure(
        name,
        amount,
        rule,
        money=True,
        ledger=ledger,
        dial=dial,
        on_sheet=amount > 0,
        minor=not amount,
    )
