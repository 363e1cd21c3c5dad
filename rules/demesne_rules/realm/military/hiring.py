"""Taking troops into pay."""

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.calendar import MONTH
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.money import gp
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import Count, Keyword, Name
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, Estate
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.land.hexes import people_in
from demesne_rules.realm.military.forces import (
    Arm,
    Force,
    Muster,
    Unit,
    at_home,
    check_room_for_a_force,
    combined,
    free_name,
    makeup_of,
    one_force,
    raise_force,
    reform,
)
from demesne_rules.realm.military.levies import mustering_ground, take_the_field
from demesne_rules.realm.military.sieges.plunder import loyal_land
from demesne_rules.realm.military.tables import TroopTables, monthly_wage
from demesne_rules.realm.military.wages import wages_of
from demesne_rules.realm.money.treasury import spend


class TroopsHired(DomainFact):
    unit: Unit
    body: Force | Muster
    """A muster, until they arrive."""
    joins: str | None
    wages: int
    room: int
    """How many more can be hired this month."""


def hiring_limit(world: World, domain: DomainId) -> int:
    hiring = world.tables(TroopTables).hiring
    return max(hiring.at_least, people_in(loyal_land(world, domain)) // hiring.people_for_one)


def hired_this_month(world: World, domain: DomainId) -> int:
    estate = world.get(Estate, domain)
    return estate.hired if estate.hired_in == world.week // MONTH else 0


def hiring_room(world: World, domain: DomainId) -> int:
    return max(0, hiring_limit(world, domain) - hired_this_month(world, domain))


def count_as_hired(game: Game, domain: DomainId, total: int) -> None:
    game.put(game.get(Estate, domain).with_(hired=total, hired_in=game.week // MONTH))


class Hire(RulerOrder, tag="hire"):
    count: Count
    arm: Keyword[Arm] = Arm.LIGHT_FOOT
    name: Name | None = None
    into: str | None = None

    def rule(self, game: Game, domain: Domain) -> str:
        if not self.count:
            raise Refusal("Say how many to hire: at least 1.")
        if self.name is not None and self.into is not None:
            raise Refusal("Give a name for a new force, or a force to join, but not both.")
        bought = self.arm is Arm.WAGONS
        # The price is this month's wage, so the monthly ones start with the next.
        unit = Unit(
            arm=self.arm, count=self.count, wages_from=None if bought else game.week + MONTH
        )
        hired = makeup_of([unit])
        host = None if self.into is None else one_force(game, domain.id, self.into)
        if host and not at_home(game, host):
            raise Refusal(f"{host.name} is away. Hirelings join a force only on your land.")
        if not (host and bought):
            check_room_for_a_force(game, domain.id)
        body: Force | Muster
        if not bought:
            body = self._send_for(game, domain.id, unit, host)
        elif host:
            body = reform(game, host.with_(units=combined((*host.units, unit))), "Hired", hired)
        else:
            body = raise_force(game, domain.id, self.name or "Baggage train", unit, why="Hired")

        wagons = game.tables(TroopTables).wagon_price * self.count
        price = wagons if bought else monthly_wage(game, [unit])
        working = f"{self.count:,} × {gp(price // self.count)}"
        paid = spend(game, domain.id, price, f"Hiring {hired}", working)
        wages = wages_of(game, domain.id, [unit])
        joins, room = host.name if host else None, hiring_room(game, domain.id)
        fact = TroopsHired(domain.id, unit, body, joins, wages, room, place=body.hex, changes=paid)
        game.tell(court(domain.id), fact)
        return f"{domain.name} hired {hired} for {gp(price)}."

    def _send_for(
        self, game: Game, domain: DomainId, unit: Unit, host: Force | None
    ) -> Force | Muster:
        if unit.count > (room := hiring_room(game, domain)):
            limit = f"Your domain can find {hiring_limit(game, domain):,} hirelings in a month"
            raise Refusal(f"{limit}, and {room:,} are left in this one.")
        count_as_hired(game, domain, hired_this_month(game, domain) + unit.count)
        muster = Muster(
            id=game.new_id(),
            domain=domain,
            name=free_name(game, domain, self.name or "Free company"),
            hex=host.hex if host else mustering_ground(game, domain),
            units=(unit,),
            due=game.week + game.tables(TroopTables).hiring.weeks,
            into=host.id if host else None,
        )
        game.put(muster)
        return muster if muster.due > game.week else take_the_field(game, muster)
