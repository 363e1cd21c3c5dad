"""What these rules add to wages: war rates, and a steward."""

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.world import World
from demesne_rules.realm.military.wages import peacetime_wages
from demesne_rules.systems.dominion.settings import DominionSettings
from demesne_rules.systems.dominion.vassals.lordship import Government


def troop_wages(world: World, domain: DomainId, at_war: bool) -> int:
    rate = world.one(DominionSettings).war_wages if at_war else 1
    return rate * peacetime_wages(world, domain)


def steward_wage(world: World, domain: DomainId) -> int:
    settings = world.one(DominionSettings)
    return (
        settings.steward_wage if settings.steward and world.get(Government, domain).steward else 0
    )
