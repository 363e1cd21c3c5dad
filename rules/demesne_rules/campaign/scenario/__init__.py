"""Scenarios, from which a campaign or a simulation starts."""

from demesne_rules.campaign.scenario.domains import DomainEntry, ForceEntry, WorkEntry, entries_for
from demesne_rules.campaign.scenario.model import (
    Scenario,
    bundled_scenarios,
    new_scenario,
    read_scenario,
)
from demesne_rules.campaign.scenario.orders import OrderEntry, scenario_orders

__all__ = [
    "DomainEntry",
    "ForceEntry",
    "OrderEntry",
    "Scenario",
    "WorkEntry",
    "bundled_scenarios",
    "entries_for",
    "new_scenario",
    "read_scenario",
    "scenario_orders",
]
