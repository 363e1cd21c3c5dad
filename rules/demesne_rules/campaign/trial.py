"""Trying a scenario, to see what it makes or why it cannot."""

from demesne_rules.campaign.decide import decide
from demesne_rules.campaign.rules import RULES
from demesne_rules.campaign.scenario import Scenario
from demesne_rules.campaign.setup import Begin
from demesne_rules.engine.audience import REFEREE
from demesne_rules.engine.dice import SecretDice
from demesne_rules.engine.world import World


def tried(scenario: Scenario) -> World:
    """The campaign as it would begin, but for its dice. Nothing is kept."""
    order, dice = Begin(scenario=scenario), SecretDice("map")
    return decide(World(rules=RULES), order, REFEREE, dice, worded=False).world
