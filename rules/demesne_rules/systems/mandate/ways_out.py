"""What to type instead, when an order of this system is refused."""

from demesne_rules.engine.refusal import WayOut

CREATE_COMMAND = "/mandate create"

CREATE = WayOut(CREATE_COMMAND, "Make one with {}.")
NAME_THE_NATION = WayOut(CREATE_COMMAND, "Give it one, as in {} name:Thorns.")
ACT = WayOut("/mandate act", "Queue an action with {}.")
UNQUEUE = WayOut("/mandate unqueue", "{} makes room.")
SEE_QUEUE = WayOut("/mandate queue", "{} numbers them.")
SEE_EVENTS = WayOut("/mandate queue", "{} shows what does.")
SEE_STANDING = WayOut("/mandate standing", "as {} shows them")
ADD_LEADER = WayOut("/mandate leader", "Add one with {}.")
AMEND_LEADER = WayOut("/mandate leader", "Record it with {} first.")
FIRST_STEP = WayOut(CREATE_COMMAND, "If it has none, ask for one with {}.")
