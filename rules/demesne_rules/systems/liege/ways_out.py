"""What a refusal suggests typing instead."""

from demesne_rules.engine.refusal import WayOut

LIST_PACTS = WayOut("/pact list", "See {}.")
