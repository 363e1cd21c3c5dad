"""What a refusal suggests typing instead."""

from demesne_rules.engine.refusal import WayOut

PROPOSE_TRADE = WayOut("/pact propose kind:trade agreement", "Use {}.")
END_PACT = WayOut("/pact end", "Break it with {}.")
