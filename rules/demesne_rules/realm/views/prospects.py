"""What a domain can expect."""

from collections.abc import Callable, Iterable

from demesne_rules.engine.system import Slot
from demesne_rules.engine.words.reports import Section
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain

PROSPECTS = Slot[Callable[[World, Domain], Iterable[Section]]]()
"""A system's part of a domain's forecast, read from that domain's view of the world."""
