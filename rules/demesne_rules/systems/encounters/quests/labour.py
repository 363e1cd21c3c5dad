"""Work in kind for projects: dominion's services, or without dominion the people's own labour."""

from typing import NamedTuple

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.calendar import MONTH
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import CourtEntity
from demesne_rules.engine.money import gold, gp
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Line
from demesne_rules.engine.world import World
from demesne_rules.realm.land.hexes import hexes_of, in_revolt, people_in
from demesne_rules.realm.military.forces import levied
from demesne_rules.realm.money.treasury import Treasury, move_services, spend
from demesne_rules.systems.encounters.tables import EncounterTables


class Labour(CourtEntity, tag="encounters.labour"):
    """It is kept out of the services purse, where more than projects could spend it."""

    month: int
    spent: int


class Payment(NamedTuple):
    in_kind: int
    lines: list[Line]


def labour_left(world: World, domain: DomainId) -> int:
    if world.plays("dominion"):
        return 0
    return max(0, labour_given(world, domain) - labour_spent(world, domain))


def labour_given(world: World, domain: DomainId) -> int:
    calm = [hex_ for hex_ in hexes_of(world, domain) if not in_revolt(world, hex_)]
    return (people_in(calm) - levied(world, domain)) * world.tables(EncounterTables).labour


def labour_lines(world: World, domain: DomainId) -> list[Line]:
    if world.plays("dominion"):
        return []
    return [Line("Labour", gp(labour_left(world, domain)), "for projects, until the month ends")]


def pay_for_project(game: Game, domain: DomainId, cost: int, what: str) -> Payment:
    treasury, labour = game.get(Treasury, domain), min(cost, labour_left(game, domain))
    if labour and cost - labour > treasury.spendable:
        raise Refusal(
            f"{what} costs {gp(cost)} and you can spend {gp(labour + treasury.spendable)} "
            f"({gp(labour)} in labour, {gp(treasury.spendable)} in cash). "
            "Your people give more labour next month."
        )
    lines = [_use_labour(game, domain, labour)] if labour else []
    lines += [change.line() for change in spend(game, domain, cost - labour, what, in_kind=True)]
    return Payment(cost - (treasury.cash - game.get(Treasury, domain).cash), lines)


def return_in_kind(game: Game, domain: DomainId, amount: int, why: str) -> Line:
    if game.plays("dominion"):
        return move_services(game, domain, amount, why).line()
    return _use_labour(game, domain, -amount)


def labour_spent(world: World, domain: DomainId) -> int:
    labour = world.find(Labour, domain)
    return labour.spent if labour and labour.month == world.week // MONTH else 0


def _use_labour(game: Game, domain: DomainId, amount: int) -> Line:
    before = labour_left(game, domain)
    game.put(
        Labour(domain=domain, month=game.week // MONTH, spent=labour_spent(game, domain) + amount)
    )
    return Line("Labour", f"{gold(before)} → {gp(labour_left(game, domain))}")
