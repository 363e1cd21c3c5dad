"""What a refusal suggests typing instead."""

from demesne_rules.engine.refusal import WayOut
from demesne_rules.engine.world import World
from demesne_rules.realm.subjects import Subject

PROPOSE_TRADE = WayOut("/pact propose kind:trade agreement", "Use {}.")
END_PACT = WayOut("/pact end", "Break it with {}.")
BUY_WAGONS = WayOut("/force hire", "Buy them with {}.")


def more_troops(world: World) -> WayOut:
    levy = "/recruit" if world.has_rules_for(Subject.RECRUITING) else "/fort levy"
    return WayOut(levy, "Raise more with {} or /force hire.")


def march_to(place: str) -> WayOut:
    return WayOut(f"/force move to:{place}", "March it there with {}.")
