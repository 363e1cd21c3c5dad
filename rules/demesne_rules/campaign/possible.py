"""What a domain can do now, and what it cannot."""

from collections.abc import Iterator
from typing import NamedTuple

from demesne_rules.campaign.check import Quote, check
from demesne_rules.engine.audience import Actor, court
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.candidates import CANDIDATES, Candidate, Group
from demesne_rules.realm.domains.domains import Domain


class Possibility(NamedTuple):
    candidate: Candidate
    quote: Quote


def possibilities(
    world: World, domain: Domain, actor: Actor, group: Group | None = None
) -> Iterator[Possibility]:
    """Each order names its domain, so that it can be given as it is."""
    view = world.seen_by(court(domain.id))
    for offer in world.provided(CANDIDATES):
        for candidate in offer(view, domain):
            if group in (None, candidate.group):
                order = candidate.order.with_(domain=domain.name)
                yield Possibility(candidate._replace(order=order), check(world, order, actor))
