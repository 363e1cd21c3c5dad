"""What to type instead, when an order of the realm is refused."""

from demesne_rules.engine.refusal import WayOut
from demesne_rules.engine.system import Slot
from demesne_rules.engine.world import World
from demesne_rules.realm.subjects import Subject

SEE_LAND = WayOut("/domain sheet", "{} lists its land.")
BUILD_A_FORT = WayOut("/build fort", "Raise one with {}.")
BUILD_ROAD = WayOut("/build road", "Use {}. Through a hex with a river or water, it is a bridge.")
SEE_PROJECTS = WayOut("/build list", "{} shows what you can build.")
END_PACT = WayOut("/pact end", "It stops if you end that with {}.")

WAY_IN = Slot[str]()
"""The command by which a new player starts, where no rules in play need land."""


def way_in(world: World) -> str:
    own = world.provided(WAY_IN)
    return own[0] if own and not world.has_rules_for(Subject.LAND) else "/domain found"


def ask_for_a_domain(world: World) -> WayOut:
    return WayOut(way_in(world), "Ask for one with {}.")


INVITE = WayOut("/domain invite", "A ruler can, with {}.")
OWN_PLAN = WayOut("/order", "Put any other plan to the DM with {}.")
JOIN = WayOut("/domain join", "They can accept with {}.")


def against_revolt(world: World) -> WayOut:
    if world.has_rules_for(Subject.UNREST):
        return WayOut("/suppress", "A ruler with land there can {} it.")
    return WayOut("/order", "Move against it with {}.")


PUT_IN_CARE = WayOut("/domain away", "{} with its name leaves it to a caretaker.")
REOPEN = WayOut("/campaign reopen", "A DM can play on with {}.")
START_THE_CLOCK = WayOut("/clock resume", "Its clock is paused until {}.")
