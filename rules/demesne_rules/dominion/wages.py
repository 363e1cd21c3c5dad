"""What troops and a steward cost a month."""

from demesne_rules.core.audience import DomainId
from demesne_rules.core.calendar import MONTH
from demesne_rules.core.country import Country
from demesne_rules.core.forces import forces_of
from demesne_rules.core.world import World
from demesne_rules.dominion.lordship import Government
from demesne_rules.dominion.settings import DominionSettings


def troop_wages(world: World, domain: DomainId, at_war: bool) -> int:
    """For every unit whose wages start by the current month's last week."""
    wages = world.tables(Country).wages
    next_month = world.week - world.week % MONTH + MONTH
    bill = sum(
        unit.count * wages[unit.arm]
        for force in forces_of(world, domain)
        for unit in force.units
        if unit.wages_from is not None and unit.wages_from < next_month
    )
    return bill * (world.one(DominionSettings).war_wages if at_war else 1)


def steward_wage(world: World, domain: DomainId) -> int:
    settings = world.one(DominionSettings)
    return (
        settings.steward_wage if settings.steward and world.get(Government, domain).steward else 0
    )
