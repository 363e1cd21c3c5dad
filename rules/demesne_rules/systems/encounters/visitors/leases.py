"""Resource access: a few months' income from a trade in one region."""

from typing import Self

from pydantic import Field, PositiveInt

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import CourtEntity
from demesne_rules.engine.money import Money, gp
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.world import World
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
from demesne_rules.realm.money.treasury import move_cash
from demesne_rules.systems.encounters.draw import Draw
from demesne_rules.systems.encounters.news import announce
from demesne_rules.systems.encounters.visitors.boons import Boon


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

    def line(self) -> Line:
        to_come = f"{counted(self.payments, 'payment')} to come"
        return Line(self.name, f"{gp(self.monthly)} a month", to_come)


class Access(Boon, tag="encounters.access"):
    name: str
    hex: HexId
    monthly: Money = Field(title="Income a month")
    months: int = Field(ge=1, le=120, title="Months")

    @classmethod
    def priced(cls, draw: Draw, hex_: Hex, resource: Resource, price: int) -> Self:
        """The resource's usual yield in the hex's region, up to a multiple of the price."""
        game, months = draw.game, draw.tables.lease_months
        families = families_in(game, game.get(Region, hex_.region), draw.domain)
        usual = families * game.tables(Country).resource_yield[resource.kind]
        monthly = min(usual, price * draw.settings.lease_return // months)
        name = f"Trade in {resource.name}"
        return cls(name=name, hex=hex_.id, monthly=monthly, months=months)

    def offer(self) -> Line:
        whole = f"{gp(self.monthly * self.months)} over {counted(self.months, 'month')}"
        return Line(self.name, f"{gp(self.monthly)} a month", whole)

    def obstacle(self, world: World, domain: DomainId) -> str:
        held = _has_land_in(world, domain, self.hex)
        return "" if held else "the domain no longer has land in that region"

    def grant(self, game: Game, domain: DomainId, why: str) -> list[Line]:
        lease = Lease(
            id=game.new_id(),
            domain=domain,
            name=self.name,
            hex=self.hex,
            monthly=self.monthly,
            payments=self.months,
        )
        return [game.put(lease).line()]


def pay_leases(game: Game) -> None:
    for lease in game.all(Lease):
        game.remove(lease)
        if not _has_land_in(game, lease.domain, lease.hex):
            text = "The land on which it was worked is no longer yours."
            announce(game, lease.domain, Report(f"{lease.name} has ended", text, tone="bad"))
            continue
        if left := lease.payments - 1:
            game.put(lease.with_(payments=left))
        outlook = f"{counted(left, 'payment')} to come" if left else "the last payment"
        if in_revolt(game, game.get(Hex, lease.hex)):
            text = "The land on which it is worked is in revolt."
            working = f"half of {gp(lease.monthly)}; {outlook}"
            half = int(lease.monthly * PAID_IN_REVOLT)
            paid = move_cash(game, lease.domain, half, lease.name, working)
            report = Report(lease.name, text, [paid.line(working)], tone="bad")
        else:
            paid = move_cash(game, lease.domain, lease.monthly, lease.name, outlook)
            report = Report(lease.name, lines=[paid.line(outlook)], tone="good")
        announce(game, lease.domain, report)


def _has_land_in(world: World, domain: DomainId, site: HexId) -> bool:
    """In the site's region. A court's view may have lost sight of the site itself."""
    hex_ = world.find(Hex, site)
    return hex_ is not None and any(own.region == hex_.region for own in hexes_of(world, domain))
