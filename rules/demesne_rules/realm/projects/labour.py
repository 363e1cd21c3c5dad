"""Work in kind for projects: services, or where land pays no income the people's own labour."""

from typing import NamedTuple

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.calendar import MONTH
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.model import CourtEntity
from demesne_rules.engine.money import gp
from demesne_rules.engine.world import World
from demesne_rules.realm.land.country import Country
from demesne_rules.realm.land.hexes import hexes_of, in_revolt, people_in
from demesne_rules.realm.military.forces import levied
from demesne_rules.realm.military.sieges.sieges import is_besieged
from demesne_rules.realm.money.treasury import TooDear, Treasury, check_means, spend
from demesne_rules.realm.projects.tables import WorksTables
from demesne_rules.realm.projects.works import added_percents
from demesne_rules.realm.subjects import Subject


class Labour(CourtEntity, tag="encounters.labour"):
    """It is kept out of the services purse, where more than projects could spend it."""

    month: int
    spent: int


class Payment(NamedTuple):
    in_kind: int
    changes: list[Change]


def gives_labour(world: World) -> bool:
    return world.has_rules_for(Subject.LABOUR) and not world.has_rules_for(Subject.INCOME)


def labour_left(world: World, domain: DomainId) -> int:
    if not gives_labour(world):
        return 0
    return max(0, labour_given(world, domain) - labour_spent(world, domain))


def labour_given(world: World, domain: DomainId) -> int:
    free = (hex_ for hex_ in hexes_of(world, domain) if not is_besieged(world, hex_.id))
    calm = [hex_ for hex_ in free if not in_revolt(world, hex_)]
    mills = added_percents(world, domain)
    harried = people_in([hex_ for hex_ in calm if not hex_.cleared])
    hands = people_in(calm) - levied(world, domain)
    hands += sum(hex_.people * mills.get(hex_.region, 0) for hex_ in calm) // 100
    hands -= int(harried * world.tables(Country).lair_loss)
    return hands * world.tables(WorksTables).labour


def pay_for_project(game: Game, domain: DomainId, cost: int, what: str, coin: int) -> Payment:
    """`coin` is the part of the cost that work in kind cannot pay."""
    treasury, labour = game.get(Treasury, domain), min(cost - coin, labour_left(game, domain))
    check_means(game, domain, coin, f"{what}, in coin alone,")
    services = min(cost - coin - labour, treasury.services)
    if not labour:
        check_means(game, domain, cost, what, services)
    if labour and cost - labour > treasury.spendable:
        raise TooDear(
            f"{what} costs {gp(cost)} and you can spend {gp(labour + treasury.spendable)} "
            f"({gp(labour)} in labour, {gp(treasury.spendable)} in cash). "
            "Your people give more labour next month.",
            cost,
        )
    if labour:
        use_labour(game, domain, labour)
    changes = spend(game, domain, coin, what, "the part that takes coin")
    changes += spend(game, domain, cost - coin - labour, what, in_kind=True)
    return Payment(cost - (treasury.cash - game.get(Treasury, domain).cash), changes)


def labour_spent(world: World, domain: DomainId) -> int:
    labour = world.find(Labour, domain)
    return labour.spent if labour and labour.month == world.week // MONTH else 0


def use_labour(game: Game, domain: DomainId, amount: int) -> None:
    spent = labour_spent(game, domain) + amount
    game.put(Labour(domain=domain, month=game.week // MONTH, spent=spent))
