"""What troops and a steward cost a month."""

from collections import Counter

from demesne_rules.core.audience import DomainId
from demesne_rules.core.calendar import MONTH
from demesne_rules.core.country import Country
from demesne_rules.core.forces import Arm, forces_of
from demesne_rules.core.money import gp
from demesne_rules.core.world import World
from demesne_rules.dominion.lordship import Government
from demesne_rules.dominion.settings import DominionSettings


def _in_pay(world: World, domain: DomainId) -> Counter[Arm]:
    """Every unit whose wages start by the current month's last week."""
    next_month = world.week - world.week % MONTH + MONTH
    paid: Counter[Arm] = Counter()
    for unit in (unit for force in forces_of(world, domain) for unit in force.units):
        if unit.wages_from is not None and unit.wages_from < next_month:
            paid[unit.arm] += unit.count
    return paid


def payroll(world: World, domain: DomainId) -> str:
    wages = world.tables(Country).wages
    return " + ".join(
        f"{n:,} {arm} × {gp(wages[arm])}" for arm, n in _in_pay(world, domain).items()
    )


def troop_wages(world: World, domain: DomainId, at_war: bool) -> int:
    wages = world.tables(Country).wages
    bill = sum(count * wages[arm] for arm, count in _in_pay(world, domain).items())
    return bill * (world.one(DominionSettings).war_wages if at_war else 1)


def steward_wage(world: World, domain: DomainId) -> int:
    settings = world.one(DominionSettings)
    return (
        settings.steward_wage if settings.steward and world.get(Government, domain).steward else 0
    )
