"""What to type instead, for refusals."""

from demesne_rules.engine.refusal import WayOut

BUILD_ROAD = WayOut("/build road", "Use {}. Through a hex with a river or water, it is a bridge.")
FIRST_STEP = WayOut("/domain standing-orders", "Say what is done when you do not answer, with {}.")
