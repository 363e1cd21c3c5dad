"""What to type instead, for refusals."""

from demesne_rules.engine.refusal import WayOut

FIRST_STEP = WayOut("/domain standing-orders", "Say what is done when you do not answer, with {}.")
