"""What to type instead, when a change to the map is refused."""

from demesne_rules.engine.refusal import WayOut

FOUND_A_DOMAIN = WayOut(
    "/domain found", "To make a new one, name it in a file's domain column, or use {}."
)
ADD_LAND = WayOut("/domain found", "A player can type {}, or the DM /campaign import.")
MOVE_THE_HEX = WayOut("/dm hex", "Move it with {} first.")
HIDE_THE_HEX = WayOut("/dm hex", "{} can hide a hex instead.")
SET_THE_SCALE = WayOut("/campaign settings", "Set campaign.hex_miles with {} first.")
