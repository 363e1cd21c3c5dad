"""Resource access: a few months' income from a trade in one region."""

from typing import Self

from pydantic import Field, PositiveInt

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.model import CourtEntity
from demesne_rules.engine.money import Money, gp
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.world import World
from demesne_rules.realm.incidents.effects import Effect
from demesne_rules.realm.land.country import Country
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import (
    PAID_IN_REVOLT,
    Hex,
    Region,
    Resource,
    families_in,
    hexes_of,
    in_revolt,
)
from demesne_rules.realm.military.sieges.sieges import is_besieged
from demesne_rules.realm.money.treasury import move_cash
from demesne_rules.systems.encounters.draw import Draw
from demesne_rules.systems.encounters.tables import EncounterTables


class Lease(CourtEntity, tag="encounters.lease"):
    id: str
    name: str
    hex: HexId
    """It is worked in whichever region has this hex."""
    monthly: int
    payments: PositiveInt
    """Those still to come. They are counted, so it does not matter in which week it began."""

    @property
    def key(self) -> str:
        return self.id


class LeasePaid(DomainFact):
    name: str
    in_revolt: bool


class LeaseEnded(DomainFact):
    """Before its time, since the land was lost."""

    name: str


class LeaseTried(DomainFact):
    lease: Lease
    percent: int


class Access(Effect, tag="encounters.access"):
    in_ledger = False
    name: str
    hex: HexId
    monthly: Money = Field(title="Income a month")
    months: int = Field(ge=1, le=120, title="Months")
    risky: bool = False
    """`monthly` is the best that it can pay. How the trade fares is rolled once it is bought."""

    @classmethod
    def priced(cls, draw: Draw, hex_: Hex, resource: Resource, price: int) -> Self:
        """The resource's usual yield in the hex's region, up to a multiple of the price."""
        game, months = draw.game, draw.tables.lease_months
        families = families_in(game, game.get(Region, hex_.region), draw.domain)
        usual = families * game.tables(Country).resource_yield[resource.kind]
        monthly = min(usual, price * draw.settings.lease_return // months)
        name = f"Trade in {resource.name}"
        return cls(name=name, hex=hex_.id, monthly=monthly, months=months, risky=True)

    @property
    def in_short(self) -> str:
        return f"{'up to ' if self.risky else ''}{gp(self.monthly)} a month"

    def obstacle(self, world: World, domain: DomainId) -> str:
        held = _has_land_in(world, domain, self.hex)
        return "" if held else "the domain no longer has land in that region"

    def apply(self, game: Game, domain: DomainId, why: str) -> list[Change]:
        lease = Lease(
            id=game.new_id(),
            domain=domain,
            name=self.name,
            hex=self.hex,
            monthly=self.monthly,
            payments=self.months,
        )
        if self.risky:
            fortunes = game.tables(EncounterTables).lease_percents
            roll = game.roll(f"d{len(fortunes)}", "encounters.lease", domain)
            percent = fortunes[roll.total - 1]
            lease = lease.with_(monthly=self.monthly * percent // 100)
            game.tell(court(domain), LeaseTried(domain, lease, percent, rolls=[roll]))
        game.put(lease)
        return []


def pay_leases(game: Game) -> None:
    for lease in game.all(Lease):
        game.remove(lease)
        domain, name = lease.domain, lease.name
        if not _has_land_in(game, domain, lease.hex):
            game.tell(court(domain), LeaseEnded(domain, name, place=lease.hex))
            game.log(domain, f"{name} has ended.")
            continue
        if left := lease.payments - 1:
            game.put(lease.with_(payments=left))
        due = lease.monthly
        working = f"{counted(left, 'payment')} to come" if left else "the last payment"
        if halved := in_revolt(game, game.get(Hex, lease.hex)):
            due, working = int(due * PAID_IN_REVOLT), f"half of {gp(due)}; {working}"
        if is_besieged(game, lease.hex):
            due, working = 0, "a besieged hex pays nothing"
        paid = move_cash(game, domain, due, name, working)
        game.tell(court(domain), LeasePaid(domain, name, halved, place=lease.hex, changes=[paid]))
        game.log(domain, f"{name} paid {gp(paid.amount)}.")


def _has_land_in(world: World, domain: DomainId, site: HexId) -> bool:
    """In the site's region. A court's view may have lost sight of the site itself."""
    hex_ = world.find(Hex, site)
    return hex_ is not None and any(own.region == hex_.region for own in hexes_of(world, domain))
