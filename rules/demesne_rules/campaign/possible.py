"""What a domain can do now, and what it cannot."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum
from typing import NamedTuple

from demesne_rules.campaign.check import Quote, check
from demesne_rules.engine.audience import Actor, court
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.candidates import CANDIDATES, NATION_CANDIDATES, Candidate, Group
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.orders import RulerOrder


class Possibility(NamedTuple):
    candidate: Candidate
    quote: Quote


def candidates_of(world: World, domain: Domain, group: Group | None = None) -> Iterator[Candidate]:
    """Each order names its domain, so that it can be given as it is."""
    view = world.seen_by(court(domain.id))
    common = () if group is Group.NATION else world.provided(CANDIDATES)
    national = world.provided(NATION_CANDIDATES) if group in (None, Group.NATION) else ()
    for offer in (*common, *national):
        for candidate in offer(view, domain):
            if group not in (None, candidate.group):
                continue
            if isinstance(candidate.order, RulerOrder):
                yield candidate._replace(order=candidate.order.with_(domain=domain.name))
            else:
                yield candidate


def groups_of(world: World, domain: Domain) -> list[Group]:
    """Those that hold any order. Each list is read only as far as is needed to tell."""
    view = world.seen_by(court(domain.id))
    found: set[Group | None] = set()
    for slot, groups in (
        (CANDIDATES, {*Group} - {Group.NATION}),
        (NATION_CANDIDATES, {Group.NATION}),
    ):
        for candidate in (each for offer in world.provided(slot) for each in offer(view, domain)):
            found.add(candidate.group)
            if groups <= found:
                break
    return [group for group in Group if group in found]


def quoted(world: World, candidates: Iterable[Candidate], actor: Actor) -> Iterator[Possibility]:
    return (Possibility(each, check(world, each.order, actor)) for each in candidates)


def possibilities(
    world: World, domain: Domain, actor: Actor, group: Group | None = None
) -> Iterator[Possibility]:
    return quoted(world, candidates_of(world, domain, group), actor)


def menu_of(candidate: Candidate, ask: str) -> Sequence[str]:
    """Empty if it has to be typed."""
    if ask in candidate.menus:
        return candidate.menus[ask]
    stand_in = getattr(candidate.order, ask)
    return [each.value for each in type(stand_in)] if isinstance(stand_in, Enum) else []


def supplied(candidate: Candidate, values: Mapping[str, str]) -> Candidate:
    """With its asks filled in, as if they had been typed into a command."""
    order = candidate.order
    typed = {ask: values.get(ask, "").strip() for ask in candidate.asks}
    return candidate._replace(order=type(order)(**order.model_dump() | typed), asks=())
