"""What to type instead, when an order about the whole campaign is refused."""

from demesne_rules.engine.refusal import WayOut

ATTACH_THE_MAP = WayOut(
    "/campaign import", "List the hexes in the scenario, or attach the map itself to {}."
)
CHANGE_A_SETTING = WayOut("/campaign settings", "change it with {}")
