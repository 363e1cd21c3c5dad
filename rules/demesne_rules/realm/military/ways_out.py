"""What to type when an order about troops is refused."""

from demesne_rules.engine.refusal import WayOut
from demesne_rules.engine.world import World
from demesne_rules.realm.subjects import Subject

HIRE = WayOut("/force hire", "Raise troops with {}.")
BUY_WAGONS = WayOut("/force hire", "Buy them with {}.")
MERGE = WayOut("/force merge", "Join two with {}.")
BRING_TOGETHER = WayOut("/force move", "Bring them together with {}.")
SEND_HOME = WayOut("/force disband", "Send some home with {}, or hire troops instead.")
GO_TO_WAR = WayOut("/fealty call-to-arms", "Go to war with {}.")
RECRUIT = WayOut("/recruit", "Call them up with {}.")


def more_troops(world: World) -> WayOut:
    """For a fort."""
    levy = "/recruit" if world.has_rules_for(Subject.RECRUITING) else "/fort levy"
    return WayOut(levy, "Raise more with {} or /force hire.")


def march_to(place: str) -> WayOut:
    return WayOut(f"/force move to:{place}", "March it there with {}.")
