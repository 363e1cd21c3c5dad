"""What these rules add to wages: war rates, and a steward."""

from demesne_rules.core.audience import DomainId
from demesne_rules.core.troops.wages import peacetime_wages
from demesne_rules.core.world import World
from demesne_rules.dominion.lordship import Government
from demesne_rules.dominion.settings import DominionSettings


def troop_wages(world: World, domain: DomainId, at_war: bool) -> int:
    rate = world.one(DominionSettings).war_wages if at_war else 1
    return rate * peacetime_wages(world, domain)


def steward_wage(world: World, domain: DomainId) -> int:
    settings = world.one(DominionSettings)
    return (
        settings.steward_wage if settings.steward and world.get(Government, domain).steward else 0
    )
