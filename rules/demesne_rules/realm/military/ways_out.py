"""What to type when an order about troops is refused."""

from demesne_rules.engine.refusal import WayOut

HIRE = WayOut("/force hire", "Raise troops with {}.")
MERGE = WayOut("/force merge", "Join two with {}.")
BRING_TOGETHER = WayOut("/force move", "Bring them together with {}.")
SEND_HOME = WayOut("/force disband", "Send some home with {}, or hire troops instead.")
RECRUIT = WayOut("/recruit", "Call them up with {}.")
MARCH = WayOut("/force move", "{} sends a force there, and it fights any enemy that it meets.")
TO_THE_WALLS = WayOut("/force attack", "March on them with {}.")
ASSAULT = WayOut("/siege assault", "Storm the walls with {}.")
