"""What a refusal suggests typing instead."""

from demesne_rules.engine.refusal import WayOut
from demesne_rules.engine.world import World
from demesne_rules.realm.subjects import Subject

PROPOSE_TRADE = WayOut("/pact propose kind:trade agreement", "Use {}.")
END_PACT = WayOut("/pact end", "Break it with {}.")
BUILD_FORT = WayOut("/build fort", "Start with {}.")
BUILD_SETTLEMENT = WayOut("/build settlement", "See {}.")
SEE_PROJECTS = WayOut("/build list", "See {}.")
SEE_FORTS = WayOut("/fort list", "{} shows what each fort lacks.")
SEE_CRISIS = WayOut("/inbox", "See {}.")
SEE_ZONE = WayOut("/map", "See {} with zone.")
CLAIM = WayOut("/fort claim", "{} puts a claim to the DM.")
POST_TROOPS = WayOut("/fort garrison", "Post more with {}.")
MAINTAIN = WayOut("/fort maintain", "Pay what is owed with {}.")
DEPOSIT = WayOut("/domain deposit", "{} brings in the party's own coin.")
ADD_HEX = WayOut("/dm hex", "{} adds one.")
BUY_WAGONS = WayOut("/force hire", "Buy them with {}.")
FIRST_STEP = WayOut("/fort list", "See what your forts reach, and what they lack, with {}.")


def more_troops(world: World) -> WayOut:
    levy = "/recruit" if world.has_rules_for(Subject.RECRUITING) else "/fort levy"
    return WayOut(levy, "Raise more with {} or /force hire.")


def march_to(place: str) -> WayOut:
    return WayOut(f"/force move to:{place}", "March it there with {}.")
