"""What a refusal suggests typing instead."""

from demesne_rules.engine.refusal import WayOut

SWEAR = WayOut("/fealty offer", "{} proposes an oath.")
GRANT_LAND = WayOut("/fealty grant", "Use {}.")
SEND_PEASANTS_HOME = WayOut("/force disband", "Send it home with {}.")
GO_TO_WAR = WayOut("/fealty call-to-arms", "Go to war with {}.")
FIRST_STEP = WayOut("/domain sheet", "See your income and confidence with {}.")
