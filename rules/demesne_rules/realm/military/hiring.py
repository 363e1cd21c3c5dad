"""Taking troops into pay."""

from demesne_rules.engine.audience import court
from demesne_rules.engine.calendar import MONTH
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.money import gp
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import Count, Keyword, Name
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.military.forces import (
    Arm,
    Force,
    Unit,
    at_home,
    check_room_for_a_force,
    combined,
    makeup_of,
    one_force,
    raise_force,
    reform,
)
from demesne_rules.realm.military.tables import TroopTables, monthly_wage
from demesne_rules.realm.military.wages import wages_of
from demesne_rules.realm.money.treasury import spend


class TroopsHired(DomainFact):
    unit: Unit
    force: Force
    wages: int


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
        if self.into is None:
            check_room_for_a_force(game, domain.id)
            name = self.name or ("Baggage train" if bought else "Free company")
            force = raise_force(game, domain.id, name, unit, why="Hired")
        else:
            force = one_force(game, domain.id, self.into)
            if not at_home(game, force):
                raise Refusal(f"{force.name} is away. Hirelings join a force only on your land.")
            force = reform(game, force.with_(units=combined((*force.units, unit))), "Hired", hired)

        wagons = game.tables(TroopTables).wagon_price * self.count
        price = wagons if bought else monthly_wage(game, [unit])
        working = f"{self.count:,} × {gp(price // self.count)}"
        paid = spend(game, domain.id, price, f"Hiring {hired}", working)
        wages = wages_of(game, domain.id, [unit])
        fact = TroopsHired(domain.id, unit, force, wages, place=force.hex, changes=paid)
        game.tell(court(domain.id), fact)
        return f"{domain.name} hired {hired} for {gp(price)}."
