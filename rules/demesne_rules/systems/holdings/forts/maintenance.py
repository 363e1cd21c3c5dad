"""Exhaustion, and the maintenance that cures it."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from demesne_rules.engine.audience import court
from demesne_rules.engine.calendar import MONTH
from demesne_rules.engine.dice import Roll
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.money import gp
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.world import World
from demesne_rules.realm.books.odds import odds
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.land.hexes import FortKind
from demesne_rules.realm.money.treasury import Treasury, move_cash
from demesne_rules.systems.holdings.forts.forts import Fort, Holding, fort_meant, forts_of
from demesne_rules.systems.holdings.settings import HoldingsSettings, in_copper
from demesne_rules.systems.holdings.tables import HoldingsTables
from demesne_rules.systems.holdings.territory.influence import influence_left


class Repair(NamedTuple):
    fort: Fort
    paid: Change | None
    influence_before: int
    influence_after: int


class Repairs(DomainFact):
    repairs: Sequence[Repair]


class MaintenanceDue(Repairs):
    owed: int


class OverduePaid(Repairs):
    pass


class Maintained(Repairs):
    owed: int
    automatic: bool | None
    """The standing order, if it was set."""


def maintenance_of(world: World, kind: FortKind) -> int:
    """What one Exhaustion costs."""
    tables = world.tables(HoldingsTables)
    return in_copper(world, tables.forts[kind].price) * tables.maintenance_percent // 100


def hazard_chances(world: World, penalty: int) -> dict[str, Fraction]:
    hazard = world.tables(HoldingsTables).hazard
    return {row.id: chance for row, chance in odds(hazard, hazard.dice, -penalty)}


def monthly_maintenance(world: World, kind: FortKind, penalty: int) -> int:
    """On average."""
    spans = Fraction(MONTH, world.one(HoldingsSettings).span_weeks)
    return int(hazard_chances(world, penalty)["exhaustion"] * spans * maintenance_of(world, kind))


def owed_on(world: World, *forts: Fort) -> int:
    return sum(fort.exhaustion * maintenance_of(world, fort.kind) for fort in forts)


def exhaust(game: Game, fort: Fort, *rolls: Roll) -> MaintenanceDue:
    worn = game.put(fort.with_(exhaustion=fort.exhaustion + 1))
    paid = _pay(game, worn) if game.get(Holding, fort.domain).pays_maintenance else None
    repairs, owed = [_repair(game, fort, paid)], owed_on(game, game.get(Fort, fort.hex))
    return MaintenanceDue(
        fort.domain, repairs, owed, place=fort.hex, changes=_paid(repairs), rolls=rolls
    )


def pay_overdue_maintenance(game: Game) -> None:
    """The standing order also pays what the treasury could not meet when it fell due."""
    for domain in sorted({fort.domain for fort in game.all(Fort) if fort.exhaustion}):
        paying = game.get(Holding, domain).pays_maintenance
        if paying and (repairs := _mend(game, forts_of(game, domain))):
            game.tell(court(domain), OverduePaid(domain, repairs, changes=_paid(repairs)))


def _mend(game: Game, forts: Iterable[Fort]) -> list[Repair]:
    return [_repair(game, fort, paid) for fort in forts if (paid := _pay(game, fort))]


def _pay(game: Game, fort: Fort) -> Change | None:
    """Pay off as many as the treasury can. It is not optional, so any cash will do."""
    cost, cash = maintenance_of(game, fort.kind), game.get(Treasury, fort.domain).cash
    # A house rule can make it free.
    if not (cured := min(fort.exhaustion, cash // cost) if cost else fort.exhaustion):
        return None
    game.put(fort.with_(exhaustion=fort.exhaustion - cured))
    working = f"{cured} Exhaustion × {gp(cost)}"
    return move_cash(game, fort.domain, -cured * cost, f"Maintenance of {fort.name}", working)


def _repair(world: World, old: Fort, paid: Change | None) -> Repair:
    new = world.get(Fort, old.hex)
    return Repair(new, paid, influence_left(world, old), influence_left(world, new))


def _paid(repairs: Iterable[Repair]) -> list[Change]:
    return [repair.paid for repair in repairs if repair.paid]


class Maintain(RulerOrder, tag="holdings-maintain"):
    """Pays what is owed on one fort or on all; or sets the standing order to pay at once."""

    fort: str | None = None
    automatic: bool | None = None

    def rule(self, game: Game, domain: Domain) -> str:
        forts = [fort_meant(game, domain, self.fort)] if self.fort else forts_of(game, domain.id)
        worn = [fort for fort in forts if fort.exhaustion]
        repairs = [] if self.automatic is False else _mend(game, worn)
        if self.automatic is not None:
            game.put(game.get(Holding, domain.id).with_(pays_maintenance=self.automatic))
        elif not worn:
            raise Refusal("No maintenance is owed.")
        elif not repairs:
            cost = min(maintenance_of(game, fort.kind) for fort in worn)
            cash = game.get(Treasury, domain.id).cash
            raise Refusal(f"The least repair costs {gp(cost)} and the treasury holds {gp(cash)}.")
        owed = owed_on(game, *forts_of(game, domain.id))
        fact = Maintained(domain.id, repairs, owed, self.automatic, changes=_paid(repairs))
        game.tell(court(domain.id), fact)
        return f"{domain.name} saw to the maintenance of its forts."
