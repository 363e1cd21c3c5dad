"""What a ruler without a player will spend in a month."""

from collections.abc import Callable

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.calendar import MONTH
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import CourtEntity
from demesne_rules.engine.system import Slot
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.tribute import Payment
from demesne_rules.realm.military.forces import Unit
from demesne_rules.realm.military.tables import monthly_wage
from demesne_rules.realm.military.wages import peacetime_wages, wage_rate
from demesne_rules.realm.money.treasury import Treasury
from demesne_rules.realm.npc.moves import Counsel, once
from demesne_rules.realm.npc.tables import RulerTables

COIN_INCOME = Slot[Callable[[World, DomainId], int]]()
"""The coin that a court expects this month, after dues."""


class Spending(CourtEntity, tag="npc.spending"):
    month: int
    spent: int
    promised: int = 0
    """In offers, which would fall through if it were spent before they were answered."""


def spending_this_month(world: World, domain: DomainId) -> Spending:
    spending, month = world.find(Spending, domain), world.week // MONTH
    if spending and spending.month == month:
        return spending
    return Spending(domain=domain, month=month, spent=0)


def note_spending(game: Game, domain: DomainId, coin: int) -> None:
    if coin > 0:
        old = spending_this_month(game, domain)
        game.put(old.with_(spent=old.spent + coin))


def note_promise(game: Game, domain: DomainId, payment: Payment | None) -> None:
    if payment and payment.payer == domain and payment.coin:
        old = spending_this_month(game, domain)
        game.put(old.with_(promised=old.promised + payment.coin))


def coin_income(view: World, domain: DomainId) -> int:
    return sum(coin(view, domain) for coin in view.provided(COIN_INCOME))


@once
def income(counsel: Counsel) -> int:
    return coin_income(counsel.view, counsel.domain.id)


@once
def net_income(counsel: Counsel) -> int:
    view, domain = counsel.view, counsel.domain.id
    return income(counsel) - peacetime_wages(view, domain) * wage_rate(view, domain)


@once
def purse_of(counsel: Counsel) -> int:
    """The month's net income and a share of the treasury, less what is spent or promised."""
    view, domain = counsel.view, counsel.domain.id
    treasury, month = view.get(Treasury, domain), spending_this_month(view, domain)
    percent = view.tables(RulerTables).purse_percent[counsel.temperament]
    allowance = max(0, net_income(counsel)) + (treasury.cash + month.spent) * percent // 100
    return max(0, min(treasury.spendable, allowance - month.spent) - month.promised)


def means(counsel: Counsel) -> int:
    """For what can be paid in services as well as coin."""
    return counsel.purse + counsel.view.get(Treasury, counsel.domain.id).services


def most_hirelings(counsel: Counsel) -> int:
    """The light foot that the purse can hire, and that income and savings can go on paying."""
    view, domain = counsel.view, counsel.domain.id
    savings = view.get(Treasury, domain).cash // view.tables(RulerTables).months_of_wages
    wage = max(1, monthly_wage(view, [Unit(count=1)]))
    kept = (net_income(counsel) + savings) // (wage * wage_rate(view, domain))
    return max(0, min(counsel.purse // wage, kept))
