"""What a refusal suggests typing instead."""

from demesne_rules.engine.refusal import WayOut

LIST_PACTS = WayOut("/pact list", "See {}.")
MARCH_ON = WayOut("/force move", "March on with {}.")
GIVE_TROOPS = WayOut("/force merge", "Give it troops with {}.")
SEE_POLICY = WayOut("/policy", "Type {} alone to see what is in force.")
HAND_OUT_STORES = WayOut("/relief", "To feed it after its bad harvest, give {} stores: True.")
FIRST_STEP = WayOut("/domain sheet", "See how calm each region is with {}.")
