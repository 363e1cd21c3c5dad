"""Magnitude as something to aim for, and to be ranked by."""

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.world import World
from demesne_rules.realm.books.measures import Measure
from demesne_rules.systems.mandate.nations.nations import Profile


def _magnitude(world: World, domain: DomainId) -> int:
    profile = world.find(Profile, domain)
    return profile.magnitude if profile else 0


MAGNITUDE = Measure("Magnitude", _magnitude, "Magnitude {}".format, "Have {}", public=2)
